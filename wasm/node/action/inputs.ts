// The Action's inputs, which action.yml passes in the environment, never through a shell.

import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { globSync } from 'tinyglobby';
import { type Options, readOptions } from '../../shared/options.js';
import { messageOf, Refusal } from '../failures.js';
import { readSite } from '../links.js';
import { CHECK_FLAGS } from '../options.js';
import { asOperand } from '../spec.js';

/** As in action.yml. */
const DEFAULT_SPECS = '**/*.spec.json';

export interface Inputs {
  /** None if there is a project. */
  specs: string[];
  /** The path of a statewalk.json, or empty. */
  project: string;
  /** The names of the project's checks to run; none for all. */
  only: string[];
  /** Whether the checks are only to be named. */
  lists: boolean;
  options: Options;
  /** The reasons for UNDETERMINED that pass, as `--allow-undetermined` takes them; or none. */
  forgivenStops?: string;
  /** Whether every UNDETERMINED passes. */
  forgivesAll: boolean;
  allowsOutsideImports: boolean;
  /** Empty for none. */
  sarifFile: string;
  writesSummary: boolean;
  site: string;
  /** Aborted when the runner cancels the job. */
  signal: AbortSignal;
}

export function input(name: string): string {
  return (process.env[`INPUT_${name.toUpperCase().replaceAll('-', '_')}`] ?? '').trim();
}

function linesOf(name: string): string[] {
  return input(name)
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

function choice(name: string, choices: string[]): string {
  const value = input(name).toLowerCase();
  if (choices.includes(value)) return value;
  throw new Refusal(`${name} cannot be \`${input(name)}\``, `use ${choices.join(' or ')}`);
}

const isOn = (name: string) => choice(name, ['true', 'false']) === 'true';

function matches(pattern: string, excluded: string[]): string[] {
  if (statSync(pattern, { throwIfNoEntry: false })?.isFile()) return [pattern.replace(/^\.\//, '')];
  const ignore = pattern.includes('node_modules') ? excluded : [...excluded, '**/node_modules/**'];
  return globSync(pattern, { ignore, expandDirectories: false });
}

/** Each pattern must match: a mistyped one would leave its specs unchecked, and the job green. */
function findSpecs(): string[] {
  const hint =
    'set `specs` to a glob such as specs/**/*.qnt, or `project` to a statewalk.json, after checking the repository out';
  const lines = linesOf('specs');
  const excluded = lines.filter((line) => line.startsWith('!')).map((line) => line.slice(1));
  const patterns = lines.filter((line) => !line.startsWith('!'));
  if (patterns.length === 0) throw new Refusal('`specs` names no file', hint);
  const found = patterns.flatMap((pattern) => {
    const paths = matches(pattern, excluded);
    if (paths.length === 0) throw new Refusal(`no file matches ${pattern}`, hint);
    return paths;
  });
  // A glob of configurations picks the TLA+ modules that are models, and not their helpers.
  return [...new Set(found.map((path) => path.replace(/\.cfg$/, '.tla')))].sort();
}

function parseFlags(args: string[]) {
  try {
    const options = {
      ...CHECK_FLAGS,
      'allow-undetermined': { type: 'string', multiple: true },
    } as const;
    const { 'allow-undetermined': stops, ...flags } = parseArgs({ args, options }).values;
    return { options: readOptions(flags), forgivenStops: stops?.join(',') };
  } catch (error) {
    throw new Refusal(`flags: ${messageOf(error)}`, 'write one on each line, such as --timeout 60');
  }
}

function readFlags(): Pick<Inputs, 'options' | 'forgivenStops'> {
  // A project has the verdicts that it has on the command line.
  const bounds = (input('project') ? [] : ['int-bound', 'max-states'])
    .filter(input)
    .map((name) => `--${name}=${input(name)}`);
  const further = linesOf('flags').map((line) => line.replace(/^(--[\w-]+)\s+/, '$1='));
  if (further.includes('--allow-undetermined')) {
    throw new Refusal(
      'flags: --allow-undetermined must name the reasons that it forgives',
      'such as --allow-undetermined=max-steps,state-constraint',
    );
  }
  return parseFlags([...bounds, ...further]);
}

function readSubject(): Pick<Inputs, 'specs' | 'project' | 'only' | 'lists'> {
  const only = linesOf('only');
  const lists = input('list') !== '' && isOn('list');
  const project = asOperand(input('project'));
  if (!project && (lists || only.length > 0)) {
    throw new Refusal('`only` and `list` go with a project', 'set `project: statewalk.json`');
  }
  if (project && ![DEFAULT_SPECS, ''].includes(input('specs'))) {
    throw new Refusal('both `specs` and `project` are set', 'give each a step of its own');
  }
  return { specs: project ? [] : findSpecs(), project, only, lists };
}

export function readInputs(signal: AbortSignal): Inputs {
  const sarifFile = input('sarif-file');
  if (/[\r\n]/.test(sarifFile)) throw new Refusal('sarif-file has several lines', 'give one path');
  const flags = readFlags();
  const failsOn = choice('fail-on', ['undetermined', 'refuted']);
  return {
    ...flags,
    // Whoever has named the reasons wants no others forgiven.
    forgivesAll: failsOn === 'refuted' && flags.forgivenStops === undefined,
    allowsOutsideImports: input('allow-outside-imports') !== '' && isOn('allow-outside-imports'),
    writesSummary: isOn('summary'),
    site: readSite(input('site-url')),
    ...readSubject(),
    sarifFile,
    signal,
  };
}
