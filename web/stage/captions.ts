// Steps in words and colours.

import type { ActionCall, Diagnostic, Step } from '../../wasm/results';
import type { ValueFormat } from '../../wasm/shared/format';
import { hintText } from './hints';
import type { Party } from './plan';
import { show } from './values';

const PLACEHOLDER = /\{(\w+)\}/g;
const HUES = 8;

export function colourOf(party: number): string {
  return `var(--actor-${party % HUES})`;
}

/** Undefined for an initial state, and for a step of the environment. */
export function actorAt({ frames }: { frames: { actor?: Party }[] }, index: number) {
  const actor = frames[index]?.actor;
  return actor && { name: actor.name, initial: actor.initial, colour: colourOf(actor.index) };
}

function namesIn(step: Step, call: ActionCall) {
  return new Map(Object.entries({ ...step.picks, ...call.args }));
}

function unknownName(template: string, step: Step, call: ActionCall): string | undefined {
  const known = namesIn(step, call);
  return [...template.matchAll(PLACEHOLDER)].find(([, name = '']) => !known.has(name))?.[1];
}

/** The `@say` of the action that names the step, else of any that it entered, else the call. */
export function captionOf(step: Step, format?: ValueFormat): string {
  if ('assumed' in step) return 'Some state that satisfies the hypothesis';
  if (step.label === null) return 'Initial state';
  const calls = step.calls ?? [];
  for (const call of [...calls.filter(({ name }) => name === step.label), ...calls]) {
    const template = hintText(call.doc, 'say');
    if (!template || unknownName(template, step, call)) continue;
    const values = namesIn(step, call);
    return template.replace(PLACEHOLDER, (_, name: string) => show(values.get(name), 40, format));
  }
  return callOf(step, format);
}

const MAX_ARGUMENT = 24;

/** An action that is handed whole records says more by its picks, which name who and what. */
function callOf({ label, args = {}, picks = {} }: Step, format?: ValueFormat): string {
  const values = Object.values(args).map((value) => show(value, 40, format));
  const picked = Object.entries(picks).map(
    ([name, value]) => `${name} = ${show(value, 48, format)}`,
  );
  const isWordy = values.length === 0 || values.some(({ length }) => length > MAX_ARGUMENT);
  const inside = (isWordy && picked.length > 0 ? picked : values).join(', ');
  return `${label}${inside && `(${inside})`}`;
}

export function sayWarnings(steps: Step[]): Diagnostic[] {
  const warnings = new Map<string, Diagnostic>();
  for (const step of steps) {
    for (const call of step.calls ?? []) {
      const template = hintText(call.doc, 'say');
      const name = template && unknownName(template, step, call);
      if (template !== '' && !name) continue;
      const problem = name ? `\`${name}\` is not one of its parameters or picks` : 'it is empty';
      const message = `The @say hint on \`${call.name}\` is ignored: ${problem}.`;
      warnings.set(call.name, { code: 'say-hint', message, ...call.place });
    }
  }
  return [...warnings.values()];
}
