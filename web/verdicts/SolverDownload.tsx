import { computed } from '@preact/signals';
import { running, solving } from '../model/checking';
import { downloaded } from '../solver/solver';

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
