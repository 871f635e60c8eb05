// The spec's tests and their outcomes.

import { FlaskConical } from 'lucide';
import { plural } from '../../wasm/shared/format';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { placeOf } from '../project/text';
import { canRunTests, runTests, testStates, tests } from '../state/testing';
import type { SpecTest, TestOutcome } from '../trace/tests';
import { traceIds } from '../trace/trace';
import { doubtWords } from './doubts';
import { FixOrder } from './FixOrder';
import { PlaceLink } from './Problems';
import { ShowRun } from './ShowRun';
import { VerdictBadge } from './VerdictBadge';

function Evidence({ outcome }: { outcome: TestOutcome }) {
  switch (outcome.status) {
    case 'PASSED':
      return <>In every sample tried.</>;
    case 'UNDETERMINED':
      return (
        <>
          <Prose
            text={`${outcome.reason.replace(/\.?$/, '.')} This is not a pass. ${doubtWords(outcome.doubts)}`}
          />
          {outcome.dependsOnOrder && (
            <span class="row wrap">
              <FixOrder />
            </span>
          )}
        </>
      );
    case 'FAILED':
      return (
        <>
          With seed {outcome.seed}, <Prose text={outcome.error.message} />{' '}
          <PlaceLink place={placeOf(outcome.error)} />
        </>
      );
  }
}

function TestRow({ test, outcome }: { test: SpecTest; outcome: TestOutcome }) {
  const isAmbiguous = tests.value.some((other) => other !== test && other.name === test.name);
  const name = isAmbiguous ? test.key : test.name;
  return (
    <li class="property">
      <VerdictBadge status={outcome.status} />
      <p class="grow">
        <code class="property-name">{name}</code>{' '}
        <span class="muted">
          <Evidence outcome={outcome} />
        </span>
      </p>
      <ShowRun name={name} traceId={traceIds.test(test.key)} />
    </li>
  );
}

/** Tests run only when asked, and never change the verdict. */
export function Tests() {
  const all = tests.value;
  if (all.length === 0) return null;
  const statuses = [...testStates.value.values()].map(({ status }) => status);
  const tally = (['PASSED', 'FAILED', 'UNDETERMINED', 'RUNNING'] as const).flatMap((status) => {
    const count = statuses.filter((each) => each === status).length;
    return count > 0 ? [`${count} ${status.toLowerCase()}`] : [];
  });
  return (
    <ul aria-label="Tests">
      <li class="row small">
        <button
          type="button"
          class="link"
          disabled={!canRunTests.value}
          onClick={() => runTests(all)}
        >
          <Icon shape={FlaskConical} size={14} />
          Run {plural(all.length, 'test')}
        </button>
        <span class="muted" role="status" data-tests>
          {tally.join(', ')}
        </span>
      </li>
      {all.map((test) => {
        const state = testStates.value.get(test.key);
        if (!state || state.status === 'RUNNING') return null;
        return <TestRow key={test.key} test={test} outcome={state} />;
      })}
    </ul>
  );
}
