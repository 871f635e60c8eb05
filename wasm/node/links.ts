// Share links, made with the page's own codec.

import { basename, dirname, relative, resolve, sep } from 'node:path';
import type { Diagnostic, Failure, ReplayResult, Step, ValidateResult } from '../results.js';
import { decodeText, notText } from '../shared/decode.js';
import { plural } from '../shared/format.js';
import {
  COMFORTABLE_LINK_LENGTH,
  encodeLink,
  lengthProblem,
  type Shared,
  sharingProblem,
} from '../shared/link.js';
import { type Options, readingFlags } from '../shared/options.js';
import { type Project, tlaModuleName, usualConfig } from '../shared/project.js';
import { Refusal } from './failures.js';
import { replayFlags } from './options.js';
import { outsideProblem } from './project-folder.js';
import { type Files, type Finished, resultOf } from './run.js';
import { defaultName } from './spec.js';

/** There is no public site, so by default a link goes to where `statewalk serve` listens. */
export const LOCAL_SITE = 'http://127.0.0.1:8080/';

/** No file of a spec can have this name. */
export const TRACE_FILE = '<trace>.json';

export function readSite(given: string | undefined): string {
  const text = given || process.env.STATEWALK_SITE || LOCAL_SITE;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new Refusal(`\`${text}\` is no web address`, `give the page's, such as ${LOCAL_SITE}`);
  }
  url.hash = '';
  return url.href;
}

/** What the maker of a link should know before passing it on. */
export function linkNotes(link: string): string[] {
  const notes = [];
  if (link.startsWith(`${LOCAL_SITE}#`)) {
    notes.push('this link opens where `statewalk serve` runs; STATEWALK_SITE names another page');
  }
  if (link.length > COMFORTABLE_LINK_LENGTH) {
    notes.push(`it has ${link.length} characters, and some chat and mail programs will cut it`);
  }
  return notes;
}

function textOf(path: string, content: string | Uint8Array, errors?: Diagnostic[]): string {
  if (typeof content === 'string') return content;
  const text = decodeText(content);
  if (text !== undefined) return text;
  throw new Refusal(notText(path, content, errors).message, 'a link holds only text');
}

/** For files that were read from the disk, the entry first. `allowance` is the way to lift this. */
export function refuseOutsideFiles(read: Files, allowance: string): void {
  const problem = outsideProblem([...read.keys()]);
  if (!problem) return;
  throw new Refusal(
    `no link is made, because ${problem}`,
    `copy the file into the project, or if it may be passed on, ${allowance}`,
  );
}

/** A TLA+ module is found by its name, so in a link all of them lie in one folder. */
function inOneFolder(files: { path: string; text: string }[], given: Options): Project {
  const { config, lib: _, ...options } = given;
  const entry = basename(files[0]?.path ?? '');
  const nameOf = (path: string) => {
    if (config !== undefined && path === resolve(config)) return usualConfig(entry);
    if (path.endsWith('.tla')) return basename(path);
    return relative(dirname(files[0]?.path ?? ''), path).replaceAll(sep, '/');
  };
  const named = files.map(({ path, text }) => [nameOf(path), text]);
  return { files: Object.fromEntries(named), entry, options };
}

/** The first file is the entry. Paths lose the folders that they share, which are private. */
export function projectOf(read: Files, options: Options, errors?: Diagnostic[]): Project {
  const files = [...read].map(([path, content]) => {
    const text = textOf(path, content, errors);
    return { path: resolve(path === '-' ? defaultName(text) : path), text };
  });
  if (tlaModuleName(files[0]?.text ?? '')) return inOneFolder(files, options);
  let root = dirname(files[0]?.path ?? '');
  const isOutside = ({ path }: { path: string }) => relative(root, path).startsWith(`..${sep}`);
  while (files.some(isOutside)) root = dirname(root);
  const named = files.map(({ path, text }) => [relative(root, path).replaceAll(sep, '/'), text]);
  return { files: Object.fromEntries(named), entry: named[0]?.[0] ?? '', options };
}

/** Such as `a.qnt, lib/b.qnt and a trace of 3 states`. */
export function contentsOf({ project, trace, note }: Shared): string {
  return new Intl.ListFormat('en-GB').format([
    ...Object.keys(project.files),
    ...(trace ? [`a trace of ${plural(trace.length, 'state')}`] : []),
    ...(note ? ['the note'] : []),
  ]);
}

/** Refuses a link that the page would refuse to open. */
export async function linkTo(site: string, shared: Shared): Promise<string> {
  const fragment = await encodeLink(shared);
  const problem = sharingProblem(shared) ?? lengthProblem(fragment);
  if (problem) throw new Refusal(`no link can be made. ${problem}`, 'pass on the files themselves');
  return `${site}#${fragment}`;
}

export interface Sharing {
  entry: string;
  options: Options;
  /** The file that holds a trace. */
  trace?: string;
  loop?: number;
  note?: string;
  /** Is shown the files before they are packed, and may refuse them. */
  admit?(read: Files): void;
}

type Run = (args: string[]) => Promise<Finished>;

type Gathered = { read: Files; steps?: Step[]; failure?: Failure };

async function replayed(run: Run, { entry, options, loop }: Sharing, trace: string) {
  const flags = replayFlags(options, loop);
  const { outcome, read } = await run(['replay', entry, trace, '--json', '--itf-values', ...flags]);
  const result = resultOf<ReplayResult>(outcome);
  const hint = 'give a trace of this spec, with the settings that it was found with';
  if (!result.ok) throw new Refusal(result.error, result.errors[0]?.hint ?? hint);
  if (!result.valid) {
    throw new Refusal(`state ${result.index} of the trace does not replay: ${result.reason}`, hint);
  }
  read.delete(trace);
  return { read, steps: result.trace };
}

async function gathered(run: Run, { entry, options }: Sharing) {
  const { outcome, read } = await run(['validate', entry, '--json', ...readingFlags(options)]);
  const result = resultOf<ValidateResult>(outcome);
  if (result.ok) return { read };
  const missing = result.errors.find((error) => error.missing_file !== undefined);
  if (missing || read.size === 0 || result.verdict !== 'BAD_SPEC') {
    throw new Refusal(missing?.message ?? result.error, 'a link holds the spec and all it imports');
  }
  return { read, failure: result };
}

/** A spec with errors may be shared, to ask for help; `problem` then tells of them. */
export async function shareSpec(run: Run, site: string, sharing: Sharing) {
  const { options, trace, loop, note } = sharing;
  if (loop !== undefined && trace === undefined) {
    throw new Refusal('there is a loop, but no trace', 'give the trace that loops');
  }
  const { read, steps, failure }: Gathered =
    trace === undefined ? await gathered(run, sharing) : await replayed(run, sharing, trace);
  sharing.admit?.(read);
  const lasso = loop === undefined ? undefined : { index: loop };
  const shared = {
    project: projectOf(read, options, failure?.errors),
    trace: steps,
    loop: lasso,
    note,
  };
  return {
    link: await linkTo(site, shared),
    contents: contentsOf(shared),
    problem: failure?.error,
  };
}
