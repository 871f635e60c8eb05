// A trace as text for other tools: Markdown for an issue, and Mermaid.

import {
  formatBindings,
  formatValue,
  plural,
  shortNames,
  truncate,
} from '../../wasm/shared/format';
import { languageOf } from '../languages/languages';
import { loopOf, type Trace } from '../trace/trace';
import { diffStates, formatChange } from '../values/diff';
import { code, prose } from './markdown';

type Caption = (index: number) => string;

function changesAt({ project, steps, subject }: Trace, index: number): string[] {
  const nameOf = shortNames(subject.variables);
  const [before, state = {}] = [steps[index - 1]?.state, steps[index]?.state];
  const format = languageOf(project).values;
  if (before)
    return diffStates(before, state).map((change) => formatChange(change, state, nameOf, format));
  const style = { format, limit: 400 };
  return Object.entries(state).map(
    ([name, value]) => `${nameOf(name)} = ${formatValue(value, style)}`,
  );
}

export function toMarkdown(trace: Trace, caption: Caption, link?: string): string {
  const { steps, subject, violation, title } = trace;
  const length = plural(steps.length - 1, 'step');
  const format = languageOf(trace.project).values;
  const constants = formatBindings(subject.constants, { format, limit: 200 });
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

/** Mermaid finds `direction LR` anywhere in a line, and uses U+FB02 and U+B6 for `#` and `;`. */
function mermaidText(text: string): string {
  return text.replace(
    /["#&<>`%\ufb02\u00b6]|(?<=direction) /g,
    (mark) => `#${mark.charCodeAt(0)};`,
  );
}

/** Mermaid's default `maxTextSize`, and the `maxEdges` of its versions before 13. */
const [MERMAID_CHARACTERS, MERMAID_EDGES] = [50_000, 500];
const [LONGEST_LABEL, SHORTEST_LABEL] = [1600, 100];

/** Draws `kept` states at most, from the two ends, with labels of at most `longest` characters. */
function flowchart(trace: Trace, caption: Caption, kept: number, longest: number): string {
  const [loop, last] = [loopOf(trace), trace.steps.length - 1];
  const head = Math.min(Math.floor(kept / 2), last);
  const isDrawn = (index: number) =>
    index < head || index > last - (kept - head) || index === loop?.start;
  const label = (parts: string[]) =>
    truncate(parts.map((part) => part.replace(/\s+/g, ' ')).join('\n'), longest)
      .split('\n')
      .map(mermaidText)
      .join('<br>');
  const drawn = [...trace.steps.keys()].filter(isDrawn);
  const lines = drawn.map((index, place) => {
    const before = drawn[place - 1] ?? -1;
    const skipped = index - before - 1;
    const step =
      skipped > 0
        ? `-.->|"${plural(skipped, 'step')} left out, then ${label([caption(index)])}"|`
        : `-->|"${label([caption(index)])}"|`;
    const arrow = index > 0 ? `s${before} ${step} ` : '';
    if (loop && index === last && loop.start < last) return `  ${arrow}s${loop.start}`;
    return `  ${arrow}s${index}["${label(changesAt(trace, index)) || 'no change'}"]`;
  });
  if (loop?.start === last) lines.push(`  s${last} -->|"for ever"| s${last}`);
  if (trace.violation) lines.push(`  style s${last} stroke:#b92f1d,stroke-width:3px`);
  return `flowchart TD\n${lines.join('\n')}\n`;
}

/** To fit Mermaid's limits, it first cuts long labels, and then leaves out the middle steps. */
export function toMermaid(trace: Trace, caption: Caption): string {
  // The start of a loop may be one more state, and each state has one edge at most.
  let [kept, longest] = [MERMAID_EDGES - 1, Infinity];
  for (;;) {
    const text = flowchart(trace, caption, kept, longest);
    if (text.length <= MERMAID_CHARACTERS) return text;
    if (longest > SHORTEST_LABEL) longest = Math.min(longest / 2, LONGEST_LABEL);
    else kept = Math.floor(kept * 0.8);
  }
}
