// Choosing what is checked.

import { batch, computed } from '@preact/signals';
import type { Options } from '../../wasm/shared/options';
import { asideNotice, exchange, type Parted, part, partForOtherModule } from '../project/choices';
import { completeOptions } from '../project/selection';
import { mainModule, outline } from './checking';
import { notify } from './notices';
import { changeOptions, choices, project, setOptions } from './workspace';

/** The options with all that the page fills in, by the last text that validated. */
export const chosenOptions = computed(() =>
  completeOptions(project.value, outline.value, choices.value.unticked),
);

export const chosenInvariants = computed(
  () => chosenOptions.value.invariant ?? mainModule.value?.config?.invariants ?? [],
);

export function tickInvariants(names: string[], isTicked: boolean): void {
  const without = (list: string[] = []) => list.filter((name) => !names.includes(name));
  const [invariant, unticked] = [chosenInvariants.value, choices.value.unticked].map(without);
  (isTicked ? invariant : unticked)?.push(...names);
  batch(() => {
    choices.value = { ...choices.value, unticked };
    changeOptions({ invariant });
  });
}

export function resetOptions(): void {
  batch(() => {
    choices.value = {};
    setOptions({});
  });
}

function switchOptions(parted: Parted, from: string, to: string, changes: Options): void {
  const next = exchange(parted, choices.value, from, to);
  batch(() => {
    choices.value = next.choices;
    setOptions({ ...next.options, ...changes });
  });
}

export function switchModule(main: string): void {
  const { entry, options } = project.value;
  const [from, to] = [mainModule.value, outline.value?.modules.find(({ name }) => name === main)];
  if (!from || !to) {
    changeOptions({ main });
    return;
  }
  const parted = partForOtherModule(options, from, to);
  switchOptions(parted, `module ${from.name} of ${entry}`, `module ${main} of ${entry}`, { main });
  const notice = asideNotice(parted, from.name);
  if (notice) notify(notice);
}

/** The explicit engine has no use for a hypothesis, nor the symbolic one for symmetry. */
const UNUSED_BY: Record<string, string> = { explicit: 'inductive-invariant', symbolic: 'symmetry' };

export function switchEngine(engine: string): void {
  const { entry, options } = project.value;
  const parted = part(options, (flag) => flag !== UNUSED_BY[engine]);
  const keyOf = (name = 'auto') => `not ${name} for ${entry}`;
  switchOptions(parted, keyOf(engine), keyOf(options.engine), {
    engine: engine === 'auto' ? undefined : engine,
  });
}
