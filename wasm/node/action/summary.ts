// The job summary, in GitHub's Markdown. Users' text appears only through `code` and `fenced`.

import { formatCount, truncate } from '../../shared/format.js';
import { LOCAL_SITE } from '../links.js';
import type { Passage, Report } from './report.js';

/** GitHub drops the whole of a summary that is over 1 MiB. */
const MOST_BYTES = 1_000_000;
const MOST_PASSAGE_LENGTH = 20_000;

const MARKS = { PROVED: '✅', REFUTED: '❌', UNDETERMINED: '⚠️', ERROR: '❌' };

function entities(text: string, special: RegExp): string {
  return text.replace(special, (character) => `&#${character.codePointAt(0)};`);
}

function code(text: string): string {
  return `<code>${entities(text, /[^\p{L}\p{N} ./-]/gu)}</code>`;
}

export function fenced(language: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function row({ path, verdict, result }: Report): string {
  const states =
    result && result.reachable_states !== null ? formatCount(result.reachable_states) : '';
  const exhaustive = result ? (result.exhaustive ? 'yes' : 'no') : '';
  return `| ${code(path)} | ${MARKS[verdict]} ${verdict} | ${states} | ${exhaustive} |`;
}

function passageBlocks({ text, link }: Passage): string[] {
  const blocks = [fenced('text', truncate(text, MOST_PASSAGE_LENGTH))];
  return link ? [...blocks, `[Replay this run](<${entities(link, /[<>\\&]/g)}>)`] : blocks;
}

function section({ path, verdict, passages, warnings, diagram }: Report): string {
  const notes = warnings.map((warning) => `warning: ${warning}`).join('\n');
  const blocks = [...passages, ...(notes ? [{ text: notes }] : [])].flatMap(passageBlocks);
  if (diagram) blocks.push(fenced('mermaid', diagram));
  if (diagram === '') blocks.push('It has too many states to draw.');
  return blocks.length > 0 ? [`\n### ${code(path)}: ${verdict}`, ...blocks].join('\n\n') : '';
}

export function summaryOf(verdict: Report['verdict'], reports: Report[], site: string): string {
  const hasLinks = reports.some(({ passages }) => passages.some(({ link }) => link));
  const pieces = [
    `## Statewalk: ${verdict}\n`,
    hasLinks && site === LOCAL_SITE
      ? 'The links open where `statewalk serve` runs. Set `site-url` to name a deployed page.\n'
      : '',
    '| Spec | Verdict | States | Exhaustive |\n|---|---|--:|---|',
    ...reports.map(row),
    ...reports.map(section),
  ].filter(Boolean);
  let room = MOST_BYTES;
  const kept = pieces.filter((piece) => {
    const size = Buffer.byteLength(piece) + 1;
    if (size > room) return false;
    room -= size;
    return true;
  });
  if (kept.length < pieces.length)
    kept.push('\nSome specs did not fit here. The log has them all.');
  return `${kept.join('\n')}\n`;
}
