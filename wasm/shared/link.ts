// Share links: `#v1=` and base64url(deflate-raw(JSON)). docs/links.md describes the JSON.

import type { Bindings, Step } from '../results.js';
import { sameValue } from './itf.js';
import { BadInput, isObject, MAX_PROJECT_BYTES, type Project, readProject } from './project.js';

export const VIEW_NAMES = ['stage', 'sequence', 'graph', 'state'] as const;
export type ViewName = (typeof VIEW_NAMES)[number];

/** Some chat and mail programs cut a longer address. */
export const COMFORTABLE_LINK_LENGTH = 8000;

export const MAX_LINK_STEPS = 10_000;
const MAX_NOTE_LENGTH = 2000;
const MAX_WATCHES = 20;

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
  if (json.length > MAX_LINK_STEPS) throw new BadInput('Its trace is too long.');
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
    if (traceSize > 4 * MAX_PROJECT_BYTES) throw new BadInput('Its trace is too large.');
    state = { ...state, ...(packed.changed as Bindings) };
    return {
      label: typeof packed.label === 'string' ? packed.label : null,
      args: isObject(packed.args) ? (packed.args as Bindings) : undefined,
      picks: isObject(packed.picks) ? (packed.picks as Bindings) : undefined,
      state,
    };
  });
}

function readLoop(json: unknown, states: number): LoopClaim | undefined {
  if (json == null) return undefined;
  const { index, property }: Record<string, unknown> = isObject(json) ? json : {};
  if (typeof index !== 'number' || !Number.isInteger(index) || index < 0 || index >= states) {
    throw new BadInput('Its loop does not go back to a state of its trace.');
  }
  return { index, property: typeof property === 'string' ? property : undefined };
}

export function sharedToJson({ project, trace, ...rest }: Shared): string {
  return JSON.stringify({ ...project, trace: trace && packTrace(trace), ...rest });
}

export function sharedFromJson(text: string): Shared {
  let json: Record<string, unknown>;
  try {
    json = JSON.parse(text);
  } catch {
    throw new BadInput('It was altered: what it holds is not JSON.');
  }
  const project = readProject(json);
  const trace = json.trace == null ? [] : unpackTrace(json.trace);
  const watches = Array.isArray(json.watches) ? json.watches.slice(0, MAX_WATCHES) : undefined;
  return {
    project,
    trace: trace.length > 0 ? trace : undefined,
    loop: readLoop(json.loop, trace.length),
    step: Number.isInteger(json.step) ? (json.step as number) : undefined,
    view: VIEW_NAMES.find((name) => name === json.view),
    watches: watches?.filter((watch) => typeof watch === 'string'),
    note: typeof json.note === 'string' ? json.note.slice(0, MAX_NOTE_LENGTH) : undefined,
  };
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

async function inflate(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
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
  const decoder = new TextDecoder();
  let [text, size] = ['', 0];
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new BadInput(CUT_SHORT);
    });
    if (done) return text + decoder.decode();
    size += value.length;
    if (size > MAX_PROJECT_BYTES) {
      await reader.cancel();
      throw new BadInput(`It is too large: it unpacks to over ${MAX_PROJECT_BYTES / 2 ** 20} MB.`);
    }
    text += decoder.decode(value, { stream: true });
  }
}

export async function unpackText(payload: string): Promise<string> {
  return inflate(fromBase64Url(payload));
}

export async function decodeLink(version: number, payload: string): Promise<Shared> {
  if (version !== 1) {
    throw new BadInput(
      `It has format ${version}, from a newer Statewalk; this one reads format 1.`,
    );
  }
  return sharedFromJson(await unpackText(payload));
}
