// The traces on offer, the one being shown, and the cursor that every view shares.

import { batch, computed, effect, signal } from '@preact/signals';
import type { ValuePath } from '../../wasm/results';
import { shortNames } from '../../wasm/shared/format';
import type { Project } from '../../wasm/shared/project';
import { languageOf } from '../languages/languages';
import { QUINT } from '../languages/quint';
import { lastWriter } from '../trace/reasons';
import { loopOf, type Trace } from '../trace/trace';
import { type Cursor, STEP_MILLISECONDS } from '../views';
import { reducedMotion } from './preferences';

export const SPEEDS = [0.5, 1, 2, 4];

/** Time to read the caption, after a step's animation. */
const REST_MILLISECONDS = 650;

/** Nobody wants to sit through a longer trace unasked. */
const MAX_AUTOPLAY_STEPS = 30;

export const traces = signal<Trace[]>([]);
const shownId = signal<string>();
export const trace = computed(() => traces.value.find(({ id }) => id === shownId.value));
export const steps = computed(() => trace.value?.steps);
export const subject = computed(() => trace.value?.subject);
export const traceProject = computed(() => trace.value?.project);
export const traceLanguage = computed(() =>
  trace.value ? languageOf(trace.value.project) : QUINT,
);
export const valueFormat = computed(() => traceLanguage.value.values);
export const nameOf = computed(() => shortNames(subject.value?.variables ?? []));
export const lastIndex = computed(() => (steps.value?.length ?? 1) - 1);

export const loop = computed(() => loopOf(trace.value));

export const cursor = signal<Cursor>({ index: 0, from: 0, speed: 1 });
export const index = computed(() => cursor.value.index);
export const playing = signal(false);

/** Playback waits while the picture is not ready to be seen. */
export const held = signal(false);

export const hovered = signal<ValuePath>();
export const selected = signal<ValuePath>();

function moveTo(target: number): void {
  const { index: from, speed } = cursor.peek();
  const clamped = Math.max(0, Math.min(lastIndex.peek(), target));
  if (clamped !== from) cursor.value = { index: clamped, from, speed };
}

export function seek(target: number): void {
  batch(() => {
    playing.value = false;
    moveTo(target);
  });
}

export function stepBy(distance: number): void {
  seek(index.value + distance);
}

export function togglePlaying(): void {
  batch(() => {
    playing.value = !playing.value && lastIndex.value > 0;
    if (playing.value && index.value === lastIndex.value) jumpTo(0);
  });
}

export function setSpeed(speed: number): void {
  cursor.value = { index: index.value, from: index.value, speed };
}

/** Moves the cursor without an animation. */
function jumpTo(target: number): void {
  const clamped = Math.max(0, Math.min(lastIndex.value, target));
  cursor.value = { index: clamped, from: clamped, speed: cursor.value.speed };
}

export function select(path: ValuePath): void {
  batch(() => {
    selected.value = path;
    if (steps.value) seek(lastWriter(steps.value, index.value, path));
  });
}

/** Where to start showing a trace: at a step, at its end, or playing from the start. */
export type Opening = number | 'end' | 'play';

export function showTrace(id: string, opening: Opening): void {
  batch(() => {
    shownId.value = id;
    hovered.value = undefined;
    selected.value = undefined;
    const isShort = lastIndex.value > 0 && lastIndex.value <= MAX_AUTOPLAY_STEPS;
    playing.value = opening === 'play' && isShort && !reducedMotion.value;
    if (playing.value) jumpTo(0);
    else jumpTo(typeof opening === 'number' ? opening : lastIndex.value);
  });
}

/** Adds or replaces a trace, and drops those of any other project. */
export function putTrace(added: Trace): void {
  const kept = traces.value.filter(({ project }) => project === added.project);
  const replaces = kept.some(({ id }) => id === added.id);
  traces.value = replaces
    ? kept.map((old) => (old.id === added.id ? added : old))
    : [...kept, added];
}

export function addAndShow(added: Trace, opening: Opening): void {
  batch(() => {
    putTrace(added);
    showTrace(added.id, opening);
  });
}

export function hasTrace(project: Project, id: string): boolean {
  return traces.value.some((other) => other.id === id && other.project === project);
}

export function clearTraces(): void {
  batch(() => {
    traces.value = [];
    playing.value = false;
    jumpTo(0);
  });
}

/** A loop's last state is its first one again, so playing goes on with the step after that. */
function playOn(): void {
  const { index: at, speed } = cursor.value;
  const last = lastIndex.value;
  const start = loop.value?.start ?? last;
  if (at === last && start < last) cursor.value = { index: start + 1, from: start, speed };
  else moveTo(at + 1);
  if (at + 1 >= last && start === last) playing.value = false;
}

effect(() => {
  if (!playing.value || held.value) return;
  const { index: at, from, speed } = cursor.value;
  const animation = at === from ? 0 : STEP_MILLISECONDS;
  const timer = setTimeout(() => batch(playOn), (animation + REST_MILLISECONDS) / speed);
  return () => clearTimeout(timer);
});
