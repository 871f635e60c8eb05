// The card above the editor: a student's task, or an answer that a teacher is looking at.

import { signal } from '@preact/signals';
import {
  ArrowLeft,
  ArrowRight,
  ChevronDown,
  ChevronUp,
  Lightbulb,
  List,
  Play,
  QrCode,
  Send,
} from 'lucide';
import { useRef } from 'preact/hooks';
import { plural } from '../../wasm/shared/format';
import { Icon, IconButton } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { goTo } from '../state/opening';
import { narrow } from '../state/preferences';
import { AnswerFields } from './AnswerFields';
import { Checklist, Outcome } from './Checklist';
import type { Check } from './commands';
import { KIND_TITLES, variantsOf } from './documents';
import { Markdown } from './Markdown';
import { type Review, review } from './marking';
import { newPractice } from './Practice';
import { showPanel } from './panels';
import { addressOf } from './sheets';
import { pick } from './Teach';
import {
  checklist,
  goToTask,
  playCheck,
  revealCounterexample,
  showVariant,
  startAgain,
  type Task,
  task,
  updateWork,
  work,
} from './task';

/** Leaves a low window's room to the editor. */
const isFolded = signal(false);

function Heading({ sheet, exercise }: Task) {
  const { source, exercises, title } = sheet;
  const place = exercises.length > 1 && `${exercises.indexOf(exercise) + 1} of ${exercises.length}`;
  const address = addressOf(sheet, exercise);
  return (
    <div class="row task-heading">
      <div class="grow">
        <p class="muted">
          {[KIND_TITLES[exercise.kind], place, source === 'trial' ? 'your trial' : place && title]
            .filter(Boolean)
            .join(' · ')}
        </p>
        <h2>{exercise.title}</h2>
      </div>
      {!narrow.value && (
        <IconButton
          shape={isFolded.value ? ChevronDown : ChevronUp}
          label={isFolded.value ? 'Show the prompt' : 'Hide the prompt'}
          onClick={() => {
            isFolded.value = !isFolded.value;
          }}
        />
      )}
      {source === 'course' && (
        <IconButton
          shape={QrCode}
          label="Short link and QR code"
          onClick={() => showPanel({ name: 'short-link', title: exercise.title, address })}
        />
      )}
      {place && (
        <IconButton
          shape={List}
          label="All exercises"
          onClick={() =>
            showPanel(source === 'course' ? { name: source } : { name: 'sheet', sheet })
          }
        />
      )}
    </div>
  );
}

function CheckAction({ check, current }: { check: Check; current: Task }) {
  const { kind, passed, variant, detail } = check;
  const isRefuted = passed === false && !detail?.startsWith('UNDETERMINED');
  const hasRun = kind === 'rejects' ? passed : kind === 'proved' && isRefuted;
  const hasSpec = passed !== null && variant !== undefined && variant !== current.variant;
  if (!hasRun && !hasSpec) return null;
  return (
    <button type="button" class="link" onClick={() => playCheck(check)}>
      {hasRun && <Icon shape={Play} size={14} />}
      {hasRun ? 'Play' : 'Open'}
    </button>
  );
}

function LiveChecklist(current: Task) {
  // The last one stays until the next arrives, so that the card does not jump with each key.
  const latest = useRef(checklist.value);
  latest.current = checklist.value ?? latest.current;
  const graded = latest.current;
  if (typeof graded === 'string') {
    return (
      <p role="alert">
        This exercise cannot be checked. <Prose text={graded} />
      </p>
    );
  }
  if (current.isByHand && current.exercise.kind === 'predict') return null;
  if (!graded) return <p class="muted">Checking…</p>;
  return (
    <Checklist
      checks={graded.checks}
      isStale={!checklist.value}
      action={(check) => <CheckAction check={check} current={current} />}
    />
  );
}

function Standing({ sheet, exercise: { kind, par } }: Task) {
  const solved = work.value?.solved;
  const graded = checklist.value;
  const steps = (solved?.trace?.length ?? 1) - 1;
  const length = kind === 'break' && par !== undefined ? ` in ${plural(steps, 'step')}` : '';
  const isEarlier = typeof graded === 'object' && !graded.passed;
  return (
    <p class="row standing" role="status">
      {solved && <Outcome passed />}
      {solved && (
        <span>
          <strong>Solved{length}.</strong>{' '}
          {length && (steps <= (par ?? 0) ? 'No run is shorter. ' : 'There is a shorter run. ')}
          {isEarlier && 'The answer that passed is the one that counts.'}
        </span>
      )}
      {!solved && sheet.source === 'trial' && (
        <span class="muted">Solve it once, private checks too, and it can be given out.</span>
      )}
    </p>
  );
}

function Onward({ sheet, exercise }: Task) {
  const { solved, answer } = work.value ?? {};
  const emphasis = solved || answer?.verdict ? 'primary' : undefined;
  const next = sheet.exercises[sheet.exercises.indexOf(exercise) + 1];
  const { recipe } = sheet;
  if (sheet.source === 'trial') {
    const leave = () => {
      pick(exercise.id);
      showPanel({ name: 'teach' });
    };
    return (
      <button type="button" class={emphasis} onClick={leave}>
        {solved ? 'Give it out' : 'Your exercises'}
      </button>
    );
  }
  return (
    <>
      <button
        type="button"
        class={next || recipe ? undefined : emphasis}
        onClick={() => showPanel({ name: 'hand-in', sheet })}
      >
        <Icon shape={Send} size={14} />
        Hand in
      </button>
      {(next || recipe) && (
        <button
          type="button"
          class={emphasis}
          onClick={() => (next ? goToTask(sheet, next) : recipe && goTo(newPractice(recipe)))}
        >
          {next ? 'Next' : 'More tasks'}
          <Icon shape={ArrowRight} size={14} />
        </button>
      )}
    </>
  );
}

function StudentCard(current: Task) {
  const { exercise, variant, isByHand, sheet } = current;
  const { hints = 0, answer, solved } = work.value ?? {};
  const earlier = exercise.private?.earlier?.text ?? exercise.private?.earlier?.invariant;
  const isMissedTrial = sheet.source === 'trial' && answer?.verdict && !solved;
  const canRestart = (exercise.kind === 'fix' && answer) || isMissedTrial;
  const newest = (element: HTMLElement | null) => element?.scrollIntoView({ block: 'nearest' });
  const asked = useRef(false);
  return (
    <>
      <Heading {...current} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="task-text" tabIndex={0} hidden={isFolded.value && !narrow.value}>
        <Markdown text={exercise.prompt} />
        <ol aria-label="Hints" aria-live="polite">
          {exercise.hints.slice(0, hints).map((hint, position) => (
            <li
              key={position}
              class="hint"
              ref={(element) => {
                if (asked.current && position === hints - 1) newest(element);
                if (element && position === hints - 1) asked.current = false;
              }}
            >
              <Icon shape={Lightbulb} />
              <Markdown text={hint} />
            </li>
          ))}
        </ol>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div class="task-answer" tabIndex={0}>
        <AnswerFields {...current} />
        {variant !== undefined && (
          <p>
            On show is the variant “{variantsOf(exercise)[variant]?.name}”.{' '}
            <button type="button" class="link" onClick={() => showVariant(undefined)}>
              Back to the exercise’s spec
            </button>
          </p>
        )}
        <LiveChecklist {...current} />
        {earlier && !solved && (
          <details class="markdown">
            <summary>Your solution from before the edit, which does not pass</summary>
            <pre>{earlier}</pre>
          </details>
        )}
      </div>
      <Standing {...current} />
      <div class="row wrap task-actions">
        {hints < exercise.hints.length && (
          <button
            type="button"
            onClick={() => {
              asked.current = true;
              isFolded.value = false;
              updateWork({ hints: hints + 1 });
            }}
          >
            <Icon shape={Lightbulb} size={14} />
            Hint {hints + 1} of {exercise.hints.length}
          </button>
        )}
        {isByHand && solved && exercise.kind === 'break' && (
          <button type="button" onClick={revealCounterexample}>
            Show the checker’s run
          </button>
        )}
        {canRestart && (
          <button
            type="button"
            class="quiet"
            onClick={() => (isMissedTrial || confirm('Discard your edits?')) && startAgain()}
          >
            Start again
          </button>
        )}
        <span class="grow" />
        <Onward {...current} />
      </div>
    </>
  );
}

function ReviewCard({ name, exercise, grade, answer }: Review) {
  const claim = answer.invariant ?? answer.verdict;
  return (
    <>
      <div class="row task-heading">
        <div class="grow">
          <p class="muted">{name}</p>
          <h2>{exercise.title}</h2>
        </div>
        <button type="button" onClick={() => showPanel({ name: 'mark' })}>
          <Icon shape={ArrowLeft} size={14} />
          Back to the marks
        </button>
      </div>
      <div class="task-answer task-actions">
        {claim && <code>{claim}</code>}
        {grade.checks[0]?.passed === false && <p>There is no answer.</p>}
        <Checklist checks={grade.checks} />
      </div>
    </>
  );
}

export function TaskCard() {
  const current = task.value;
  return (
    <section class="task" aria-label="Task" tabIndex={-1} data-pane>
      {current && <StudentCard key={current.visit} {...current} />}
      {review.value && <ReviewCard {...review.value} />}
    </section>
  );
}
