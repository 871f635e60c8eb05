// The progress of the download of the solver.

import { computed } from '@preact/signals';
import { downloaded } from '../solver/solver';
import { running, solving } from '../state/checking';

/** Whether the present check is waiting for it. */
export const isDownloading = computed(
  () => running.value && solving.value && downloaded.value !== undefined,
);

export function SolverDownload() {
  const share = downloaded.value ?? 0;
  if (!isDownloading.value) return null;
  return (
    <label class="row solver-download">
      Downloading the solver
      <progress value={share} max={1} />
      <span aria-hidden="true">{Math.round(100 * share)}%</span>
    </label>
  );
}
