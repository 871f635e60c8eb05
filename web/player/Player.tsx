// The buttons and the slider that move through the trace.

import {
  ChevronFirst,
  ChevronLast,
  ChevronLeft,
  ChevronRight,
  Pause,
  Play,
  Repeat,
  X,
} from 'lucide';
import { Icon, IconButton } from '../controls/Icon';
import { narration } from '../state/narration';
import {
  cursor,
  index,
  lastIndex,
  loop,
  playing,
  SPEEDS,
  seek,
  setSpeed,
  stepBy,
  togglePlaying,
  trace,
} from '../state/player';
import { narrow } from '../state/preferences';
import { askingTheRoom } from '../state/screen';
import { isFailure, isHypothetical } from '../trace/trace';

/** Past this many, the dots would touch: a selection of them is drawn. */
const MAX_DOTS = 48;

function Dots() {
  const last = lastIndex.value;
  const count = Math.min(last, narrow.value ? MAX_DOTS / 4 : MAX_DOTS);
  const fails = !askingTheRoom.value && trace.value !== undefined && isFailure(trace.value);
  const start = fails ? loop.value?.start : undefined;
  return (
    <div class="scrubber-dots" aria-hidden="true">
      {start !== undefined && start < last && (
        <div class="scrubber-loop" style={{ left: `${(100 * start) / last}%` }} />
      )}
      {Array.from({ length: count + 1 }, (_, position) => {
        const at = count === 0 ? 0 : Math.round((position * last) / count);
        if (fails && at === last) {
          return (
            <span key={at} class="scrubber-cross">
              <Icon shape={start === undefined ? X : Repeat} />
            </span>
          );
        }
        return <span key={at} style={{ '--actor': narration.value?.colour(at) }} />;
      })}
    </div>
  );
}

// One element for good, so that moving the cursor does not draw the dots again.
const dots = <Dots />;

export function Player() {
  if (!trace.value) return null;
  const [at, last] = [index.value, lastIndex.value];
  return (
    <fieldset class="player" aria-label="Player">
      <div class="player-buttons">
        {!narrow.value && (
          <IconButton
            shape={ChevronFirst}
            label="First step"
            aria-disabled={at === 0}
            onClick={() => seek(0)}
          />
        )}
        <IconButton
          shape={ChevronLeft}
          label="Previous step"
          aria-disabled={at === 0}
          onClick={() => stepBy(-1)}
        />
        <button
          type="button"
          class="icon-only player-play"
          aria-label={playing.value ? 'Pause' : 'Play'}
          disabled={last === 0}
          onClick={togglePlaying}
        >
          <Icon shape={playing.value ? Pause : Play} />
        </button>
        <IconButton
          shape={ChevronRight}
          label="Next step"
          aria-disabled={at === last}
          onClick={() => stepBy(1)}
        />
        {!narrow.value && (
          <IconButton
            shape={ChevronLast}
            label="Last step"
            aria-disabled={at === last}
            onClick={() => seek(last)}
          />
        )}
      </div>
      <div class={isHypothetical(trace.value) ? 'scrubber hypothetical' : 'scrubber'}>
        {dots}
        <input
          type="range"
          aria-label="Step"
          aria-valuetext={`Step ${at} of ${last}`}
          min={0}
          max={last}
          value={at}
          onInput={({ currentTarget }) => seek(currentTarget.valueAsNumber)}
        />
      </div>
      <select
        class="player-speed"
        aria-label="Speed"
        value={cursor.value.speed}
        onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((speed) => (
          <option key={speed} value={speed}>
            {speed}×
          </option>
        ))}
      </select>
    </fieldset>
  );
}
