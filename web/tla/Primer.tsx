// The dialog that introduces TLA+.

import { Dialog } from '../dialogs/Dialog';
import { PrimerPiece } from '../dialogs/Primer';
import { TLA, TLA_CONFIG } from '../languages/tla';
import { CONFIG_PIECE, MODULE_PIECES } from './samples';

export function Primer() {
  return (
    <Dialog title="TLA+ on one page" wide>
      <p>
        A spec describes a state machine by formulas: one for its first states, and one for its
        steps. The pieces below make one module, between <code>---- MODULE Shop ----</code> and{' '}
        <code>====</code>. A PlusCal algorithm in a comment is checked as it stands, with no need to
        translate it.
      </p>
      <div class="primer">
        {MODULE_PIECES.map((piece) => (
          <PrimerPiece key={piece.title} language={TLA} {...piece} />
        ))}
        <PrimerPiece language={TLA_CONFIG} {...CONFIG_PIECE} />
      </div>
    </Dialog>
  );
}
