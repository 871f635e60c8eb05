// Opening things: the address, examples, drafts, and files from the user's disk.

import { batch } from '@preact/signals';
import { decodeLink, type Shared, sharedFromJson } from '../../wasm/shared/link';
import {
  BadInput,
  baseName,
  MAX_FILES,
  MAX_PROJECT_BYTES,
  normaliseText,
  type Project,
  pathProblem,
  stemOf,
} from '../../wasm/shared/project';
import { engine } from '../engine/client';
import { type Destination, readAddress } from '../project/address';
import type { DraftHandle } from '../project/drafts';
import { DEFAULT_EXAMPLE, findExample, loadExample } from '../project/examples';
import { holdsMachine } from '../project/machine';
import { basis } from './checking';
import { classroom, isClassroomFile, loadClassroom } from './classroom';
import { notify, notifyBadInput } from './notices';
import { openOutsideTrace } from './offering';
import { errors } from './problems';
import { dialog, embedded, sheet, view } from './screen';
import { consoleEntries, watches } from './watches';
import {
  addFiles,
  drafts,
  isOpen,
  type Origin,
  openProject,
  project,
  saveDraft,
  unsaved,
} from './workspace';

export const SHARED_FILE_SUFFIX = '.statewalk.json';

interface Opened {
  project: Project;
  origin?: Origin;
  draft?: DraftHandle;
}

function open({ project: opened, origin = {}, draft }: Opened): boolean {
  if (unsaved.value && !confirm('Your edits could not be saved. Leave them behind?')) return false;
  batch(() => {
    dialog.value = undefined;
    sheet.value = undefined;
    view.value = origin.shared?.view ?? 'stage';
    watches.value = origin.shared?.watches ?? [];
    consoleEntries.value = [];
    openProject(opened, origin, draft);
  });
  return true;
}

function fromShared(shared: Shared): Opened {
  return { project: shared.project, origin: { shared } };
}

async function load(destination: Exclude<Destination, { kind: 'classroom' }>): Promise<Opened> {
  switch (destination.kind) {
    case 'link':
      return fromShared(await decodeLink(destination.version, destination.payload));
    case 'example': {
      const { name, byHand } = destination;
      return { project: await loadExample(name), origin: { example: findExample(name), byHand } };
    }
    case 'draft': {
      const draft = drafts.read(destination.name);
      if (!draft) throw new BadInput('It is not in this browser. To pass a spec on, use Share.');
      return { project: draft.project, draft };
    }
    case 'home': {
      const [draft] = embedded.value ? [] : drafts.list();
      if (draft) return { project: draft.project, draft };
      return load({ kind: 'example', name: DEFAULT_EXAMPLE });
    }
  }
}

let latestRequest = new AbortController();

/** Whatever was still being opened is no longer wanted. */
function newRequest(): AbortSignal {
  latestRequest.abort();
  latestRequest = new AbortController();
  return latestRequest.signal;
}

async function visit(destination: Destination): Promise<void> {
  const request = newRequest();
  try {
    if (destination.kind === 'classroom') {
      await (await loadClassroom()).visit(destination.fragment, request);
      return;
    }
    const opened = await load(destination);
    if (!request.aborted) open(opened);
  } catch (error) {
    if (request.aborted && error === request.reason) return;
    const names = { home: 'example', example: 'example', draft: 'draft' };
    const what = { ...names, link: 'link', classroom: 'link' }[destination.kind];
    notifyBadInput(`This ${what} cannot be opened.`, error);
    if (!isOpen.value && !embedded.value && destination.kind !== 'home') {
      await visit({ kind: 'home' });
    }
  }
}

/** For an address that opens only a dialog, and needs something behind it. */
export async function openHome(): Promise<void> {
  if (!isOpen.value) await visit({ kind: 'home' });
}

/** Returns whether it was opened. */
export function openAssignment(assigned: Project, origin: Origin): boolean {
  newRequest();
  return open({ project: assigned, origin });
}

export function followAddress(): Promise<void> {
  const address = readAddress(location.hash);
  embedded.value = address.embedded;
  return visit(address.destination);
}

/** Opens even the fragment that the address has already, which a plain link would not. */
export function goTo(fragment: string): void {
  if (location.hash !== fragment) history.pushState(null, '', fragment);
  void followAddress();
}

/** Opens a project as a new draft, and leaves the present one behind in the history. */
export function openNew(opened: Opened): void {
  if (!open(opened)) return;
  newRequest();
  history.pushState(null, '', location.href);
  saveDraft();
}

/** Opens the JSON spec as a Quint module, with the options that give it the same verdict. */
export async function convertToQuint(): Promise<void> {
  const source = project.value;
  const converted = await engine.convert(source);
  if (project.value !== source) return;
  if (!converted.ok) {
    notify(`It cannot be converted: ${converted.error}`);
    return;
  }
  const { goal = converted.options.goal, temporal, deadlock } = source.options;
  const options = { ...converted.options, goal, temporal, deadlock };
  const entry = `${converted.name}.qnt`;
  openNew({ project: { files: { [entry]: converted.text }, entry, options } });
}

/** The file that no other imports. */
function likelyEntry(files: Record<string, string>): string {
  const paths = Object.keys(files);
  const isImported = (path: string) =>
    Object.values(files).some((text) =>
      [...text.matchAll(/\bfrom\s+"([^"]*)"/g)].some(
        ([, target = '']) => baseName(target) === stemOf(path),
      ),
    );
  return paths.find((path) => !isImported(path)) ?? paths[0] ?? '';
}

function openSpecs(files: Record<string, string>): void {
  const missing = errors.value.flatMap(({ missing_file }) => missing_file ?? []);
  const homeOf = (name: string) => missing.find((path) => baseName(path) === name);
  if (!Object.keys(files).some(homeOf)) {
    openNew({ project: { files, entry: likelyEntry(files), options: {} } });
    return;
  }
  const placed = Object.entries(files).map(([name, text]) => [homeOf(name) ?? name, text] as const);
  addFiles(Object.fromEntries(placed.filter(([path]) => !(path in project.value.files))));
}

function importTrace(name: string, text: string): void {
  const checked = basis.value;
  if (checked?.revision.project !== project.value) {
    notify(`${name} cannot be replayed until the spec in the editor is free of errors.`);
    return;
  }
  // An edit aborts the replay, which is then of no interest.
  openOutsideTrace(checked.project, text, { id: 'import', title: name }, 'play').catch(() => {});
}

/** By their byte order marks. Windows shells write such files. */
const WIDE_ENCODINGS: Record<string, string> = { '255 254': 'utf-16le', '254 255': 'utf-16be' };

export async function readText(file: File): Promise<string> {
  if (file.size > MAX_PROJECT_BYTES) {
    throw new BadInput(`${file.name} is larger than ${MAX_PROJECT_BYTES / 2 ** 20} MB.`);
  }
  const buffer = await file.arrayBuffer().catch(() => {
    throw new BadInput(`${file.name} could not be read.`);
  });
  const [first, second] = new Uint8Array(buffer);
  const text = new TextDecoder(WIDE_ENCODINGS[`${first} ${second}`]).decode(buffer);
  if (text.includes('\0')) throw new BadInput(`${file.name} is not text.`);
  return normaliseText(text);
}

/** Specs open as a new draft, unless one is a missing import. Other JSON is taken for a trace. */
export async function openFiles(chosen: File[]): Promise<void> {
  if (classroom.value?.claimsFiles(chosen)) return;
  try {
    if (chosen.length > MAX_FILES) throw new BadInput(`There are more than ${MAX_FILES} files.`);
    const specs: Record<string, string> = {};
    for (const file of chosen) {
      const problem = pathProblem(file.name);
      if (problem) throw new BadInput(problem);
      const text = await readText(file);
      if (file.name.endsWith(SHARED_FILE_SUFFIX)) openNew(fromShared(sharedFromJson(text)));
      else if (file.name.endsWith('.json') && isClassroomFile(text)) {
        await (await loadClassroom()).openDocument(file.name, text);
      } else if (file.name.endsWith('.json') && !holdsMachine(text)) importTrace(file.name, text);
      else specs[file.name] = text;
    }
    if (Object.keys(specs).length > 0) openSpecs(specs);
  } catch (error) {
    notifyBadInput('That cannot be opened.', error);
  }
}
