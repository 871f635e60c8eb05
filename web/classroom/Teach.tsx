// A teacher's own exercises, and giving them out.

import { signal } from '@preact/signals';
import { ArrowUp, Pencil, Plus, Trash2, Upload } from 'lucide';
import { baseName } from '../../wasm/shared/project';
import { Icon, IconButton } from '../controls/Icon';
import { chooseFiles } from '../platform/files';
import { goTo, openFiles } from '../state/opening';
import { project } from '../state/workspace';
import { exerciseRevealing, makeExercise } from './authoring';
import { DocumentLink, SaveButton } from './Delivery';
import { type Exercise, forStudents, KIND_TITLES, slugOf, worksheetJson } from './documents';
import { markingKey, markingKeyOf } from './marking';
import { LabMaker } from './Practice';
import { showPanel } from './panels';
import { trialSheet } from './sheets';
import { ownExercises, removeExercise } from './storage';

/** The ids of the exercises in the worksheet, in order. */
const picked = signal<string[]>([]);
const typedTitle = signal('');

export function pick(id: string): void {
  picked.value = [...new Set([...picked.value, id])];
}

function OwnExercise({ exercise }: { exercise: Exercise }) {
  const { id, title, kind } = exercise;
  const isSolved = exercise.private?.solution !== undefined;
  const at = isSolved ? picked.value.indexOf(id) : -1;
  const others = picked.value.filter((other) => other !== id);
  return (
    <li class="row">
      <label class="check grow">
        <input
          type="checkbox"
          disabled={!isSolved}
          checked={at >= 0}
          onChange={() => {
            picked.value = at >= 0 ? others : [...others, id];
          }}
        />
        <span>
          {title} <span class="muted">· {KIND_TITLES[kind]}</span>
        </span>
      </label>
      {at > 0 && (
        <IconButton
          shape={ArrowUp}
          label={`Move ${title} up`}
          onClick={() => {
            picked.value = [...others.slice(0, at - 1), id, ...others.slice(at - 1)];
          }}
        />
      )}
      <button type="button" class="link" onClick={() => goTo(trialSheet(exercise).address)}>
        {isSolved ? 'Try it' : 'Solve it first'}
      </button>
      <IconButton
        shape={Pencil}
        label={`Edit ${title}`}
        onClick={() => showPanel({ name: 'author', exercise })}
      />
      <IconButton
        shape={Trash2}
        label={`Delete ${title}`}
        onClick={() => confirm(`Delete “${title}” from this browser?`) && removeExercise(id)}
      />
    </li>
  );
}

function Issue({ exercises }: { exercises: Exercise[] }) {
  const fallback = (exercises.length === 1 && exercises[0]?.title) || 'Worksheet';
  const worksheet = { title: typedTitle.value.trim() || fallback, exercises };
  const students = worksheetJson({ ...forStudents(worksheet), copy: 'students' });
  const stem = slugOf(worksheet.title);
  return (
    <section>
      <h3>Give out the ticked exercises</h3>
      <label class="field">
        Title of the worksheet
        <input
          type="text"
          placeholder={fallback}
          value={typedTitle.value}
          onInput={({ currentTarget }) => {
            typedTitle.value = currentTarget.value;
          }}
        />
      </label>
      {exercises.map((exercise) => {
        const spoiler = exerciseRevealing(exercise, exercises);
        return (
          spoiler && (
            <p key={exercise.id} class="small" role="alert">
              <strong>
                The spec of “{spoiler.title}” spells out your answer
                {spoiler !== exercise && ` to “${exercise.title}”`}.
              </strong>{' '}
              Edit the exercise, and take it out.
            </p>
          )
        );
      })}
      <DocumentLink label="Students’ link" json={students} />
      <div class="row wrap">
        <SaveButton name={`${stem}.worksheet.json`} json={students}>
          Students’ file
        </SaveButton>
        <SaveButton
          name={`${stem}.teacher.json`}
          json={worksheetJson({ ...worksheet, copy: 'teacher' })}
        >
          Teacher’s copy
        </SaveButton>
        <button
          type="button"
          onClick={() => {
            markingKey.value = markingKeyOf(worksheet);
            showPanel({ name: 'mark' });
          }}
        >
          Mark hand-ins
        </button>
      </div>
      <p class="muted small">
        Nothing in a link is secret: students can read every hint and variant in theirs. Your
        solutions and private checks are only in the teacher’s copy. Save it, and keep it to
        yourself.
      </p>
    </section>
  );
}

export function Teach() {
  const own = ownExercises();
  const chosen = picked.value.flatMap(
    (id) => own.find((exercise) => exercise.id === id && exercise.private?.solution) ?? [],
  );
  return (
    <>
      <section>
        <h3>Your exercises</h3>
        {own.length === 0 && (
          <p class="small">
            Turn the open spec into an exercise, solve it once, and give it out as a link or a file.
          </p>
        )}
        <ul aria-label="Your exercises">
          {[...chosen, ...own.filter((exercise) => !chosen.includes(exercise))].map((exercise) => (
            <OwnExercise key={exercise.id} exercise={exercise} />
          ))}
        </ul>
        <div class="row wrap">
          <button type="button" class={own.length ? undefined : 'primary'} onClick={makeExercise}>
            <Icon shape={Plus} />
            Make exercise
          </button>
          <span class="grow muted small">
            from <code>{baseName(project.value.entry)}</code>
          </span>
          <button type="button" onClick={() => chooseFiles('.json', false, openFiles)}>
            <Icon shape={Upload} />
            Open a teacher’s copy
          </button>
        </div>
      </section>
      {chosen.length > 0 && <Issue exercises={chosen} />}
      <LabMaker />
    </>
  );
}
