// The first states of the search, from which the pictures learn what the spec's values are like.

import { computed } from '@preact/signals';
import { engine } from '../engine/client';
import { resource } from '../platform/resource';
import { affordableStates } from '../trace/trace';
import { steps, traceProject } from './player';

const SAMPLE_STATES = 2000;
const SMALL_SAMPLE_STATES = 100;
const SAMPLE_SECONDS = 3;

const answer = resource(() => {
  const project = traceProject.value;
  if (!project) return undefined;
  const maxNodes = affordableStates(SAMPLE_STATES, steps.peek() ?? []);
  return async (abort) => {
    const limits = { signal: abort, seconds: SAMPLE_SECONDS };
    const full = await engine.graph(project, { maxNodes }, limits);
    if (full.ok || maxNodes <= SMALL_SAMPLE_STATES) return full;
    return engine.graph(project, { maxNodes: SMALL_SAMPLE_STATES }, limits);
  };
});

export const sample = computed(() => (answer.value?.ok ? answer.value : undefined));
export const sampleIsPending = computed(() => answer.value === undefined);
