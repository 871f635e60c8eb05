// Which widget draws each look.

import type { Field, Look } from '../plan';
import type { PlannedTrace } from '../planned-trace';
import { chipsSizer, listSizer, zoneSizer } from './collections';
import { heatSizer } from './heat';
import { badgeSizer, cellsSizer, heldSizer, tokenSizer } from './holdings';
import { machineSizer } from './machine';
import { lanesSizer, traySizer } from './messages';
import { lamp, numberSizer, textSizer } from './scalars';
import { barsSizer, boardSizer, tableSizer } from './tables';
import type { Sizer } from './widget';

function measure({ look, label }: Field, planned: PlannedTrace, onCard: boolean): Sizer {
  switch (look.kind) {
    case 'text':
      return textSizer(look, planned);
    case 'number':
      return numberSizer(look, planned, onCard);
    case 'lamp':
      return () => lamp;
    case 'machine':
      return machineSizer(look, planned);
    case 'chips':
      return chipsSizer(look, planned);
    case 'list':
      return listSizer(look, planned);
    case 'zone':
      return zoneSizer(look);
    case 'cells':
      return cellsSizer(look, planned);
    case 'token':
      return tokenSizer(look, planned, label, onCard);
    case 'badge':
      return badgeSizer(label);
    case 'held':
      return heldSizer(look, planned, onCard);
    case 'table':
      return tableSizer(look, planned);
    case 'bars':
      return barsSizer(look, planned, onCard);
    case 'board':
      return boardSizer(look, planned);
    case 'heat':
      return heatSizer(look, planned);
    case 'lanes':
      return lanesSizer(look, planned);
    case 'bus':
    case 'inbox':
      return traySizer(look, planned, look.kind);
  }
}

const onCards = new WeakMap<Look, Sizer>();
const onShelves = new WeakMap<Look, Sizer>();

/** Measuring reads the whole trace, so it is done once for a look, which belongs to one trace. */
export function sizerOf(field: Field, planned: PlannedTrace, onCard: boolean): Sizer {
  const known = onCard ? onCards : onShelves;
  const sizer = known.get(field.look) ?? measure(field, planned, onCard);
  known.set(field.look, sizer);
  return sizer;
}
