// A student's lists: the course, a worksheet, and what they hand in.

import { useSignal } from '@preact/signals';
import { Download, QrCode, Send, Upload } from 'lucide';
import { plural } from '../../wasm/shared/format';
import { useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { chooseFiles, download } from '../platform/files';
import { goTo, openFiles } from '../state/opening';
import { Outcome } from './Checklist';
import { digestsOf } from './commands';
import { DocumentLink, SaveButton } from './Delivery';
import { handInJson, KIND_TITLES, slugOf } from './documents';
import { NameField } from './NameField';
import { showPanel } from './panels';
import { tidyName } from './recipe';
import { loadCourse, type Sheet } from './sheets';
import { progress, studentName, visitedSheets } from './storage';
import { goToTask, task } from './task';
import { workOn } from './work';

function solvedCount(sheet: Sheet): string {
  const solved = sheet.exercises.filter((exercise) => workOn(sheet, exercise).solved);
  return `${solved.length} of ${sheet.exercises.length} solved`;
}

export function ExerciseList({ sheet }: { sheet: Sheet }) {
  return (
    <section>
      <div class="row wrap">
        <h3>{sheet.title}</h3>
        <span class="grow muted small">{solvedCount(sheet)}</span>
        <button type="button" onClick={() => showPanel({ name: 'hand-in', sheet })}>
          <Icon shape={Send} size={14} />
          Hand in
        </button>
      </div>
      <ol class="exercise-list" aria-label="Exercises">
        {sheet.exercises.map((exercise, position) => {
          const { solved, answer } = workOn(sheet, exercise);
          return (
            <li key={exercise.id}>
              <button
                type="button"
                aria-current={task.value?.exercise === exercise}
                onClick={() => goToTask(sheet, exercise)}
              >
                <Outcome passed={solved ? true : answer?.verdict ? false : null} />
                <span class="grow">
                  {position + 1}. {exercise.title}
                </span>
                <span class="muted">{KIND_TITLES[exercise.kind]}</span>
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

export function Course() {
  const course = useTask(() => loadCourse().catch((error: Error) => error.message), []);
  const visited = visitedSheets();
  if (typeof course !== 'object') return <p class="muted">{course ?? 'Loading…'}</p>;
  return (
    <>
      <ExerciseList sheet={course} />
      {visited.length > 0 && (
        <section>
          <h3>Worksheets that you have worked on</h3>
          <ul class="exercise-list">
            {visited.map(({ title, address }) => (
              <li key={address}>
                <button type="button" onClick={() => goTo(address)}>
                  <span class="grow">{title}</span>
                </button>
              </li>
            ))}
          </ul>
        </section>
      )}
      <div class="row wrap">
        <button
          type="button"
          onClick={() => download('statewalk-progress.json', progress.export(), 'application/json')}
        >
          <Icon shape={Download} />
          Export progress
        </button>
        <button type="button" onClick={() => chooseFiles('.json', false, openFiles)}>
          <Icon shape={Upload} />
          Import progress or a worksheet
        </button>
        <button
          type="button"
          onClick={() => showPanel({ name: 'short-link', title: course.title, address: '#course' })}
        >
          <Icon shape={QrCode} />
          Short link
        </button>
        <span class="muted small">Your progress is kept in this browser only.</span>
      </div>
    </>
  );
}

export function HandInForm({ sheet }: { sheet: Sheet }) {
  const typed = useSignal(sheet.student ?? studentName());
  const name = tidyName(typed.value);
  const answers = sheet.exercises.flatMap((exercise) => {
    const { solved, answer } = workOn(sheet, exercise);
    const best = solved ?? answer;
    return best && (exercise.kind !== 'predict' || best.verdict) ? [[exercise.id, best]] : [];
  });
  const given = useTask(async (abort) => ({ digests: await digestsOf(sheet, abort) }), [sheet]);
  // An address is what the teacher needs to generate these tasks again.
  const settings =
    sheet.source === 'lab' || sheet.source === 'practice' ? sheet.address : sheet.settings;
  const handIn = { name, answers: Object.fromEntries(answers), settings, ...given };
  const json = name && given ? handInJson(handIn) : undefined;
  return (
    <section>
      <p>
        {sheet.title}: {plural(answers.length, 'answer')}, {solvedCount(sheet)}.
      </p>
      <NameField typed={typed} readOnly={sheet.source === 'lab'} />
      <DocumentLink label="Hand-in link" json={json} />
      <div class="row">
        <SaveButton name={`${slugOf(name)}.hand-in.json`} json={json}>
          Save as a file
        </SaveButton>
      </div>
      <p class="muted small">
        Nothing is sent from here: give the link or the file to your teacher. Anyone who has it can
        read your answers. Your teacher checks them again, and may have further checks.
      </p>
    </section>
  );
}
