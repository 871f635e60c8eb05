// The job summary, in GitHub's Markdown. Users' text appears only through `code` and `fenced`.

import { formatCount, plural, truncate } from '../../shared/format.js';
import { LOCAL_SITE } from '../links.js';
import { visible } from '../visible.js';
import { describeWarning, type Passage, type Report, standingOf, titleOf } from './report.js';

/** GitHub drops the whole of a summary that is over 1 MiB. */
const MOST_BYTES = 1_000_000;
const MOST_PASSAGE_LENGTH = 20_000;

const MARKS = { PROVED: '✅', REFUTED: '❌', UNDETERMINED: '⚠️', ERROR: '❌' };

function entities(text: string, special: RegExp): string {
  return text.replace(special, (character) => `&#${character.codePointAt(0)};`);
}

function code(text: string): string {
  return `<code>${entities(visible(text), /[^\p{L}\p{N} ./-]/gu)}</code>`;
}

export function fenced(language: string, text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

function row(report: Report): string {
  const { check, verdict, warnings } = report;
  const result = report.isSwept ? undefined : report.result;
  const expected = check && check.expect !== 'PROVED' ? ` (${check.expect} is expected)` : '';
  const states =
    result && result.reachable_states !== null ? formatCount(result.reachable_states) : '';
  const exhaustive = result ? (result.exhaustive ? 'yes' : 'no') : '';
  const caution = warnings.length > 0 ? `, with ${plural(warnings.length, 'warning')}` : '';
  return `| ${code(titleOf(report))} | ${MARKS[standingOf(report)]} ${verdict}${expected}${caution} | ${states} | ${exhaustive} |`;
}

function passageBlocks({ text, link }: Passage): string[] {
  const blocks = [fenced('text', truncate(text, MOST_PASSAGE_LENGTH))];
  if (!link) return blocks;
  const target = entities(link.url, /[<>\\&]/g);
  return [...blocks, `[Replay this run](<${target}>)`, `The link holds ${code(link.contents)}.`];
}

function section(report: Report): string {
  const { verdict, passages, warnings, diagram } = report;
  const notes = warnings.map(describeWarning).join('\n');
  const blocks = [...passages, ...(notes ? [{ text: notes }] : [])].flatMap(passageBlocks);
  if (diagram) blocks.push(fenced('mermaid', diagram));
  if (diagram === '') blocks.push('It is too large to draw.');
  return blocks.length > 0
    ? [`\n### ${code(titleOf(report))}: ${verdict}`, ...blocks].join('\n\n')
    : '';
}

export function summaryOf(verdict: Report['verdict'], reports: Report[], site: string): string {
  const hasLinks = reports.some(({ passages }) => passages.some(({ link }) => link));
  const pieces = [
    `## Statewalk: ${verdict}\n`,
    hasLinks && site === LOCAL_SITE
      ? 'The links open where `statewalk serve` runs. Set `site-url` to name a deployed page.\n'
      : '',
    `| ${reports[0]?.check ? 'Check' : 'Spec'} | Verdict | States | Exhaustive |\n|---|---|--:|---|`,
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
