// Says where the options check something other than the spec itself asks for.

import { plural } from '../../wasm/shared/format';
import { report } from '../state/checking';
import { tickInvariants } from '../state/choosing';
import { embedded, presenting } from '../state/screen';

const MAX_NAMED = 8;

function Unchecked({ names }: { names: string[] }) {
  const others = names.length - MAX_NAMED;
  return (
    <span class="departures small muted" data-unchecked>
      Not checked: <code>{names.slice(0, MAX_NAMED).join(', ')}</code>
      {others > 0 && ` and ${plural(others, 'other')}`}.{' '}
      {!embedded.value && !presenting.value && (
        <button type="button" class="link" onClick={() => tickInvariants(names, true)}>
          Check {names.length === 1 ? 'it' : 'them'} too
        </button>
      )}
    </span>
  );
}

/** A verdict is only as good as the machine and the properties that it is about. */
export function Departures() {
  const { result, basis } = report.value ?? {};
  if (!result?.ok || !basis) return null;
  const { departures } = basis;
  // A name that several instances supply stands for all of them.
  const unchecked = basis.unchecked.filter((name) => !Object.hasOwn(result.invariants, name));
  return (
    <>
      {departures.length > 0 && (
        <span class="departures small muted">
          Checked with <code>{departures.join(', ')}</code>, as the options ask.
        </span>
      )}
      {unchecked.length > 0 && <Unchecked names={unchecked} />}
    </>
  );
}
