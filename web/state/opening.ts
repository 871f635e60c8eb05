// Opening things: the address, examples, drafts, and files from the user's disk.

import { batch } from '@preact/signals';
import { BadInput } from '../../wasm/shared/input';
import { decodeLink, type Shared, sharedFromJson } from '../../wasm/shared/link';
import {
  baseName,
  MAX_FILES,
  MAX_PROJECT_BYTES,
  type Project,
  pathProblem,
} from '../../wasm/shared/project';
import { engine } from '../engine/client';
import { holdsJsonSpec } from '../languages/json';
import { includesTla, languageOfName } from '../languages/languages';
import { TLA } from '../languages/tla';
import { type Destination, readAddress } from '../project/address';
import type { Choices } from '../project/choices';
import { convertedOptions } from '../project/conversion';
import type { Draft, DraftHandle } from '../project/drafts';
import { projectOfFiles } from '../project/dropped';
import { DEFAULT_EXAMPLE, findExample, loadExample } from '../project/examples';
import { completeOptions } from '../project/selection';
import { ourSpells, spellsNotice } from '../project/spells';
import { checkedProject } from './checking';
import { classroom, isClassroomFile, loadClassroom } from './classroom';
import { notify, notifyBadInput } from './notices';
import { openOutsideTrace } from './offering';
import { errors } from './problems';
import { readText } from './reading';
import { dialog, embedded, sheet, view } from './screen';
import { loadTla } from './tla';
import { consoleEntries, watches } from './watches';
import {
  addFiles,
  choices,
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
  choices?: Choices;
  /** The paths at which a stored project relies on our basicSpells.qnt. */
  spellsToAdd?: string[];
}

function open({
  project: opened,
  origin = {},
  draft,
  choices: chosen,
  spellsToAdd = [],
}: Opened): boolean {
  if (unsaved.value && !confirm('Your edits could not be saved. Leave them behind?')) return false;
  batch(() => {
    dialog.value = undefined;
    sheet.value = undefined;
    view.value = origin.shared?.view ?? 'stage';
    watches.value = origin.shared?.watches ?? [];
    consoleEntries.value = [];
    const files = { ...opened.files, ...ourSpells(spellsToAdd) };
    openProject(spellsToAdd.length > 0 ? { ...opened, files } : opened, origin, draft, chosen);
    if (spellsToAdd.length > 0) notify(spellsNotice(draft ? 'draft' : 'shared spec', spellsToAdd));
  });
  return true;
}

function fromShared(shared: Shared): Opened {
  const { project: sent, unticked, spellsToAdd } = shared;
  return { project: sent, origin: { shared }, choices: { unticked }, spellsToAdd };
}

function fromDraft(draft: Draft): Opened {
  return { project: draft.project, draft, choices: draft.choices, spellsToAdd: draft.spellsToAdd };
}

async function load(destination: Exclude<Destination, { kind: 'classroom' }>): Promise<Opened> {
  switch (destination.kind) {
    case 'link':
      return fromShared(await decodeLink(destination.version, destination.payload));
    case 'example': {
      const { name, byHand } = destination;
      return { project: await loadExample(name), origin: { example: findExample(name), byHand } };
    }
    case 'draft':
      return fromDraft(drafts.read(destination.name));
    case 'unknown':
      throw new BadInput('It was cut short or altered: its address names nothing that is here.');
    case 'home': {
      const [draft] = embedded.value ? [] : drafts.list();
      if (draft) return fromDraft(draft);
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
    const what = { ...names, link: 'link', classroom: 'link', unknown: 'link' }[destination.kind];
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
  const [converted, validated] = await Promise.all([
    engine.convert(source),
    engine.validate(source, {}),
  ]);
  if (project.value !== source) return;
  if (!converted.ok) {
    notify(`It cannot be converted: ${converted.error}`);
    return;
  }
  const found = validated.ok ? validated.outline : undefined;
  const chosen = completeOptions(source, found, choices.value.unticked);
  const options = convertedOptions(chosen, found, converted.options);
  const entry = `${converted.name}.qnt`;
  openNew({ project: { files: { [entry]: converted.text }, entry, options } });
}

function openSpecs(files: Record<string, string>): void {
  const missing = errors.value.flatMap(({ missing_file }) => missing_file ?? []);
  const homeOf = (name: string) => missing.find((path) => baseName(path).normalize() === name);
  if (!Object.keys(files).some(homeOf)) {
    openNew({ project: projectOfFiles(files) });
    return;
  }
  const placed = Object.entries(files).map(([name, text]) => [homeOf(name) ?? name, text] as const);
  const isOpenAlready = (path: string) => Object.hasOwn(project.value.files, path);
  const kept = placed.map(([path]) => path).filter(isOpenAlready);
  if (kept.length > 0) notify(`The open ${kept.join(', ')} stayed as it was.`);
  addFiles(Object.fromEntries(placed.filter(([path]) => !isOpenAlready(path))));
}

function importTrace(name: string, text: string): void {
  const checked = checkedProject.value;
  if (!checked) {
    notify(`${name} cannot be replayed until the spec in the editor is free of errors.`);
    return;
  }
  // An edit aborts the replay, which is then of no interest.
  openOutsideTrace(checked, text, { id: 'import', title: name }, 'play').catch(() => {});
}

/** By its content too, since a browser saves a second download as `a.statewalk (1).json`. */
function isSharedFile(name: string, text: string): boolean {
  return name.endsWith(SHARED_FILE_SUFFIX) || /^\{\s*"version":\s*\d+,\s*"files":/.test(text);
}

/** Specs open as a new draft, unless one is a missing import. Other JSON is taken for a trace. */
export async function openFiles(chosen: File[]): Promise<void> {
  if (classroom.value?.claimsFiles(chosen)) return;
  try {
    if (chosen.length > MAX_FILES) throw new BadInput(`There are more than ${MAX_FILES} files.`);
    if (chosen.length > 1 && chosen.reduce((sum, { size }) => sum + size, 0) > MAX_PROJECT_BYTES) {
      throw new BadInput(`The files are larger than ${MAX_PROJECT_BYTES / 2 ** 20} MB in all.`);
    }
    const specs: Record<string, string> = {};
    // Beside TLA+, a JSON file is data that a module reads.
    const hasData = chosen.some(({ name }) => languageOfName(name) === TLA);
    for (const file of chosen) {
      // macOS splits the accents in a file's name from their letters, and an import does not.
      const name = file.name.normalize();
      const problem = Object.hasOwn(specs, name)
        ? `Two files are named ${name}.`
        : pathProblem(name);
      if (problem) throw new BadInput(problem);
      const text = await readText(file);
      if (hasData) specs[name] = text;
      else if (isSharedFile(name, text)) openNew(fromShared(sharedFromJson(text)));
      else if (name.endsWith('.json') && isClassroomFile(text)) {
        await (await loadClassroom()).openDocument(name, text);
      } else if (name.endsWith('.json') && !holdsJsonSpec(text)) importTrace(name, text);
      else specs[name] = text;
    }
    if (includesTla(specs)) (await loadTla())?.openFiles(specs);
    else if (Object.keys(specs).length > 0) openSpecs(specs);
  } catch (error) {
    notifyBadInput('That cannot be opened.', error);
  }
}
