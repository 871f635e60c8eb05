// Which widget draws each look.

import type { Field, Look } from '../plan';
import type { Story } from '../story';
import { chipsSizer, listSizer, zoneSizer } from './collections';
import { heatSizer } from './heat';
import { badgeSizer, cellsSizer, heldSizer, tokenSizer } from './holdings';
import { lanesSizer, traySizer } from './letters';
import { machineSizer } from './machine';
import { lamp, numberSizer, textSizer } from './scalars';
import { barsSizer, boardSizer, tableSizer } from './tables';
import type { Sizer } from './widget';

function measure({ look, label }: Field, story: Story, onCard: boolean): Sizer {
  switch (look.kind) {
    case 'text':
      return textSizer(look, story);
    case 'number':
      return numberSizer(look, story, onCard);
    case 'lamp':
      return () => lamp;
    case 'machine':
      return machineSizer(look, story);
    case 'chips':
      return chipsSizer(look, story);
    case 'list':
      return listSizer(look, story);
    case 'zone':
      return zoneSizer(look);
    case 'cells':
      return cellsSizer(look, story);
    case 'token':
      return tokenSizer(look, story, label, onCard);
    case 'badge':
      return badgeSizer(label);
    case 'held':
      return heldSizer(look, story, onCard);
    case 'table':
      return tableSizer(look, story);
    case 'bars':
      return barsSizer(look, story, onCard);
    case 'board':
      return boardSizer(look, story);
    case 'heat':
      return heatSizer(look, story);
    case 'lanes':
      return lanesSizer(look, story);
    case 'bus':
    case 'inbox':
      return traySizer(look, story, look.kind);
  }
}

const onCards = new WeakMap<Look, Sizer>();
const onShelves = new WeakMap<Look, Sizer>();

/** Measuring reads the whole trace, so it is done once for a look, which belongs to one story. */
export function sizerOf(field: Field, story: Story, onCard: boolean): Sizer {
  const known = onCard ? onCards : onShelves;
  const sizer = known.get(field.look) ?? measure(field, story, onCard);
  known.set(field.look, sizer);
  return sizer;
}
