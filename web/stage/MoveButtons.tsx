// A card's enabled moves, in the strip under it. Those that do not fit open in a list.

import { useState } from 'preact/hooks';
import type { Step } from '../../wasm/results';
import { formatCall, type ValueFormat } from '../../wasm/shared/format';
import type { Moves } from '../views';
import { captionOf, colourOf } from './captions';
import { SMALL_TEXT, textWidth } from './geometry';
import { bindingsOf } from './infer/evidence';
import type { Placed } from './layout';
import { keyOf, show } from './values';

interface Props {
  card: Placed;
  scale: number;
  own: Step[];
  moves: Moves;
  format: ValueFormat;
}

const BUTTON_PADDING = 18;
const MORE_BUTTON = 34;

/** The action's name, with only as many of its arguments as it takes to tell it from its peers. */
function nameOf(move: Step, peers: Step[], format: ValueFormat): string {
  const name = (move.label ?? '').replace(/^.*::/, '');
  const alike = peers.filter(({ label }) => label === move.label).map(bindingsOf);
  const differing = bindingsOf(move).filter(([key, value]) =>
    alike.some(
      (bindings) => keyOf(bindings.find(([other]) => other === key)?.[1]) !== keyOf(value),
    ),
  );
  const values = [...new Set(differing.map(([, value]) => show(value, 12, format)))];
  return values.length > 0 ? `${name}(${values.join(', ')})` : name;
}

export function MoveButtons({ card, scale, own, moves, format }: Props) {
  const [isOpen, setOpen] = useState(false);
  // Buttons grow with the picture on a projector, but never shrink below a size that can be hit.
  const zoom = Math.max(scale / 1.2, 1);
  const width = card.width * scale + 8;
  const names = own.map((move) => nameOf(move, own, format));
  let used = 0;
  const fitting = names.filter((name, index) => {
    used += (textWidth(name, SMALL_TEXT + 1) + BUTTON_PADDING) * zoom;
    return index === 0 || used <= width - (index < names.length - 1 ? MORE_BUTTON * zoom : 0);
  }).length;
  const style = {
    left: `${card.x * scale}px`,
    top: `${(card.y + card.height) * scale + 4}px`,
    width: `${width}px`,
    fontSize: `${(SMALL_TEXT + 1) * zoom}px`,
    '--actor': colourOf(card.party?.index ?? 0),
  };
  const preview = (move?: Step) => () => moves.onPreview(move);
  return (
    <div class="stage-moves" style={style} data-open={isOpen || undefined}>
      {own.slice(0, isOpen ? undefined : fitting).map((move, index) => (
        <button
          key={`${index} ${formatCall(move)}`}
          type="button"
          title={captionOf(move, format)}
          aria-label={`${card.title}: ${names[index]}`}
          onPointerEnter={preview(move)}
          onPointerLeave={preview()}
          onFocus={preview(move)}
          onBlur={preview()}
          onClick={() => moves.onTake(move)}
        >
          <span>{names[index]}</span>
        </button>
      ))}
      {fitting < own.length && (
        <button
          type="button"
          class="stage-more-moves"
          aria-expanded={isOpen}
          aria-label={`${isOpen ? 'Fewer' : `+${own.length - fitting} more`} moves of ${card.title}`}
          onClick={() => setOpen(!isOpen)}
        >
          {isOpen ? '−' : `+${own.length - fitting}`}
        </button>
      )}
    </div>
  );
}
