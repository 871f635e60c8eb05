// Drafts in the browser's storage. Each has its own key, and a tab overwrites only the revision
// that it last saw, so two tabs never lose each other's work.

import { BadInput, isObject, readJson } from '../../wasm/shared/input';
import { type Project, readProject } from '../../wasm/shared/project';
import { spellsToAdd } from '../../wasm/shared/spells';
import {
  laterRecords,
  namesUnder,
  type OpenStore,
  prefixOf,
  readItem,
  storeWork,
} from '../platform/storage';
import { type Choices, readChoices } from './choices';

const KIND = 'draft';
const PREFIX = prefixOf(KIND);

export interface DraftHandle {
  id: string;
  revision: string;
}

export interface Draft extends DraftHandle {
  savedAt: number;
  project: Project;
  choices: Choices;
  /** The paths at which the project relies on our basicSpells.qnt. */
  spellsToAdd?: string[];
}

/** A record that cannot be opened. It is kept, since its text may still be of use. */
export interface DamagedDraft {
  id: string;
  text: string;
  problem: string;
}

function randomName(): string {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return high.toString(36) + low.toString(36);
}

function readDraft(id: string, text: string): Draft | DamagedDraft {
  try {
    const json = readJson(text);
    if (!isObject(json)) throw new BadInput('It is not a JSON object.');
    const { revision, savedAt } = json;
    const project = readProject(json.project);
    return {
      id,
      revision: typeof revision === 'string' ? revision : '',
      savedAt: (typeof savedAt === 'number' && new Date(savedAt).getTime()) || 0,
      project,
      choices: readChoices(json),
      spellsToAdd: spellsToAdd(json, project),
    };
  } catch (error) {
    if (error instanceof BadInput) return { id, text, problem: error.message };
    throw error;
  }
}

export class Drafts {
  readonly #storage: OpenStore;

  constructor(storage: OpenStore) {
    this.#storage = storage;
  }

  #find(id: string): Draft | DamagedDraft | undefined {
    const text = readItem(this.#storage, PREFIX + id);
    return text === undefined ? undefined : readDraft(id, text);
  }

  #all(): (Draft | DamagedDraft)[] {
    return namesUnder(this.#storage, PREFIX).flatMap((id) => this.#find(id) ?? []);
  }

  /** Throws `BadInput`, with the reason, if it cannot be opened. */
  read(id: string): Draft {
    const found = this.#find(id);
    if (found && 'project' in found) return found;
    if (found) throw new BadInput(`${found.problem} What is left of it is under Examples.`);
    if (laterRecords(this.#storage).some(({ kind, name }) => kind === KIND && name === id)) {
      throw new BadInput('It was saved by a newer Statewalk, and has been left as it is.');
    }
    throw new BadInput('It is not in this browser. To pass a spec on, use Share.');
  }

  /** Newest first. */
  list(): Draft[] {
    return this.#all()
      .filter((draft) => 'project' in draft)
      .sort((a, b) => b.savedAt - a.savedAt);
  }

  damaged(): DamagedDraft[] {
    return this.#all().filter((draft) => 'problem' in draft);
  }

  /** Saves as a new draft if another tab has changed this one. Throws if storage refuses. */
  save(project: Project, handle: DraftHandle | undefined, choices: Choices = {}): DraftHandle {
    const saved = handle && this.#find(handle.id);
    const isOurs = saved && 'project' in saved && saved.revision === handle.revision;
    const id = isOurs ? handle.id : randomName();
    const revision = randomName();
    storeWork(
      this.#storage,
      PREFIX + id,
      JSON.stringify({ revision, savedAt: Date.now(), standalone: true, project, ...choices }),
    );
    return { id, revision };
  }

  remove(id: string): void {
    this.#storage().removeItem(PREFIX + id);
  }
}
