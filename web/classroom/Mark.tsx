// The Mark page.

import { Download, Play, Trash2, Upload } from 'lucide';
import { plural } from '../../wasm/shared/format';
import { Prompt, SettingField } from '../controls/Fields';
import { Icon, IconButton } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { chooseFiles, download } from '../platform/files';
import { notify } from '../state/notices';
import { readText } from '../state/reading';
import { Outcome, sentence } from './Checklist';
import type { Marks, Row } from './commands';
import { slugOf } from './documents';
import {
  addFiles,
  addSubmissions,
  chooseMarkingKey,
  keepOnly,
  markedSoFar,
  markingKey,
  marks,
  openReview,
  secondsForCheck,
  submissions,
} from './marking';

const MAX_SECONDS = 600;

function MarkingKeyChoice() {
  const chosen = markingKey.value;
  if (chosen) {
    const [title, size] =
      'lab' in chosen
        ? [chosen.lab, `${plural(chosen.recipe.n, 'task')} of their own`]
        : [chosen.worksheet.title, plural(chosen.worksheet.exercises.length, 'exercise')];
    return (
      <p class="small">
        Marking against <strong>{title}</strong>, {size}.{' '}
        <button
          type="button"
          class="link"
          onClick={() => {
            markingKey.value = undefined;
          }}
        >
          Change
        </button>
      </p>
    );
  }
  return (
    <section>
      <h3>What to mark against</h3>
      <div class="row wrap">
        <button
          type="button"
          onClick={() =>
            chooseFiles('.json', false, ([file]) => file && chooseMarkingKey(readText(file)))
          }
        >
          <Icon shape={Upload} />
          Choose the teacher’s copy
        </button>
        <button type="button" onClick={() => chooseMarkingKey('#course')}>
          Use the built-in course
        </button>
      </div>
      <Prompt
        label="The link that you gave out"
        placeholder="Or paste the link of a lab, or of generated tasks"
        submit="Use"
        onSubmit={chooseMarkingKey}
      />
    </section>
  );
}

function HandInPicker() {
  function setSeconds(text: string) {
    if (Number(text) > 0 && Number(text) <= MAX_SECONDS) secondsForCheck.value = Number(text);
    else notify(`A check may have up to ${MAX_SECONDS} seconds, and needs more than 0.`);
  }
  return (
    <section>
      <h3>Hand-ins</h3>
      <Prompt
        label="Hand-in links"
        placeholder="Paste any number of links, or drop files anywhere"
        submit="Add"
        onSubmit={(text) => addSubmissions([{ source: 'link', text }])}
      />
      <div class="row wrap small">
        <button type="button" onClick={() => chooseFiles('', true, addFiles)}>
          <Icon shape={Upload} />
          Choose files
        </button>
        {submissions.value.length > 0 && (
          <button
            type="button"
            onClick={() => {
              submissions.value = [];
            }}
          >
            Clear the hand-ins
          </button>
        )}
        <span class="grow" />
        <span class="row seconds">
          Seconds for each check
          <SettingField
            label="Seconds for each check"
            numeric
            value={String(secondsForCheck.value)}
            onCommit={setSeconds}
          />
        </span>
      </div>
      <p class="muted small">
        Names are self-declared, and nothing in a link is secret. Every answer is checked again
        here; none leaves this tab.
      </p>
    </section>
  );
}

const isWithheld = ({ answers }: Row) => answers.some(({ withheld }) => withheld);

function MarkRow({ row, marks: { exercises, rows } }: { row: Row; marks: Marks }) {
  const { name, source, status, problem, score, answers } = row;
  const remove = () => keepOnly(rows.filter((other) => other !== row));
  return (
    <tr data-status={status}>
      <th scope="row" title={source}>
        {name ?? source}
        {problem && (
          <p class="muted">
            {status !== 'marked' && <span class="tag">{status}</span>} <Prose text={problem} />
          </p>
        )}
      </th>
      <td>
        {status === 'unreadable' ? '' : `${isWithheld(row) ? '?' : score}/${exercises.length}`}
      </td>
      {exercises.map(({ id, title }, position) => {
        const grade = answers[position];
        const failed = grade?.checks.find(({ passed }) => passed === false);
        return (
          <td key={id}>
            {grade && !grade.withheld && (
              <button
                type="button"
                class="quiet icon-only"
                title={failed?.detail ? `${title}: ${failed.detail}` : title}
                onClick={() => openReview(row, id)}
              >
                <Outcome passed={failed?.kind === 'answered' ? null : grade.passed} />
                <span class="visually-hidden">{title}</span>
              </button>
            )}
          </td>
        );
      })}
      <td>
        <IconButton shape={Trash2} label={`Remove ${source}`} onClick={remove} />
      </td>
    </tr>
  );
}

function Groups({ groups, rows, exercises }: Marks) {
  if (groups.length === 0) return null;
  return (
    <section>
      <h3>Answers that fail alike</h3>
      <ul class="groups" aria-label="Answers that fail alike">
        {groups.map(({ exercise, detail, rows: members }, position) => {
          const first = rows[members[0] ?? 0];
          return (
            <li key={position} class="row">
              <strong class="group-size">{members.length}</strong>
              <details class="grow">
                <summary>
                  {exercises.find(({ id }) => id === exercise)?.title} ·{' '}
                  <Prose text={sentence(detail)} />
                </summary>
                <p class="muted">{members.map((at) => rows[at]?.name).join(', ')}</p>
              </details>
              <button
                type="button"
                class="link"
                onClick={() => first && openReview(first, exercise)}
              >
                <Icon shape={Play} size={14} />
                Show
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

function Results(result: Marks) {
  const { title, rows, exercises, csv } = result;
  const troubled = rows.filter(({ problem }) => problem).length;
  const withheld = rows.filter(isWithheld).length;
  const cutShort = rows.filter(({ answers }) =>
    answers.some(({ checks }) => checks.some(({ detail }) => detail?.startsWith('UNDETERMINED'))),
  ).length;
  return (
    <>
      <div class="row wrap">
        <p class="grow" role="status" data-marked={rows.length}>
          <strong>{plural(rows.length - withheld, 'hand-in')} marked.</strong>{' '}
          {troubled > 0 && `${troubled} with a problem. `}
          {cutShort > 0 && `${cutShort} with an UNDETERMINED check, which earns nothing.`}
        </p>
        <button
          type="button"
          class="primary"
          onClick={() => download(`${slugOf(title)}.marks.csv`, csv, 'text/csv')}
        >
          <Icon shape={Download} />
          Download CSV
        </button>
      </div>
      {withheld > 0 && (
        <p role="alert">
          <strong>{plural(withheld, 'hand-in')} answered other exercises, and got no score.</strong>{' '}
          Mark each against what its student was given: the same copy, or the lab’s own link.
        </p>
      )}
      <Groups {...result} />
      <div class="marks-frame">
        <table class="marks" aria-label="Marks">
          <thead>
            <tr>
              <th scope="col">Name</th>
              <th scope="col">Score</th>
              {exercises.map(({ id, title: name }, position) => (
                <th key={id} scope="col" title={name}>
                  {position + 1}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <MarkRow key={row.source} row={row} marks={result} />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Marking() {
  return (
    <label class="row small">
      Marked {markedSoFar.value} so far
      <progress class="grow" />
    </label>
  );
}

/** What the engine says of the teacher's copy. The rows speak for the hand-ins. */
function Cautions({ warning_details: warnings }: Marks) {
  return warnings
    .filter(({ code }) => code !== 'MISMATCHED')
    .map(({ message, hint }) => (
      <p key={message} role="alert">
        <Prose text={[message, hint].flatMap((part) => (part ? sentence(part) : [])).join(' ')} />
      </p>
    ));
}

export function Mark() {
  const result = marks.value;
  return (
    <>
      <MarkingKeyChoice />
      <HandInPicker />
      {markingKey.value && submissions.value.length > 0 && !result && <Marking />}
      {typeof result === 'string' && (
        <p role="alert">
          Nothing can be marked. <Prose text={result} />
        </p>
      )}
      {typeof result === 'object' && <Cautions {...result} />}
      {typeof result === 'object' && result.rows.length > 0 && <Results {...result} />}
    </>
  );
}
