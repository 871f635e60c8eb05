// What `Print` and `PrintT` wrote during the check.

import { truncate } from '../../wasm/shared/format';
import { report } from '../state/checking';

/** Laying out more than this would stall the page. */
const MAX_CHARACTERS = 50_000;

export function Printed() {
  const printed = report.value?.printed;
  if (!printed) return null;
  return (
    <details class="remark small">
      <summary>What the spec printed</summary>
      <pre class="printed">{truncate(printed, MAX_CHARACTERS)}</pre>
    </details>
  );
}
