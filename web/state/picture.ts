// A picture drawn before its sample and its derived values arrive would rearrange itself when they
// do, so it waits for them, but not long.

import { computed, effect, type ReadonlySignal, signal } from '@preact/signals';
import { type PlannedTrace, planTrace } from '../stage/planned-trace';
import { held, steps, subject, traceProject } from './player';
import { sample, sampleIsPending } from './sample';
import { derived, derivedIsPending } from './watches';

const WAIT_MILLISECONDS = 600;

/** Inferring a picture takes time in proportion to the trace, during which the page is still. */
export const MAX_PICTURED_STEPS = 10_000;

/** Whether the signal has kept its value for the length of the wait. */
function hasWaited(source: ReadonlySignal<unknown>): ReadonlySignal<boolean> {
  const waitedFor = signal<unknown>();
  effect(() => {
    const { value } = source;
    const timer = setTimeout(() => {
      waitedFor.value = value;
    }, WAIT_MILLISECONDS);
    return () => clearTimeout(timer);
  });
  return computed(() => waitedFor.value === source.value);
}

const waitedForSample = hasWaited(traceProject);
const waitedForDerived = hasWaited(steps);

export const pictureIsReady = computed(
  () =>
    (!sampleIsPending.value || waitedForSample.value) &&
    (!derivedIsPending.value || waitedForDerived.value),
);

effect(() => {
  held.value = !pictureIsReady.value;
});

/** The Stage's reading of the trace. If that fails, the rest of the page does without it. */
export const planned = computed((): PlannedTrace | undefined => {
  const [all, about] = [steps.value, subject.value];
  if (!all || !about || !pictureIsReady.value || all.length > MAX_PICTURED_STEPS) return undefined;
  try {
    return planTrace({ subject: about, steps: all, sample: sample.value, derived: derived.value });
  } catch (error) {
    reportError(error);
    return undefined;
  }
});
