// The part of the task card in which an answer is given. A repair is given in the editor.

import { useSignal } from '@preact/signals';
import { plural } from '../../wasm/shared/format';
import { Prompt } from '../controls/Fields';
import { placeOf } from '../project/text';
import { reveal } from '../state/screen';
import { editableLines } from '../state/workspace';
import {
  checklist,
  chooseLoop,
  commit,
  loopStart,
  loopStarts,
  ownRun,
  setInvariant,
  type Task,
  work,
} from './task';

function OwnRun({ exercise: { options, par } }: Task) {
  const last = (ownRun.value?.steps.length ?? 1) - 1;
  return (
    <>
      <p>
        Your run has <strong>{plural(last, 'step')}</strong>
        {par !== undefined && `; par is ${par}`}. Take steps under <em>Next moves</em>.
      </p>
      {options.temporal?.length ? (
        <label class="row">
          And then it
          <select
            class="grow"
            value={loopStart.value ?? ''}
            onChange={({ currentTarget: { value } }) =>
              chooseLoop(value ? Number(value) : undefined)
            }
          >
            <option value="">is not finished</option>
            {loopStarts.value.map((start) => (
              <option key={start} value={start}>
                {start === last
                  ? 'stays where it is for ever'
                  : `repeats from step ${start} for ever`}
              </option>
            ))}
          </select>
        </label>
      ) : null}
    </>
  );
}

function EditableLines({ exercise: { entry } }: Task) {
  return (
    <p class="muted">
      You may edit{' '}
      {editableLines.value?.map(([first, last], position) => {
        const place = placeOf({ file: entry, line: first });
        return (
          <button key={position} type="button" class="link" onClick={() => place && reveal(place)}>
            {last > first ? `lines ${first} to ${last}` : `line ${first}`},
          </button>
        );
      })}{' '}
      and add lines there.
    </p>
  );
}

const CLAIMS = [
  ['PROVED', 'no run breaks it'],
  ['REFUTED', 'I can show a run that does'],
] as const;

function Prediction(task: Task) {
  const claim = useSignal<'PROVED' | 'REFUTED'>();
  const graded = checklist.value;
  const hasRun = typeof graded === 'object' && graded.passed;
  function onCommit() {
    const warning = 'Your run breaks nothing yet, so this would earn no mark. Commit anyway?';
    if (claim.value && (claim.value === 'PROVED' || hasRun || confirm(warning)))
      commit(claim.value);
  }
  return (
    <>
      <fieldset aria-label="Your verdict">
        {CLAIMS.map(([verdict, meaning]) => (
          <label key={verdict} class="check">
            <input
              type="radio"
              name="claim"
              checked={claim.value === verdict}
              onChange={() => {
                claim.value = verdict;
              }}
            />
            <span>
              <strong>{verdict}</strong>: {meaning}
            </span>
          </label>
        ))}
      </fieldset>
      {claim.value === 'REFUTED' && <OwnRun {...task} />}
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={!claim.value || (claim.value === 'REFUTED' && !graded)}
          onClick={onCommit}
        >
          Commit
        </button>
        <span class="muted">
          {claim.value === 'REFUTED' && graded
            ? `Your run breaks ${hasRun ? 'a property' : 'nothing yet'}. `
            : ''}
          You get one try.
        </span>
      </div>
    </>
  );
}

export function AnswerFields(task: Task) {
  const { answer } = work.value ?? {};
  switch (task.exercise.kind) {
    case 'break':
      return task.isByHand ? <OwnRun {...task} /> : null;
    case 'predict':
      if (task.isByHand) return <Prediction {...task} />;
      return (
        <p>
          You predicted <strong>{answer?.verdict}</strong>.
        </p>
      );
    case 'invariant':
      return (
        <Prompt
          label="Your invariant"
          placeholder="An expression about the state"
          initial={answer?.invariant}
          submit="Check"
          keep
          onSubmit={setInvariant}
        />
      );
    case 'fix':
      return <EditableLines {...task} />;
  }
}
