// Which lines of a repair may be edited. This guides the editor; the engine judges the answer.

import type { LineRange } from '../project/text';

/**
 * Where the starter's editable ranges are in an edited text, or undefined if a locked line has
 * changed. A range whose lines were all deleted ends just before it starts.
 */
export function followRanges(
  starter: string,
  ranges: LineRange[],
  text: string,
): LineRange[] | undefined {
  const [original, lines] = [starter.split('\n'), text.split('\n')];
  if (ranges.length === 0) return text === starter ? [] : undefined;
  const startsAt = (block: string[], at: number) =>
    block.every((line, offset) => lines[at + offset] === line);
  let at = (ranges[0]?.[0] ?? 1) - 1;
  if (!startsAt(original.slice(0, at), 0)) return undefined;
  const followed: LineRange[] = [];
  for (const [position, [, last]] of ranges.entries()) {
    const next = ranges[position + 1];
    const locked = original.slice(last, next && next[0] - 1);
    let end = next ? at : lines.length - locked.length;
    while (next && end < lines.length && !startsAt(locked, end)) end++;
    if (end < at || !startsAt(locked, end)) return undefined;
    followed.push([at + 1, end]);
    at = end + locked.length;
  }
  return followed;
}

interface Starter {
  text: string;
  ranges: LineRange[];
}

/** A repair of one starter as a repair of another, if their editable ranges can be paired. */
export function carryEdits(from: Starter, to: Starter, repair: string): string | undefined {
  if (followRanges(to.text, to.ranges, repair)) return repair;
  const edited = followRanges(from.text, from.ranges, repair);
  if (edited?.length !== to.ranges.length) return undefined;
  const [lines, repaired] = [to.text.split('\n'), repair.split('\n')];
  for (const [position, [first, last]] of [...to.ranges.entries()].reverse()) {
    const [start = 1, end = 0] = edited[position] ?? [];
    lines.splice(first - 1, last - first + 1, ...repaired.slice(start - 1, end));
  }
  return lines.join('\n');
}

export function rangesOfLines(lines: Iterable<number>): LineRange[] {
  const ranges: LineRange[] = [];
  for (const line of [...new Set(lines)].sort((a, b) => a - b)) {
    const last = ranges.at(-1);
    if (last?.[1] === line - 1) last[1] = line;
    else ranges.push([line, line]);
  }
  return ranges;
}

export function linesOfRanges(ranges: LineRange[]): number[] {
  return ranges.flatMap(([first, last]) =>
    Array.from({ length: last - first + 1 }, (_, offset) => first + offset),
  );
}
