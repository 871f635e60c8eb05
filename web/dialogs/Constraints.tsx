// The constraints that the solver was given.

import { Download } from 'lucide';
import { plural } from '../../wasm/shared/format';
import { stemOf } from '../../wasm/shared/project';
import { Icon } from '../controls/Icon';
import { download } from '../platform/files';
import { report } from '../state/checking';
import { Dialog } from './Dialog';

/** Laying out more than this would stall the page. */
const MAX_SHOWN_CHARACTERS = 200_000;

/** The engine's comments give each question in words, and the solver's answer to it. */
const COMMENT = /^(;.*\n)/m;

export function Constraints() {
  const { constraints = '', revision } = report.value ?? {};
  const shown = constraints.slice(0, MAX_SHOWN_CHARACTERS);
  const unshown = constraints.length - shown.length;
  const name = `${stemOf(revision?.project.entry ?? 'spec')}.smt2`;
  return (
    <Dialog title="Constraints" wide>
      <div class="row wrap">
        <p class="grow small constraints-lead">
          What the check asked Z3, in SMT-LIB. Each question looks for something that goes wrong:{' '}
          <code>sat</code> means that there is such a case, and <code>unsat</code> that there is
          none.
        </p>
        <button type="button" onClick={() => download(name, constraints)}>
          <Icon shape={Download} />
          Download
        </button>
      </div>
      <pre class="constraints">
        {shown
          .split(COMMENT)
          .map((part, position) =>
            position % 2 === 1 ? <strong key={position}>{part}</strong> : part,
          )}
      </pre>
      {unshown > 0 && (
        <p class="small muted">The download has {plural(unshown, 'more character')}.</p>
      )}
    </Dialog>
  );
}
