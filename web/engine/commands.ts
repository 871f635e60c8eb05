// The command lines that the page runs.

import type { Step } from '../../wasm/results';
import {
  entryFlags,
  invariantFlags,
  readingFlags,
  searchFlags,
  temporalFlags,
} from '../../wasm/shared/options';
import type { Project } from '../../wasm/shared/project';
import { languageOf } from '../languages/languages';
import { TLA } from '../languages/tla';
import type { Command } from './protocol';

/** No file of a project can have these names, which hold a character that paths may not. */
const TRACE_FILE = '<trace>.json';
const ITF_FILE = '<trace>.itf.json';
const TEST_FILE = '<test>.qnt';
const SMT_FLAG = '--out-smt=<constraints>.smt2';

/** A tab that takes all the memory it can get is killed, with everything in it. */
const DEFAULT_MEMORY_MEGABYTES = 1024;

const SIMULATION_LIMITS = { 'max-samples': 100_000, 'max-steps': 100, timeout: 10 };
const TEST_SECONDS = 10;

export const MAX_REPORTED_STATES = 150;

/** The flags of `check` that mean nothing to random runs, and that `run` refuses. */
const SEARCH_ONLY_FLAGS = [
  'temporal',
  'goal',
  'max-states',
  'engine',
  'inductive-invariant',
  'symmetry',
  'no-goal',
  'stats',
  'tuning',
];

/** The commands that look only at a spec's text, and so print none of its values. */
const TEXT_COMMANDS = ['validate', 'symbols', 'convert'];

/** A trace as the engine reads it: a list of steps, or the text of a file. */
export type TraceInput = readonly Step[] | string;

function onFiles(project: Project, args: string[], more?: Command['files']): Command {
  return { args, files: { ...project.files, ...more }, isTla: languageOf(project) === TLA };
}

function command(project: Project, [name = '', ...rest]: string[], trace?: TraceInput): Command {
  const valueFlags = TEXT_COMMANDS.includes(name) ? [] : languageOf(project).valueFlags;
  const args = [name, '--json', ...valueFlags, ...rest];
  if (trace === undefined) return onFiles(project, args);
  const text =
    typeof trace === 'string'
      ? trace
      : JSON.stringify(
          trace.map(({ state, label, args, picks }) => ({ state, label, args, picks })),
        );
  return onFiles(project, args, { [TRACE_FILE]: text });
}

function modelArgs({ entry, options }: Project): string[] {
  return [entry, ...entryFlags(options)];
}

function propertyArgs(project: Project): string[] {
  return [...modelArgs(project), ...invariantFlags(project.options)];
}

function traceFlag(trace: TraceInput | undefined): string[] {
  return trace === undefined ? [] : ['--trace', TRACE_FILE];
}

export function validate(project: Project): Command {
  return command(project, [
    'validate',
    project.entry,
    ...readingFlags(project.options),
    '--outline',
  ]);
}

/** For the place at which a file stops being text. */
export function validateBytes(bytes: Uint8Array): Command {
  return { args: ['validate', '--json', 'file.qnt'], files: { 'file.qnt': bytes } };
}

export function convert(project: Project): Command {
  return command(project, ['convert', project.entry, ...readingFlags(project.options)]);
}

export function symbols(project: Project): Command {
  return command(project, ['symbols', project.entry]);
}

/** If the solver is used, the outcome's one file is what it was asked. */
export function check(project: Project): Command {
  const limits = searchFlags({ 'max-memory': DEFAULT_MEMORY_MEGABYTES, ...project.options });
  return command(project, [
    'check',
    ...propertyArgs(project),
    ...limits,
    '--settle-all',
    '--explain',
    SMT_FLAG,
  ]);
}

/** As it would be typed in a POSIX shell, beside the files. */
export function commandLine(args: readonly string[]): string {
  const quote = (word: string) =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
  return ['statewalk', ...args.filter((word) => word !== SMT_FLAG)].map(quote).join(' ');
}

export type ReportFormat = 'sarif' | 'junit' | 'mermaid' | 'dot' | 'svg';
export type ExportFormat = 'tla' | 'promela';

/** Checks again, for at most this long, and prints the result in that format. */
export function report(project: Project, format: ReportFormat, seconds: number): Command {
  const limits = { 'max-memory': DEFAULT_MEMORY_MEGABYTES, timeout: seconds };
  const flags = searchFlags({ ...limits, ...project.options, 'max-nodes': MAX_REPORTED_STATES });
  const args = ['check', ...propertyArgs(project), ...flags, '--settle-all', '--format', format];
  return onFiles(project, args);
}

export function exportModel(project: Project, format: ExportFormat): Command {
  const flags = [...searchFlags(project.options), '--format', format];
  return onFiles(project, ['check', ...propertyArgs(project), ...flags]);
}

export function simulate(project: Project, seed: number): Command {
  const kept = Object.entries(project.options).filter(
    ([flag]) => !SEARCH_ONLY_FLAGS.includes(flag),
  );
  const flags = searchFlags({
    'max-memory': DEFAULT_MEMORY_MEGABYTES,
    ...Object.fromEntries(kept),
    ...SIMULATION_LIMITS,
    seed,
  });
  return command(project, ['run', ...propertyArgs(project), ...flags, '--explain']);
}

/** The constants in the options belong to the main module, and no other gets them. */
export function test(project: Project, module: string, name: string): Command {
  const { main, const: constants, order } = project.options;
  const flags = [
    ...entryFlags({ main: module, const: module === main ? constants : undefined, order }),
    ...searchFlags({ 'max-memory': DEFAULT_MEMORY_MEGABYTES, timeout: TEST_SECONDS }),
  ];
  return command(project, ['test', project.entry, ...flags, '--match', `^${name}$`, '--explain']);
}

/** With `loop`, the temporal properties are judged on the lasso that goes back to that state. */
export function replay(project: Project, trace: TraceInput, loop?: number): Command {
  const flags = [...entryFlags(project.options), ...invariantFlags(project.options)];
  if (loop !== undefined) flags.push(...temporalFlags(project.options), '--loop', String(loop));
  return command(project, ['replay', project.entry, TRACE_FILE, ...flags, '--explain'], trace);
}

/** Finds a run that fits what the steps say. All that they say binds, their labels too. */
export function follow(project: Project, steps: readonly Step[]): Command {
  const flags = [...entryFlags(project.options), '--no-invariant', '--partial'];
  return command(project, ['replay', project.entry, TRACE_FILE, ...flags], steps);
}

export function exportItf(project: Project, trace: TraceInput): Command {
  const flags = [...entryFlags(project.options), '--no-invariant', '--out-itf', ITF_FILE];
  return command(project, ['replay', project.entry, TRACE_FILE, ...flags], trace);
}

/** The test ends by expecting that `broken`, an invariant, is false. */
export function exportTest(project: Project, trace: TraceInput, broken?: string): Command {
  const invariants = invariantFlags({ invariant: broken === undefined ? [] : [broken] });
  const flags = [...entryFlags(project.options), ...invariants, '--out-test', TEST_FILE];
  return command(project, ['replay', project.entry, TRACE_FILE, ...flags], trace);
}

/** The moves from the trace's last state; without a trace, the initial states. */
export function moves(project: Project, trace?: TraceInput): Command {
  return command(
    project,
    ['moves', ...modelArgs(project), ...traceFlag(trace), '--explain'],
    trace,
  );
}

export function evaluate(project: Project, trace: TraceInput, expression: string): Command {
  const args = ['eval', '--file', ...modelArgs(project), ...traceFlag(trace), '--', expression];
  return command(project, args, trace);
}

export interface GraphRequest {
  maxNodes: number;
  around?: readonly Step[];
  projection?: string;
}

export function graph(project: Project, { maxNodes, around, projection }: GraphRequest): Command {
  const flags = ['--max-nodes', String(maxNodes), ...traceFlag(around)];
  if (projection !== undefined) flags.push('--project', projection);
  return command(project, ['graph', ...propertyArgs(project), ...flags], around);
}
