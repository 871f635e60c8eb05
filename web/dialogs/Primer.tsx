// The dialog that introduces Quint.

import { Prose } from '../controls/Prose';
import { Highlighted } from '../editor/Highlighted';
import { QUINT } from '../languages/quint';
import { Dialog } from './Dialog';
import { PRIMER } from './primer-text';

export function Primer() {
  return (
    <Dialog title="Quint on one page" wide>
      <p>
        A spec describes a state machine: its variables, how they start, and the steps that may
        change them. The checker takes every possible step from every reachable state. The pieces
        below make one spec, inside <code>module shop {'{ … }'}</code>.
      </p>
      <div class="primer">
        {PRIMER.map(({ title, text, code }) => (
          <section key={title}>
            <h3>{title}</h3>
            <p class="small">
              <Prose text={text} />
            </p>
            <pre>
              <Highlighted language={QUINT} text={code} />
            </pre>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
