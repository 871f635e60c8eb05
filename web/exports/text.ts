// A trace as text for other tools: Markdown for an issue, and Mermaid.

import { formatBindings, formatValue, plural, shortNames } from '../../wasm/shared/format';
import { loopOf, type Trace } from '../trace/trace';
import { diffStates, formatChange } from '../values/diff';
import { code, prose } from './markdown';

type Caption = (index: number) => string;

function changesAt({ steps, subject }: Trace, index: number): string[] {
  const nameOf = shortNames(subject.variables);
  const [before, state = {}] = [steps[index - 1]?.state, steps[index]?.state];
  if (before) return diffStates(before, state).map((change) => formatChange(change, state, nameOf));
  return Object.entries(state).map(
    ([name, value]) => `${nameOf(name)} = ${formatValue(value, { limit: 400 })}`,
  );
}

export function toMarkdown(trace: Trace, caption: Caption, link?: string): string {
  const { steps, subject, violation, title } = trace;
  const length = plural(steps.length - 1, 'step');
  const constants = formatBindings(subject.constants, { limit: 200 });
  const rows = steps.map(
    (_, index) =>
      `| ${index} | ${prose(caption(index))} | ${changesAt(trace, index).map(code).join('<br>')} |`,
  );
  const loop = loopOf(trace);
  const paragraphs = [
    violation ? `### ${code(violation.property)} fails after ${length}` : `### ${prose(title)}`,
    `Module ${code(subject.main)}${constants && `, with ${code(constants)}`}.`,
    ['| Step | Action | Changes |', '|--:|---|---|', ...rows].join('\n'),
    violation?.why && `**Why:** ${prose(violation.why.sentence)}`,
    loop &&
      (loop.start === steps.length - 1
        ? `It stays at step ${loop.start} for ever.`
        : `The steps after step ${loop.start} repeat for ever.`),
    loop && `**Why:** ${prose(loop.sentence)}`,
    link && `[Replay it in Statewalk](${link})`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

function mermaidText(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/["#&<>`%]/g, (mark) => `#${mark.charCodeAt(0)};`);
}

export function toMermaid(trace: Trace, caption: Caption): string {
  const [loop, last] = [loopOf(trace), trace.steps.length - 1];
  const lines = trace.steps.map((_, index) => {
    const text = changesAt(trace, index).map(mermaidText).join('<br>') || 'no change';
    const arrow = index > 0 ? `s${index - 1} -->|"${mermaidText(caption(index))}"| ` : '';
    if (loop && index === last && loop.start < last) return `  ${arrow}s${loop.start}`;
    return `  ${arrow}s${index}["${text}"]`;
  });
  if (loop?.start === last) lines.push(`  s${last} -->|"for ever"| s${last}`);
  if (trace.violation)
    lines.push(`  style s${trace.steps.length - 1} stroke:#b92f1d,stroke-width:3px`);
  return `flowchart TD\n${lines.join('\n')}\n`;
}
