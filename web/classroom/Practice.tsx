// Generated tasks: for practice, and as a lab in which each student has their own.

import { type Signal, useSignal } from '@preact/signals';
import { LinkField } from '../dialogs/LinkField';
import { goTo } from '../state/opening';
import { QrCode } from './Delivery';
import { markingKey } from './marking';
import { NameField } from './NameField';
import { showPanel } from './panels';
import {
  DEFAULT_RECIPE,
  DIFFICULTIES,
  LANGUAGES,
  type Recipe,
  recipeAddress,
  SHAPES,
  tidyName,
} from './recipe';
import { studentName } from './storage';

const SEEDS = 1_000_000;

export function newPractice(recipe: Recipe): string {
  return recipeAddress('practice', String(Math.floor(Math.random() * SEEDS)), recipe);
}

const CHOICES = [
  ['n', 'Tasks', [1, 3, 5, 10, 20]],
  ['difficulty', 'Difficulty', DIFFICULTIES],
  ['shape', 'Shape', ['', ...SHAPES]],
  ['language', 'Language', LANGUAGES],
] as const;

const WORDS: Record<string, string> = { '': 'a mix', quint: 'Quint', json: 'JSON' };

function RecipeFields({ recipe }: { recipe: Signal<Recipe> }) {
  return (
    <div class="row wrap">
      {CHOICES.map(([key, label, values]) => (
        <label key={key} class="field">
          {label}
          <select
            value={recipe.value[key]}
            onChange={({ currentTarget }) => {
              recipe.value = { ...recipe.value, [key]: values[currentTarget.selectedIndex] };
            }}
          >
            {values.map((value) => (
              <option key={value} value={value}>
                {WORDS[value] ?? String(value).replaceAll('_', ' ')}
              </option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

export function Practice() {
  const recipe = useSignal(DEFAULT_RECIPE);
  return (
    <section>
      <h3>Predict the verdict, as often as you like</h3>
      <p class="small">
        Each task is a newly generated spec, which may or may not have a bug. A verdict can be
        guessed and a run cannot, so REFUTED counts only with a run that shows it.
      </p>
      <RecipeFields recipe={recipe} />
      <div class="row">
        <button type="button" class="primary" onClick={() => goTo(newPractice(recipe.value))}>
          Start
        </button>
      </div>
    </section>
  );
}

export function LabMaker() {
  const recipe = useSignal(DEFAULT_RECIPE);
  const typed = useSignal('');
  const lab = tidyName(typed.value);
  const address = recipeAddress('lab', lab, recipe.value);
  return (
    <section>
      <h3>Tasks of their own for each student</h3>
      <p class="small">
        One link gives each student other <em>Predict it</em> tasks, generated from the lab’s name
        and theirs. Marking generates them again from the same link, so keep it.
      </p>
      <label class="field">
        Name of the lab
        <input
          type="text"
          maxLength={60}
          placeholder="Week 3"
          value={typed.value}
          onInput={({ currentTarget }) => {
            typed.value = currentTarget.value;
          }}
        />
      </label>
      <RecipeFields recipe={recipe} />
      {lab && (
        <>
          <LinkField label="Link to the lab" fragment={address} />
          <div class="row">
            <button
              type="button"
              onClick={() => {
                markingKey.value = { lab, recipe: recipe.value };
                showPanel({ name: 'mark' });
              }}
            >
              Mark this lab
            </button>
          </div>
          <QrCode fragment={address} />
        </>
      )}
    </section>
  );
}

export function Enrolment({ lab, recipe }: { lab: string; recipe: Recipe }) {
  const typed = useSignal(studentName());
  const student = tidyName(typed.value);
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        goTo(`${recipeAddress('lab', lab, recipe)}&${new URLSearchParams({ student })}`);
      }}
    >
      <p>
        Your tasks are generated from your name, and marked under it. Spell it the same each time.
      </p>
      <NameField typed={typed} />
      <div class="row">
        <button type="submit" class="primary" disabled={!student}>
          Start
        </button>
      </div>
    </form>
  );
}
