// The dialog that introduces Quint, or TLA+ to someone who has that open.

import { Prose } from '../controls/Prose';
import { Highlighted } from '../editor/Highlighted';
import type { Language } from '../languages/language';
import { supports } from '../languages/languages';
import { QUINT } from '../languages/quint';
import { tla } from '../state/tla';
import { project } from '../state/workspace';
import { Dialog } from './Dialog';
import { PRIMER } from './primer-text';

type PieceProps = Record<'title' | 'text' | 'code', string> & { language: Language };

export function PrimerPiece({ title, text, code, language }: PieceProps) {
  return (
    <section>
      <h3>{title}</h3>
      <p class="small">
        <Prose text={text} />
      </p>
      <pre>
        <Highlighted language={language} text={code} />
      </pre>
    </section>
  );
}

export function Primer() {
  if (supports(project.value, 'configuration') && tla.value) return <tla.value.Primer />;
  return (
    <Dialog title="Quint on one page" wide>
      <p>
        A spec describes a state machine: its variables, how they start, and the steps that may
        change them. The checker takes every possible step from every reachable state. The pieces
        below make one spec, inside <code>module shop {'{ … }'}</code>.
      </p>
      <div class="primer">
        {PRIMER.map((piece) => (
          <PrimerPiece key={piece.title} language={QUINT} {...piece} />
        ))}
      </div>
    </Dialog>
  );
}
