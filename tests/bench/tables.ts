// The benchmark's figures as Markdown, which serves the terminal and the docs alike.

import { isSafetyModel, START_UP, type Task } from './models';
import { type Cost, median, TOOLS, type ToolName } from './tools';

export interface Row {
  task: Task;
  costs: Partial<Record<ToolName, Cost>>;
}

const whole = (n: number) => Math.round(n).toLocaleString('en');
const rounded = (n: number) => (n >= 100 ? whole(n) : n.toFixed(n >= 10 ? 1 : 2));

function table(lines: string[][]): string {
  const [head = []] = lines;
  const widths = head.map((_, i) => Math.max(3, ...lines.map((line) => line[i]?.length ?? 0)));
  const pad = (cell: string, i: number) => cell[i ? 'padStart' : 'padEnd'](widths[i] ?? 0);
  const [first, ...rest] = lines.map((line) => `| ${line.map(pad).join(' | ')} |`);
  const rule = widths.map((width, i) => '-'.repeat(width + 1) + (i ? ':' : '-'));
  return [first, `|${rule.join('|')}|`, ...rest].join('\n');
}

export const toolsOf = (rows: Row[]) =>
  (Object.keys(TOOLS) as ToolName[]).filter((tool) => rows.some(({ costs }) => costs[tool]));

function costTable(rows: Row[], title: string, show: (cost: Cost) => string): string {
  const tools = toolsOf(rows);
  return table([
    [title, 'States', ...tools.map((tool) => TOOLS[tool].title)],
    ...rows.map(({ task, costs }) => [
      task.model.name,
      whole(task.size.states),
      ...tools.map((tool) => (costs[tool] ? show(costs[tool]) : '-')),
    ]),
  ]);
}

const COMPARISONS: { ours: ToolName; theirs: ToolName; title: string }[] = [
  { ours: 'native', theirs: 'tlc', title: 'Native over TLC' },
  { ours: 'tla', theirs: 'tlc', title: 'Native, TLA+, over TLC' },
  { ours: 'tla', theirs: 'native', title: 'TLA+ over Quint' },
  { ours: 'chromium', theirs: 'tlc', title: 'Chromium over TLC' },
  { ours: 'node', theirs: 'tlc', title: 'Node over TLC' },
  { ours: 'native', theirs: 'spin', title: 'Native over SPIN' },
  { ours: 'threads', theirs: 'native', title: 'Two threads over one' },
];

function ratioTable(rows: Row[]): string | undefined {
  const columns = COMPARISONS.map(({ ours, theirs, title }) => {
    const ratios = rows.map(
      ({ costs }) => (costs[theirs]?.seconds ?? NaN) / (costs[ours]?.seconds ?? NaN),
    );
    const counted = ratios.filter(
      (ratio, i) => ratio && isSafetyModel((rows[i] as Row).task.model),
    );
    const mean = Math.exp(
      counted.reduce((sum, ratio) => sum + Math.log(ratio), 0) / counted.length,
    );
    const cells = [...ratios, mean].map((ratio) => (ratio ? rounded(ratio) : '-'));
    return ratios.some(Boolean) ? [title, ...cells] : undefined;
  }).filter((column) => column !== undefined);
  const names = rows.map(({ task }) => task.model.name);
  const heads = ['Times as fast', ...names, 'Geometric mean, safety models'];
  if (columns.length === 0) return undefined;
  return table(heads.map((head, i) => [head, ...columns.map((column) => column[i] as string)]));
}

function nativeTable(rows: Row[], startUp: Cost | undefined): string | undefined {
  const bytes = rows
    .filter(({ task }) => isSafetyModel(task.model))
    .flatMap(({ task, costs }) =>
      costs.native ? (costs.native.megabytes * 2 ** 20) / task.size.states : [],
    );
  if (!startUp || bytes.length === 0) return undefined;
  return table([
    ['Natively', 'Measured'],
    ['Peak resident bytes for each state, median of those models', rounded(median(bytes))],
    [
      `Milliseconds from start to verdict, ${START_UP.size.states} states`,
      rounded(startUp.seconds * 1000),
    ],
  ]);
}

export function comparisonTables(rows: Row[], startUp: Cost | undefined): string {
  return [
    costTable(rows, 'Seconds', (cost) => rounded(cost.seconds)),
    costTable(rows, 'Peak MB', (cost) => whole(cost.megabytes)),
    ratioTable(rows),
    nativeTable(rows, startUp),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Each row has one tool, whose first row is the rate to compare with. */
export function scaleTable(rows: Row[]): string {
  const lines = toolsOf(rows).flatMap((tool) => {
    const runs = rows.flatMap(({ task, costs }) =>
      costs[tool] ? { ...costs[tool], states: task.size.states } : [],
    );
    const rates = runs.map(({ states, seconds }) => states / seconds);
    return runs.map(({ states, seconds, megabytes }, i) => [
      TOOLS[tool].title,
      whole(states),
      rounded(seconds),
      whole(megabytes),
      whole(rates[i] as number),
      rounded((rates[i] as number) / (rates[0] as number)),
    ]);
  });
  return table([
    ['Host', 'States', 'Seconds', 'Peak MB', 'States a second', 'Share of the first rate'],
    ...lines,
  ]);
}
