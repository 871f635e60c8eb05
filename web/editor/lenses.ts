// A link above each test that runs it, and then says how it went.

import { effect } from '@preact/signals';
import * as monaco from 'monaco-editor/editor';
import { QUINT } from '../languages/quint';
import { canRunTests, runTests, type TestState, testStates, tests } from '../state/testing';
import type { SpecTest } from '../trace/tests';
import { pathOf, rangeIn } from './models';

const RUN_TEST = 'statewalk.runTest';

const TITLES: Record<TestState['status'], string> = {
  RUNNING: 'Running…',
  PASSED: 'Passed. Run again',
  FAILED: 'Failed. Run again',
  UNDETERMINED: 'Undetermined. Run again',
};

function titleOf(test: SpecTest): string {
  const status = testStates.value.get(test.key)?.status;
  const title = status ? TITLES[status] : 'Run test';
  // Each instance of a module has its own copy of a test, at the same place.
  const isShared = tests.value.some(
    (other) =>
      other !== test &&
      other.place.file === test.place.file &&
      other.place.line === test.place.line,
  );
  return isShared ? `${title} (${test.key})` : title;
}

export function registerTestLenses(): void {
  const changes = new monaco.Emitter<monaco.languages.CodeLensProvider>();
  const provider: monaco.languages.CodeLensProvider = {
    onDidChange: changes.event,
    provideCodeLenses(model) {
      const here = tests.value.filter(({ place }) => place.file === pathOf(model.uri));
      const lenses = (canRunTests.value ? here : []).map((test) => ({
        range: rangeIn(model, test.place),
        command: { id: RUN_TEST, title: titleOf(test), arguments: [test.key] },
      }));
      return { lenses };
    },
  };
  monaco.editor.registerCommand(RUN_TEST, (_, key: string) =>
    runTests(tests.value.filter((test) => test.key === key)),
  );
  monaco.languages.registerCodeLensProvider(QUINT.id, provider);
  effect(() => {
    // While the text is unchecked, the old lenses move with the edits.
    if (canRunTests.value && tests.value && testStates.value) changes.fire(provider);
  });
}
