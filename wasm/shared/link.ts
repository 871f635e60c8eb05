// Share links: `#v1=` and base64url(deflate-raw(JSON)). docs/reference/links.md describes the JSON.

import type { Bindings, Step } from '../results.js';
import { decodeText, notText } from './decode.js';
import { formatCount } from './format.js';
import {
  BadInput,
  isCount,
  isObject,
  isString,
  isStrings,
  optional,
  readJson,
  requireVersion,
} from './input.js';
import { sameValue } from './itf.js';
import { MAX_PROJECT_BYTES, type Project, readProject } from './project.js';
import { spellsToAdd } from './spells.js';

export const VIEW_NAMES = ['stage', 'sequence', 'graph', 'state'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** Some chat and mail programs cut a longer address. */
export const COMFORTABLE_LINK_LENGTH = 8000;

/** Of what follows the `=`. Browsers refuse addresses not much longer than this. */
export const MAX_LINK_LENGTH = 1_000_000;

export const MAX_LINK_STEPS = 10_000;
export const MAX_TRACE_CHARACTERS = 32 * 2 ** 20;
export const MAX_NOTE_LENGTH = 2000;
export const MAX_WATCHES = 100;

const TOO_LARGE = `It is too large: its JSON is over ${MAX_PROJECT_BYTES / 2 ** 20} MB.`;

/** The claim that a trace's last state leads back to the one at `index`, and so breaks a property. */
export interface LoopClaim {
  index: number;
  /** The one to show, if the loop breaks several. */
  property?: string;
}

/** What a link holds. It has no verdict: its trace is a claim, which the page replays. */
export interface Shared {
  project: Project;
  trace?: Step[];
  loop?: LoopClaim;
  step?: number;
  view?: ViewName;
  watches?: string[];
  note?: string;
  /** Invariants that are left out on purpose. Any other that the page would check joins the list. */
  unticked?: string[];
  /** Set by the reader: the paths at which the project relies on our basicSpells.qnt. */
  spellsToAdd?: string[];
}

interface PackedStep {
  label?: string;
  args?: Bindings;
  picks?: Bindings;
  /** The variables that differ from the state before. */
  changed: Bindings;
}

function packTrace(steps: Step[]): PackedStep[] {
  return steps.map(({ label, args, picks, state }, index) => {
    const before = steps[index - 1]?.state ?? {};
    const changed = Object.entries(state).filter(
      ([name, value]) => !sameValue(before[name], value),
    );
    return { label: label ?? undefined, args, picks, changed: Object.fromEntries(changed) };
  });
}

/** The values are not checked here: they go only to the engine, which checks them against types. */
function unpackTrace(json: unknown): Step[] {
  if (!Array.isArray(json)) throw new BadInput('Its trace is not a list of steps.');
  if (json.length > MAX_LINK_STEPS) {
    throw new BadInput(`Its trace is too long: it has over ${formatCount(MAX_LINK_STEPS)} states.`);
  }
  const sizes = new Map<string, number>();
  let [stateSize, traceSize] = [0, 0];
  let state: Bindings = {};
  return json.map((packed: unknown, index) => {
    if (!isObject(packed) || !isObject(packed.changed)) {
      throw new BadInput(`Step ${index} of its trace has no state.`);
    }
    // Unchanged values are repeated in every state, so a small link can hold a vast trace.
    for (const [name, value] of Object.entries(packed.changed)) {
      const size = name.length + JSON.stringify(value).length;
      stateSize += size - (sizes.get(name) ?? 0);
      sizes.set(name, size);
    }
    traceSize += stateSize;
    if (traceSize > MAX_TRACE_CHARACTERS) {
      throw new BadInput(
        `Its trace is too large: it is over ${MAX_TRACE_CHARACTERS / 2 ** 20} MB.`,
      );
    }
    state = { ...state, ...(packed.changed as Bindings) };
    return {
      label: optional(packed, 'label', 'text', isString) ?? null,
      args: optional(packed, 'args', 'an object', isObject) as Bindings | undefined,
      picks: optional(packed, 'picks', 'an object', isObject) as Bindings | undefined,
      state,
    };
  });
}

function readLoop(json: unknown, states: number): LoopClaim | undefined {
  if (json == null) return undefined;
  if (!isObject(json) || !isCount(json.index) || json.index >= states) {
    throw new BadInput('Its loop does not go back to a state of its trace.');
  }
  return { index: json.index, property: optional(json, 'property', 'text', isString) };
}

export function sharedToJson({ project, trace, spellsToAdd: lacking, ...rest }: Shared): string {
  const standalone = lacking === undefined;
  return JSON.stringify({ ...project, standalone, trace: trace && packTrace(trace), ...rest });
}

/** A file has no `#v1=` to give its version. */
export function sharedToFile(shared: Shared): string {
  return `{"version":1,${sharedToJson(shared).slice(1)}`;
}

const isView = (value: unknown): value is ViewName => VIEW_NAMES.some((name) => name === value);

export function sharedFromJson(text: string): Shared {
  const json = readJson(text);
  if (json === undefined) throw new BadInput('It was cut short or altered: it is not JSON.');
  if (!isObject(json)) throw new BadInput('It holds no files.');
  requireVersion(json.version ?? 1);
  const project = readProject(json);
  const trace = json.trace == null ? [] : unpackTrace(json.trace);
  const watches = optional(json, 'watches', 'a list of expressions', isStrings);
  if (watches && watches.length > MAX_WATCHES) {
    throw new BadInput(`It has more than ${MAX_WATCHES} watches.`);
  }
  const note = optional(json, 'note', 'text', isString);
  if (note && note.length > MAX_NOTE_LENGTH) {
    throw new BadInput(
      `Its note is too long: it has over ${formatCount(MAX_NOTE_LENGTH)} characters.`,
    );
  }
  return {
    project,
    trace: trace.length > 0 ? trace : undefined,
    loop: readLoop(json.loop, trace.length),
    step: optional(json, 'step', 'the number of a state', isCount),
    view: optional(json, 'view', `one of ${VIEW_NAMES.join(', ')}`, isView),
    watches,
    note,
    unticked: optional(json, 'unticked', 'a list of names', isStrings),
    spellsToAdd: spellsToAdd(json, project),
  };
}

/** Why neither a link nor a file of this could be opened, if so. */
export function sharingProblem(shared: Shared): string | undefined {
  const json = sharedToFile(shared);
  if (new Blob([json]).size > MAX_PROJECT_BYTES) return TOO_LARGE;
  try {
    sharedFromJson(json);
    return undefined;
  } catch (error) {
    if (error instanceof BadInput) return error.message;
    throw error;
  }
}

/** Why a link is too long to be opened, if it is. */
export function lengthProblem(fragment: string): string | undefined {
  const { length } = fragment.replace(/^#?\w+=/, '');
  if (length <= MAX_LINK_LENGTH) return undefined;
  const [has, most] = [formatCount(length), formatCount(MAX_LINK_LENGTH)];
  return `It is too long: it packs to ${has} characters, and a link holds ${most}. A file holds more.`;
}

/** Deflated, in base64url. */
export async function packText(text: string): Promise<string> {
  const stream = new Blob([text]).stream();
  const deflated = new Response(stream.pipeThrough(new CompressionStream('deflate-raw')));
  const bytes = new Uint8Array(await deflated.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
  return base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** The fragment, without its `#`. */
export async function encodeLink(shared: Shared): Promise<string> {
  return `v1=${await packText(sharedToJson(shared))}`;
}

const CUT_SHORT = 'It was cut short or altered. Ask for the whole link, or for the spec as a file.';

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  if (!/^[\w-]*=*$/.test(text)) {
    throw new BadInput('It was altered: it has characters that no link has.');
  }
  try {
    const binary = atob(text.replaceAll('-', '+').replaceAll('_', '/'));
    return Uint8Array.from(binary, (character) => character.charCodeAt(0));
  } catch {
    throw new BadInput(CUT_SHORT);
  }
}

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  // Small pieces, so that the size is checked long before a crafted link has filled memory.
  const PIECE = 4096;
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull(controller) {
      if (offset >= bytes.length) controller.close();
      else controller.enqueue(bytes.subarray(offset, offset + PIECE));
      offset += PIECE;
    },
  });
  const reader = pieces.pipeThrough(new DecompressionStream('deflate-raw')).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      size += read.value.length;
      if (size > MAX_PROJECT_BYTES) throw new BadInput(TOO_LARGE);
      parts.push(read.value);
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  } catch (error) {
    await reader.cancel().catch(() => {});
    throw error instanceof BadInput ? error : new BadInput(CUT_SHORT);
  }
}

export async function unpackText(payload: string): Promise<string> {
  const problem = lengthProblem(`v1=${payload}`);
  if (problem) throw new BadInput(problem);
  const bytes = await inflate(fromBase64Url(payload));
  const text = decodeText(bytes);
  if (text === undefined) throw notText('It was altered, or badly made. Its JSON', bytes);
  return text;
}

export async function decodeLink(version: number, payload: string): Promise<Shared> {
  requireVersion(version);
  return sharedFromJson(await unpackText(payload));
}
