// The main module's constants, with the values that the user has given them.

import { computed } from '@preact/signals';
import { constantOverride, withConstant } from '../../wasm/shared/options';
import { mainModule } from './checking';
import { project, setOptions } from './workspace';

export interface Constant {
  name: string;
  type: string;
  /** The source text that the spec gives it. */
  given: string | null;
  /** The text that it is checked with. */
  value: string | null;
}

export const constants = computed((): Constant[] =>
  (mainModule.value?.constants ?? []).map(({ name, type, value }) => ({
    name,
    type,
    given: value,
    value: constantOverride(project.value.options, name) ?? value,
  })),
);

/** The constants that are plain numbers, which can be stepped up and down. */
export const counts = computed(() =>
  constants.value.filter(({ value }) => /^-?\d{1,9}$/.test(value ?? '')),
);

export function setConstant({ name, given }: Constant, expression: string): void {
  setOptions(withConstant(project.value.options, name, expression === given ? '' : expression));
}

export function stepConstant(constant: Constant, distance: number): void {
  setConstant(constant, String(Number(constant.value) + distance));
}
