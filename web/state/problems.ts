// The errors and warnings of the present text.

import { computed } from '@preact/signals';
import type { Diagnostic } from '../../wasm/results';
import { report } from './checking';
import { traceIsCurrent } from './offering';
import { planned } from './picture';

export const errors = computed((): Diagnostic[] => {
  const result = report.value?.result;
  return result && !result.ok ? result.errors : [];
});

/** The engine's warnings, then those about drawing hints. */
export const warnings = computed((): Diagnostic[] => [
  ...(report.value?.result.warning_details ?? []),
  ...((traceIsCurrent.value && planned.value?.warnings) || []),
]);
