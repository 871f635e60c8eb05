// A spec's `run` tests: which there are, and what became of one.

import type { Diagnostic, Failure, Place, Stop, TestResult } from '../../wasm/results';
import type { Project } from '../../wasm/shared/project';
import type { Outline } from '../project/selection';
import { subjectOf, type Trace, traceIds } from './trace';

export interface SpecTest {
  /** Unique among the tests of a spec. */
  key: string;
  module: string;
  name: string;
  place: Place;
}

export type TestOutcome =
  | { status: 'PASSED'; trace: Trace | undefined }
  | { status: 'FAILED'; trace: Trace | undefined; error: Diagnostic; seed: string }
  | { status: 'UNDETERMINED'; reason: string; doubts?: Stop[]; dependsOnOrder?: boolean };

/** The main module's tests, then those that only other modules have and can run. */
export function testsOf({ modules }: Outline, main: string | undefined): SpecTest[] {
  const listed = ({ name: module, tests }: Outline['modules'][number]) =>
    tests.map(({ name, place }) => ({ key: `${module}.${name}`, module, name, place }));
  const own = modules.filter(({ name }) => name === main).flatMap(listed);
  const isOwn = ({ place: { file, line, column } }: SpecTest) =>
    own.some(({ place }) => place.file === file && place.line === line && place.column === column);
  const others = modules
    .filter(({ constants }) => constants.every(({ value }) => value !== null))
    .flatMap(listed);
  return [...own, ...others.filter((test) => !isOwn(test))];
}

export function outcomeOf(
  project: Project,
  { key, name }: SpecTest,
  result: TestResult | Failure,
): TestOutcome {
  if (!result.ok) {
    return { status: 'UNDETERMINED', reason: result.errors[0]?.message ?? result.error };
  }
  const failure = result.failures[name];
  const error = failure && (failure.errors[0] ?? { code: '', message: failure.error });
  const steps = failure?.trace ?? result.traces?.[name] ?? [];
  const subject = subjectOf(result);
  const variables = subject.variables.filter((each) =>
    steps.some(({ state }) => each.name in state),
  );
  const trace: Trace | undefined =
    variables.length === 0
      ? undefined
      : {
          id: traceIds.test(key),
          title: `Test ${name}`,
          project,
          subject: { ...subject, variables },
          steps,
          ending: { kind: 'test', name, error },
        };
  if (failure && error) return { status: 'FAILED', trace, error, seed: failure.seed };
  const dependsOnOrder = result.stops?.includes('order');
  if (result.passed.includes(name)) {
    if (result.exit_code === 0) return { status: 'PASSED', trace };
    return {
      status: 'UNDETERMINED',
      reason: 'No sample failed.',
      doubts: result.stops,
      dependsOnOrder,
    };
  }
  return {
    status: 'UNDETERMINED',
    reason: result.undetermined[name] ?? 'It was not run.',
    dependsOnOrder,
  };
}
