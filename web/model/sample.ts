// The first states of the search, from which the pictures learn what the spec's values are like.

import { computed, effect, signal } from '@preact/signals';
import { engine } from '../engine/client';
import { affordableStates } from '../trace/trace';
import { held, steps, traceProject } from './player';
import { resource } from './resource';

const SAMPLE_STATES = 2000;
const SMALL_SAMPLE_STATES = 100;
const SAMPLE_SECONDS = 3;

/** A picture drawn without its sample may rearrange itself, so it waits for that, but not long. */
const WAIT_MILLISECONDS = 600;

const answer = resource(() => {
  const project = traceProject.value;
  if (!project) return undefined;
  const maxNodes = affordableStates(SAMPLE_STATES, steps.peek() ?? []);
  return async (abort) => {
    const limits = { signal: abort, seconds: SAMPLE_SECONDS };
    const full = await engine.graph(project, { maxNodes }, limits);
    return full.ok || maxNodes <= SMALL_SAMPLE_STATES
      ? full
      : engine.graph(project, { maxNodes: SMALL_SAMPLE_STATES }, limits);
  };
});

export const sample = computed(() => (answer.value?.ok ? answer.value : undefined));
export const sampleIsPending = computed(() => answer.value === undefined);

const waitedFor = signal<unknown>();

export const pictureIsReady = computed(
  () => !sampleIsPending.value || waitedFor.value === traceProject.value,
);

effect(() => {
  const project = traceProject.value;
  const timer = setTimeout(() => {
    waitedFor.value = project;
  }, WAIT_MILLISECONDS);
  return () => clearTimeout(timer);
});

effect(() => {
  held.value = !pictureIsReady.value;
});
