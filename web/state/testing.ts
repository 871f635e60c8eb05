// Running the spec's tests. An outcome lasts only as long as the text and options that gave it.

import { computed, signal } from '@preact/signals';
import { engine } from '../engine/client';
import { launch } from '../platform/resource';
import { outcomeOf, type SpecTest, type TestOutcome, testsOf } from '../trace/tests';
import { basis, checkedProject, outline } from './checking';
import { addAndShow, putTrace } from './player';

export type TestState = TestOutcome | { status: 'RUNNING' };

/** While an edit is being checked, these are still the tests of the text before it. */
export const tests = computed(() =>
  outline.value ? testsOf(outline.value, basis.value?.project.options.main) : [],
);
export const canRunTests = computed(() => checkedProject.value !== undefined);

/** By the test's key. */
export const testStates = signal<ReadonlyMap<string, TestState>>(new Map());

let controller = new AbortController();

checkedProject.subscribe(() => {
  controller.abort();
  controller = new AbortController();
  testStates.value = new Map();
});

function record({ key }: SpecTest, state: TestState): void {
  testStates.value = new Map(testStates.value).set(key, state);
}

/** Plays the first test that fails, or the only one that was asked for. */
export function runTests(chosen: SpecTest[]): void {
  const tested = checkedProject.value;
  if (!tested) return;
  for (const test of chosen) record(test, { status: 'RUNNING' });
  launch(async (abort) => {
    let isShowing = false;
    for (const test of chosen) {
      const result = await engine.test(tested, test.module, test.name, { signal: abort });
      const outcome = outcomeOf(tested, test, result);
      record(test, outcome);
      if (outcome.status === 'UNDETERMINED' || !outcome.trace) continue;
      if (!isShowing && (outcome.status === 'FAILED' || chosen.length === 1)) {
        isShowing = true;
        addAndShow(outcome.trace, 'play');
      } else {
        putTrace(outcome.trace);
      }
    }
  }, controller.signal);
}
