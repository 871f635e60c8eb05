// Drafts in the browser's storage. Each has its own key, and a tab overwrites only the revision
// that it last saw, so two tabs never lose each other's work.

import { type Project, readProject } from '../../wasm/shared/project';

const PREFIX = 'statewalk.draft.';

export interface DraftHandle {
  id: string;
  revision: string;
}

export interface Draft extends DraftHandle {
  savedAt: number;
  project: Project;
}

export type DraftStorage = Pick<Storage, 'getItem' | 'setItem' | 'removeItem' | 'key' | 'length'>;

function randomName(): string {
  const [high = 0, low = 0] = crypto.getRandomValues(new Uint32Array(2));
  return high.toString(36) + low.toString(36);
}

export class Drafts {
  /** Even naming `localStorage` throws where the browser forbids it, hence a function. */
  readonly #storage: () => DraftStorage;

  constructor(storage: () => DraftStorage) {
    this.#storage = storage;
  }

  read(id: string): Draft | undefined {
    try {
      const { revision, savedAt, project } = JSON.parse(this.#storage().getItem(PREFIX + id) ?? '');
      return { id, revision, savedAt: Number(savedAt) || 0, project: readProject(project) };
    } catch {
      return undefined;
    }
  }

  /** Newest first. */
  list(): Draft[] {
    try {
      const storage = this.#storage();
      return Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '')
        .filter((key) => key.startsWith(PREFIX))
        .flatMap((key) => this.read(key.slice(PREFIX.length)) ?? [])
        .sort((a, b) => b.savedAt - a.savedAt);
    } catch {
      return [];
    }
  }

  /** Saves as a new draft if another tab has changed this one. Throws if storage refuses. */
  save(project: Project, handle: DraftHandle | undefined): DraftHandle {
    const isOurs = handle !== undefined && this.read(handle.id)?.revision === handle.revision;
    const id = isOurs ? handle.id : randomName();
    const revision = randomName();
    this.#storage().setItem(
      PREFIX + id,
      JSON.stringify({ revision, savedAt: Date.now(), project }),
    );
    return { id, revision };
  }

  remove(id: string): void {
    this.#storage().removeItem(PREFIX + id);
  }
}
