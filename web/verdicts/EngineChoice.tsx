// Says which engine ran, and why.

import type { CheckResult } from '../../wasm/results';
import { Prose } from '../controls/Prose';
import { placeOf } from '../project/text';
import { PlaceLink } from './Problems';

/** Why that engine ran, with the place in the spec that decided it. */
export function EngineReason({ result }: { result: CheckResult }) {
  const reason = result.engine_reason ?? 'the options ask for it';
  const [, file, line, column, text = reason] = /^(.+?):(\d+):(\d+): (.*)$/s.exec(reason) ?? [];
  const place = placeOf({ file, line: Number(line), column: Number(column) });
  return (
    <>
      <Prose text={place ? text.replace(/^this /, 'the spec ') : text} />.{' '}
      <PlaceLink place={place} />
    </>
  );
}

/** The explicit engine is the usual one, so only the other is remarked on. */
export function EngineChoice({ result }: { result: CheckResult }) {
  if (result.engine !== 'symbolic') return null;
  return (
    <li class="engine-choice small muted">
      Checked symbolically, because <EngineReason result={result} />
    </li>
  );
}
