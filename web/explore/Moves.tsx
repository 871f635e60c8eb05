// The moves that are enabled or blocked in the state at the cursor.

import './explore.css';
import { useComputed, useSignal } from '@preact/signals';
import { Dices, Undo2 } from 'lucide';
import { useRef } from 'preact/hooks';
import type { BlockedMove, Failure, Step } from '../../wasm/results';
import { type Call, formatCall, plural } from '../../wasm/shared/format';
import { sameValue, valueKey } from '../../wasm/shared/itf';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { placeOf } from '../project/text';
import {
  canUndo,
  enabledMoves,
  groupedByAction,
  initialStates,
  isNextInTrace,
  moves,
  preview,
  startFrom,
  take,
  takeRandomMove,
  undo,
} from '../state/exploring';
import { index, nameOf, playing, steps, trace, valueFormat } from '../state/player';
import { sample } from '../state/sample';
import { askingTheRoom } from '../state/screen';
import { concealment } from '../state/workspace';
import { distancesToViolation } from '../trace/graph';
import { diffStates, formatChange } from '../values/diff';
import { PlaceLink } from '../verdicts/Problems';
import { Searches } from './Searches';

/** A longer list gets a search box, and shows only its first matches. */
const MAX_LISTED = 30;
const SEARCH_FROM = 12;

const callOf = (move: Call) => formatCall(move, valueFormat.value);

function effectOf(move: Step): string {
  const before = steps.value?.[index.value]?.state ?? {};
  const changes = diffStates(before, move.state);
  const shown = changes
    .slice(0, 4)
    .map((change) => formatChange(change, move.state, nameOf.value, valueFormat.value));
  return shown.join(', ') || 'nothing changes';
}

interface MoveProps {
  move: Step;
  /** All the enabled moves, of which this is one. */
  among: Step[];
  hint?: string;
}

export function MoveButton({ move, among, hint }: MoveProps) {
  const position = among.indexOf(move);
  const isLive = enabledMoves.value.includes(move);
  const call = callOf(move);
  const hasTwin = among.some((other) => other !== move && callOf(other) === call);
  const isNext = !askingTheRoom.value && isNextInTrace(move);
  return (
    <button
      type="button"
      class="move"
      title={effectOf(move)}
      aria-disabled={!isLive}
      onClick={() => isLive && take(move)}
      onPointerEnter={() => preview(move)}
      onPointerLeave={() => preview(undefined)}
      onFocus={() => preview(move)}
      onBlur={() => preview(undefined)}
    >
      <span class="move-key mono" aria-hidden="true">
        {position < 9 ? position + 1 : ''}
      </span>
      <span class="grow">
        <code>{call}</code>
        {hasTwin && <code class="move-effect">{effectOf(move)}</code>}
      </span>
      {(hint || isNext) && <span class="muted">{hint ?? 'as in this run'}</span>}
    </button>
  );
}

function Blocked({ blocked, open }: { blocked: BlockedMove[]; open: boolean }) {
  if (blocked.length === 0) return null;
  return (
    <details class="blocked" open={open}>
      <summary>{plural(blocked.length, 'disabled move')}</summary>
      <ul aria-label="Disabled moves">
        {blocked.slice(0, MAX_LISTED).map((move, position) => (
          <li key={position}>
            <code>{callOf(move)}</code> <PlaceLink place={move.why.reason.place} />
            <p class="muted">
              needs <code>{move.why.reason.text}</code>
            </p>
            <p class="muted">
              <Prose text={move.why.sentence} />
            </p>
          </li>
        ))}
        {blocked.length > MAX_LISTED && (
          <li class="muted">and {blocked.length - MAX_LISTED} more</li>
        )}
      </ul>
    </details>
  );
}

function OtherStarts() {
  const here = steps.value?.[0]?.state;
  const all = initialStates.value?.ok ? initialStates.value.enabled : [];
  const others = all.filter(({ state }) => !sameValue(state, here));
  if (others.length === 0) return null;
  return (
    <details>
      <summary>{plural(others.length, 'other initial state')}</summary>
      {others.slice(0, MAX_LISTED).map((initial, position) => (
        <button key={position} type="button" class="move" onClick={() => startFrom(initial)}>
          <code class="grow">{effectOf(initial)}</code>
        </button>
      ))}
      {others.length > MAX_LISTED && <p class="muted">and {others.length - MAX_LISTED} more</p>}
    </details>
  );
}

function hintFor(distance: number | undefined): string {
  if (distance === undefined) return 'safe from here';
  return distance === 0 ? 'fails' : `${plural(distance, 'step')} from failing`;
}

function Unlisted({ failure: { errors, error } }: { failure: Failure }) {
  const [problem] = errors;
  return (
    <p class="muted">
      The moves cannot be listed: <Prose text={problem?.message ?? error} />{' '}
      <PlaceLink place={problem && placeOf(problem)} />
    </p>
  );
}

function MoveList({ distances }: { distances: Map<string, number> | undefined }) {
  const query = useSignal('');
  // The last list stays until the next arrives, so that the panel neither blinks nor drops the focus.
  const latest = useRef(moves.value);
  if (moves.value || playing.value) latest.current = moves.value;
  const result = latest.current;
  if (!result) return <p class="muted">{playing.value ? 'Pause to choose a move.' : '\u00a0'}</p>;
  if (!result.ok) return <Unlisted failure={result} />;
  const isSearchable = result.enabled.length + result.blocked.length > SEARCH_FROM;
  const words = isSearchable ? query.value.toLowerCase().split(/\s+/) : [];
  const matches = (move: Step | BlockedMove) =>
    words.every((word) => callOf(move).toLowerCase().includes(word));
  const enabled = groupedByAction(result.enabled);
  const found = enabled.filter(matches);
  return (
    <>
      {isSearchable && (
        <input
          type="search"
          aria-label="Search the moves"
          placeholder={`Search ${plural(result.enabled.length, 'move')}`}
          value={query.value}
          onInput={({ currentTarget }) => {
            query.value = currentTarget.value;
          }}
        />
      )}
      {result.enabled.length === 0 && !result.truncated && (
        <p>No action is enabled in this state.</p>
      )}
      <ul class="move-list" aria-label="Enabled moves">
        {found.slice(0, MAX_LISTED).map((move, position) => (
          <li key={position}>
            <MoveButton
              move={move}
              among={enabled}
              hint={distances && hintFor(distances.get(valueKey(move.state)))}
            />
          </li>
        ))}
      </ul>
      {found.length > MAX_LISTED && <p class="muted">and {found.length - MAX_LISTED} more</p>}
      {result.truncated && <p class="muted">There are too many moves to list them all.</p>}
      <Blocked
        blocked={result.blocked.filter(matches)}
        open={result.enabled.length === 0 && !trace.value?.violation}
      />
    </>
  );
}

export function Moves() {
  const wantsHints = useSignal(false);
  const canHint = useComputed(
    () =>
      !concealment.value &&
      sample.value?.complete &&
      sample.value.nodes.some(({ violates }) => violates.length > 0),
  ).value;
  const distances = useComputed(() =>
    wantsHints.value && sample.value ? distancesToViolation(sample.value) : undefined,
  ).value;
  return (
    <div class="panel">
      <div class="row wrap panel-tools">
        <button type="button" class="link" aria-disabled={!canUndo.value} onClick={undo}>
          <Icon shape={Undo2} size={14} />
          Undo
        </button>
        <button
          type="button"
          class="link"
          aria-disabled={enabledMoves.value.length === 0}
          onClick={takeRandomMove}
        >
          <Icon shape={Dices} size={14} />
          Random
        </button>
        {canHint && (
          <label class="check" title="Show how far each move is from a failure">
            <input
              type="checkbox"
              checked={wantsHints.value}
              onChange={({ currentTarget }) => {
                wantsHints.value = currentTarget.checked;
              }}
            />
            Hints
          </label>
        )}
      </div>
      <MoveList distances={canHint ? distances : undefined} />
      <OtherStarts />
      {!concealment.value && <Searches />}
    </div>
  );
}
