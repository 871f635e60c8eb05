// The project being edited, and its draft.

import { batch, computed, signal } from '@preact/signals';
import type { Shared } from '../../wasm/shared/link';
import type { Options } from '../../wasm/shared/options';
import { MAX_FILES, type Project, usualConfig } from '../../wasm/shared/project';
import { languageOfName, nameFor } from '../languages/languages';
import { configOf, TLA } from '../languages/tla';
import {
  asideNotice,
  type Choices,
  exchange,
  partForOtherSpec,
  withFileRenamed,
} from '../project/choices';
import { type DraftHandle, Drafts } from '../project/drafts';
import { type Example, loadRepair } from '../project/examples';
import type { LineRange } from '../project/text';
import { notify, notifyBadInput } from './notices';

/** The rules for a spec that is part of an exercise. Its options are fixed, and it has no draft. */
export interface Assignment {
  /** The lines of this text of the entry that may be edited; undefined if others have been. */
  editable(text: string): LineRange[] | undefined;
  /** Why the checker must not run yet, if it must not. */
  concealment(project: Project): string | undefined;
}

/** Where a project came from. A new object for each opening. */
export interface Origin {
  example?: Example;
  /** Start from an initial state, and leave finding the counterexample to the user. */
  byHand?: boolean;
  shared?: Shared;
  assignment?: Assignment;
  /** The files as they were opened. */
  files?: Project['files'];
}

export interface Revision {
  project: Project;
  origin: Origin;
  cause: 'opened' | 'typed' | 'changed';
}

const NOTHING: Project = { files: {}, entry: '', options: {} };

export const drafts = new Drafts(() => localStorage);
export const revision = signal<Revision>({ project: NOTHING, origin: {}, cause: 'opened' });
export const project = computed(() => revision.value.project);
export const origin = computed(() => revision.value.origin);
export const isOpen = computed(() => project.value !== NOTHING);
export const activeFile = signal('');
export const isAssigned = computed(() => origin.value.assignment !== undefined);
export const concealment = computed(() => origin.value.assignment?.concealment(project.value));
export const editableLines = computed(() => {
  const { files, entry } = project.value;
  return origin.value.assignment?.editable(files[entry] ?? '');
});

/** Changed together with the options, so that a check follows. */
export const choices = signal<Choices>({});

/** Whether there are edits that storage refused. */
export const unsaved = signal(false);

let draft: DraftHandle | undefined;

export function openProject(
  opened: Project,
  from: Origin = {},
  handle?: DraftHandle,
  chosen: Choices = {},
): void {
  draft = handle;
  batch(() => {
    unsaved.value = false;
    choices.value = chosen;
    activeFile.value = opened.entry;
    revision.value = { project: opened, origin: { ...from, files: opened.files }, cause: 'opened' };
  });
}

/** From the first edit on, the address names the draft, so that a reload comes back to it. */
export function saveDraft(): void {
  if (isAssigned.value) return;
  try {
    const saved = drafts.save(project.value, draft, choices.value);
    const address = `#draft=${saved.id}`;
    if (location.hash !== address) history.replaceState(null, '', address);
    draft = saved;
    unsaved.value = false;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
    const cause = isFull ? ': its storage is full' : '';
    const remedy = isFull ? ', or delete old drafts under Examples' : '';
    if (!unsaved.value) {
      notify(`This browser is not saving drafts${cause}. Download the file to keep it${remedy}.`);
    }
    unsaved.value = true;
  }
}

export function revise(changes: Partial<Project>, cause: Revision['cause']): void {
  revision.value = { project: { ...project.value, ...changes }, origin: origin.value, cause };
}

function withRenamed(files: Project['files'], path: string, newPath: string): Project['files'] {
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name === path ? newPath : name, text]),
  );
}

/** Options that speak of the old entry wait until it is the entry again. */
function changeEntry(changes: Pick<Project, 'files' | 'entry'>, cause: Revision['cause']): void {
  const { entry, options } = project.value;
  const parted = partForOtherSpec(options);
  const next = exchange(parted, choices.value, `file ${entry}`, `file ${changes.entry}`);
  batch(() => {
    choices.value = next.choices;
    revise({ ...changes, options: next.options }, cause);
    activeFile.value = changes.entry;
  });
  const notice = asideNotice(parted, entry);
  if (notice) notify(notice);
}

export function editFile(path: string, text: string, cause: Revision['cause'] = 'changed'): void {
  if (project.value.files[path] === text) return;
  const { files, entry } = project.value;
  const { assignment } = origin.value;
  if (assignment && (path !== entry || !assignment.editable(text))) {
    notify('The exercise locks those lines, so they stay as they were.');
    return;
  }
  const name = assignment ? path : nameFor(path, text);
  const isRenamedModule = languageOfName(path) === TLA && languageOfName(name) === TLA;
  const edited = { ...files, [path]: text };
  if (Object.hasOwn(files, name) || (path !== entry && !isRenamedModule)) {
    revise({ files: edited }, cause);
  } else if (isRenamedModule) {
    moveFile(edited, path, name, cause);
  } else {
    changeEntry({ files: withRenamed(edited, path, name), entry: name }, cause);
  }
  saveDraft();
}

/** Says so, if an exercise fixes the files and the options. */
export function isFixed(): boolean {
  if (isAssigned.value) notify('An exercise’s files and options cannot be changed.');
  return isAssigned.value;
}

export function addFiles(added: Record<string, string>): void {
  if (isFixed()) return;
  const files = { ...project.value.files, ...added };
  if (Object.keys(files).length > MAX_FILES) {
    notify(`A spec can have ${MAX_FILES} files at most.`);
    return;
  }
  batch(() => {
    revise({ files }, 'changed');
    activeFile.value = Object.keys(added)[0] ?? activeFile.value;
  });
  saveDraft();
}

export function removeFile(path: string): void {
  const { [path]: _, ...files } = project.value.files;
  const { options } = project.value;
  batch(() => {
    revise(
      { files, options: options.config === path ? { ...options, config: undefined } : options },
      'changed',
    );
    activeFile.value = project.value.entry;
  });
  saveDraft();
}

/** A TLA+ module takes its configuration along, and a configuration stays in use. */
function moveFile(
  given: Project['files'],
  path: string,
  newPath: string,
  cause: Revision['cause'],
) {
  const { entry, options } = project.value;
  let files = withRenamed(given, path, newPath);
  const isModule = languageOfName(newPath) === TLA;
  if (
    isModule &&
    !Object.hasOwn(files, usualConfig(newPath)) &&
    options.config !== usualConfig(path)
  ) {
    files = withRenamed(files, usualConfig(path), usualConfig(newPath));
  }
  const config =
    path === configOf(project.value) ? { options: { ...options, config: newPath } } : {};
  batch(() => {
    revise({ files, entry: entry === path ? newPath : entry, ...config }, cause);
    choices.value = withFileRenamed(choices.value, path, newPath);
    activeFile.value = newPath;
  });
}

export function renameFile(path: string, newPath: string): void {
  moveFile(project.value.files, path, newPath, 'changed');
  saveDraft();
}

export function setEntry(entry: string): void {
  changeEntry({ files: project.value.files, entry }, 'changed');
  saveDraft();
}

export function setOptions(options: Options): void {
  if (isFixed()) return;
  revise({ options }, 'changed');
  saveDraft();
}

/** Checks the TLA+ module with this configuration. */
export function chooseConfig(path: string): void {
  changeOptions({ config: path === usualConfig(project.value.entry) ? undefined : path });
}

export function changeOptions(changes: Options): void {
  setOptions({ ...project.value.options, ...changes });
}

/** The example's repair, once applied, with the text that it replaced. */
export const repair = signal<{ origin: Origin; before: string; after: string }>();

/** Not saved as a draft: nothing of the user's is in it. */
export async function applyRepair(example: Example): Promise<void> {
  const asked = revision.value;
  try {
    const after = await loadRepair(example);
    if (revision.value !== asked) return;
    const { entry, files } = asked.project;
    batch(() => {
      repair.value = { origin: asked.origin, before: files[entry] ?? '', after };
      revise({ files: { ...files, [entry]: after } }, 'changed');
    });
  } catch (error) {
    notifyBadInput('The repair cannot be applied.', error);
  }
}

/** How far the user has come with a gallery example. */
export const lessonStage = computed(() => {
  const { files, entry } = project.value;
  if (files[entry] === origin.value.files?.[entry]) return 'untouched';
  const applied = repair.value;
  return applied?.origin === origin.value && applied.after === files[entry] ? 'repaired' : 'edited';
});
