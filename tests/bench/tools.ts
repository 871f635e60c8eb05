// Runs a task with each tool, and checks what it found.

import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { ROOT } from '../browser/support/site';
import { runInChromium } from './chromium';
import { FOLDER, type Task } from './models';

export interface Cost {
  seconds: number;
  megabytes: number;
}

export interface Tool {
  title: string;
  /** Why it cannot be run here, if so. */
  lack?(): string | undefined;
  /** Prepares in the scratch folder, and returns one timed run; or nothing, if it has no such model. */
  prepare(task: Task, folder: string): (() => Promise<Cost> | Cost) | undefined;
}

const UNDETERMINED = 3;

function measure(command: string[], cwd: string): Cost & { output: string } {
  const { stdout, stderr, status } = spawnSync(join(ROOT, 'build/measure'), command, {
    cwd,
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  const figures = stderr?.match(/measured (\S+) \S+ (\S+)\n$/);
  if (!figures || (status !== 0 && status !== UNDETERMINED))
    throw new Error(`${command[0]} exited with ${status}\n${`${stdout}${stderr}`.slice(-1500)}`);
  return { output: stdout, seconds: Number(figures[1]), megabytes: Number(figures[2]) / 1024 };
}

function expectSame(what: string, found: unknown, expected: unknown): void {
  if (found !== expected) throw new Error(`${what} is ${found}, and should be ${expected}`);
}

function checkResult({ size, stop }: Task, output: string): void {
  const result = JSON.parse(output);
  expectSame('the stop', result.stop ?? result.error, stop);
  expectSame('the verdict', result.verdict, stop === 'exhausted' ? 'PROVED' : 'UNDETERMINED');
  expectSame('the number of states', result.reachable_states, size.states);
  if (size.depth !== undefined) expectSame('the depth', result.depth, size.depth);
}

// `--itf-values` gives a JSON spec's result the fields of a Quint spec's.
const checkFlags = (task: Task) => [
  ...task.flags,
  '--json',
  ...(task.model.json ? ['--itf-values'] : []),
];

function commandLine(title: string, host: string[], workers: number): Tool {
  return {
    title,
    prepare: (task, folder) => () => {
      const flags = [...checkFlags(task), '--workers', String(workers)];
      const run = measure([...host, 'check', task.file, ...flags], folder);
      checkResult(task, run.output);
      return run;
    },
  };
}

const NATIVE = [join(ROOT, 'build/statewalk')];

/** Checks the same files as TLC does. */
const tla: Tool = {
  title: 'Native, TLA+',
  prepare(task, folder) {
    const { model, size } = task;
    if (!model.tla || !size.cfg) return undefined;
    const twin = { file: join(FOLDER, model.tla), flags: ['--config', join(FOLDER, size.cfg)] };
    return commandLine(tla.title, NATIVE, 1).prepare({ ...task, ...twin }, folder);
  },
};

const chromium: Tool = {
  title: 'Chromium',
  prepare: (task) => async () => {
    const run = await runInChromium(task.file, checkFlags(task));
    checkResult(task, run.output);
    return run;
  },
};

function copyInto(folder: string, path: string): string {
  copyFileSync(join(FOLDER, path), join(folder, basename(path)));
  return basename(path);
}

const numberAfter = (pattern: RegExp, output: string) => Number(output.match(pattern)?.[1]);

const tlc: Tool = {
  title: 'TLC',
  lack: () => (process.env.TLC ? undefined : 'set TLC to the command that launches it'),
  prepare({ model, size }, folder) {
    if (!model.tla || !size.cfg) return undefined;
    const flags = [
      '-workers',
      '1',
      '-checkpoint',
      '0',
      ...(model.temporal ? ['-lncheck', 'final'] : []),
    ];
    const files = ['-config', copyInto(folder, size.cfg), copyInto(folder, model.tla)];
    return () => {
      const run = measure(
        ['sh', '-c', `exec ${process.env.TLC} "$@"`, 'tlc', ...flags, ...files],
        folder,
      );
      expectSame(
        'the number of states',
        numberAfter(/^\d+ states generated, (\d+) distinct/m, run.output),
        size.states,
      );
      expectSame(
        'the depth',
        numberAfter(/state graph search is (\d+)/, run.output) - 1,
        size.depth,
      );
      return run;
    };
  },
};

const spin: Tool = {
  title: 'SPIN',
  lack: () => (spawnSync('spin', ['-V']).error ? 'it is not on PATH' : undefined),
  prepare({ model, size }, folder) {
    if (!model.promela) return undefined;
    const defines = Object.entries(size.defines ?? {}).map(([name, value]) => `-D${name}=${value}`);
    measure(['spin', ...defines, '-a', copyInto(folder, model.promela)], folder);
    measure(
      ['cc', '-O2', '-w', '-DSAFETY', '-DNOREDUCE', '-DMEMLIM=2000', '-o', 'pan', 'pan.c'],
      folder,
    );
    const tableBits = Math.max(10, size.states.toString(2).length);
    return () => {
      const run = measure(['./pan', '-n', `-w${tableBits}`, `-m${size.spin_stack}`], folder);
      expectSame('the number of errors', numberAfter(/errors: (\d+)/, run.output), 0);
      expectSame(
        'the number of states',
        numberAfter(/(\d+) states, stored/, run.output),
        size.states,
      );
      return run;
    };
  },
};

export const TOOLS = {
  native: commandLine('Native', NATIVE, 1),
  tla,
  threads: commandLine('Two threads', NATIVE, 2),
  node: commandLine('Node', [process.execPath, join(ROOT, 'build/node/cli.js')], 1),
  chromium,
  spin,
  tlc,
};

export type ToolName = keyof typeof TOOLS;

export const median = (values: number[]) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (
    ((sorted[(sorted.length - 1) >> 1] as number) + (sorted[sorted.length >> 1] as number)) / 2
  );
};

/** The medians of as many runs as start within `seconds`, and at least one. */
export async function timeTask(tool: Tool, task: Task, seconds: number): Promise<Cost | undefined> {
  const MOST_RUNS = 15;
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-bench-'));
  try {
    const run = tool.prepare(task, folder);
    if (!run) return undefined;
    const costs: Cost[] = [];
    const end = performance.now() + seconds * 1000;
    do costs.push(await run());
    while (performance.now() < end && costs.length < MOST_RUNS);
    return {
      seconds: median(costs.map((cost) => cost.seconds)),
      megabytes: median(costs.map((cost) => cost.megabytes)),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
