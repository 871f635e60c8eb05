// The exact state as a tree, with what the last step changed. It is the Stage's text equivalent.

import './tree.css';
import { useSignal } from '@preact/signals';
import { ChevronDown, ChevronRight } from 'lucide';
import { useMemo } from 'preact/hooks';
import type { ItfValue, ValuePath } from '../../wasm/results';
import { formatValue, plural, shortNames, type ValueFormat } from '../../wasm/shared/format';
import { type Decoded, decode, partsOf, sameValue } from '../../wasm/shared/itf';
import { Icon } from '../controls/Icon';
import { witnessPaths } from '../trace/reasons';
import { type Pair, pairParts, pairVariables } from '../values/diff';
import { isWithin, pathKey, samePath } from '../values/paths';
import type { Pointer, TraceViewProps } from '../views';

/** A longer value is opened into its parts rather than shown on one line. */
const LINE_LENGTH = 56;
const MAX_TEXT = 5000;
const PAGE_ROWS = 50;

/** Among more parts than this, the unchanged ones are folded away. */
const FOLD_FROM = 8;

interface Marks {
  format: ValueFormat;
  pointer: Pointer;
  witnesses: ValuePath[];
  onlyChanges: boolean;
}

const isChanged = ({ before, after }: Pair) => !sameValue(before, after);

function summarise(value: ItfValue, { nouns }: ValueFormat): string {
  const decoded = decode(value);
  if (decoded.kind === 'variant') return decoded.tag;
  if (decoded.kind === 'record' || decoded.kind === 'tuple') return '';
  return `${nouns?.[decoded.kind] ?? decoded.kind} of ${partsOf(value).length}`;
}

function labelOf({ path }: Pair, parent: Decoded['kind'], format: ValueFormat): string {
  const key = path.at(-1) ?? '';
  if (parent === 'set' || parent === 'variant') return '';
  if (parent === 'tuple') return `_${Number(formatValue(key)) + 1}`;
  if (parent === 'list') return String(Number(formatValue(key)) + format.firstIndex);
  return formatValue(key, { plain: parent === 'record', format, limit: 80 });
}

function Value(props: { pair: Pair; isOpen: boolean; limit: number; format: ValueFormat }) {
  const { pair, isOpen, ...style } = props;
  const { before, after } = pair;
  const text = (value: ItfValue) =>
    isOpen ? summarise(value, style.format) : formatValue(value, style);
  if (after === undefined) return before !== undefined && <del>− {text(before)}</del>;
  if (before === undefined) return <ins>+ {text(after)}</ins>;
  if (isOpen) return <span class="muted">{text(after)}</span>;
  if (!isChanged(pair)) return <span>{text(after)}</span>;
  return (
    <span>
      <del>{text(before)}</del> → <ins>{text(after)}</ins>
    </span>
  );
}

function Branch({ pair, label, marks }: { pair: Pair; label: string; marks: Marks }) {
  const { path, before, after } = pair;
  const { format, pointer, witnesses } = marks;
  const toggled = useSignal<boolean>();
  const value = after ?? before ?? '';
  const parts = useMemo(() => pairParts(pair), [before, after]);
  const { kind } = decode(value);
  const isLong = formatValue(value, { format, limit: LINE_LENGTH + 2 }).length > LINE_LENGTH;
  const limit = parts.length > 0 ? 2 * LINE_LENGTH : MAX_TEXT;
  const isEdited = before !== undefined && after !== undefined && isChanged(pair);
  const holdsWitness = witnesses.some(
    (inner) => inner.length > path.length && isWithin(inner, path),
  );
  const opensItself = isEdited || holdsWitness || (isLong && (path.length < 3 || isChanged(pair)));
  const isOpen = parts.length > 0 && (toggled.value ?? opensItself);
  const isWitness =
    witnesses.some((witness) => samePath(witness, path)) || (holdsWitness && !isOpen);
  const isPointedAt = [pointer.hovered, pointer.selected].some(
    (pointed) => pointed && (isOpen ? samePath(pointed, path) : isWithin(pointed, path)),
  );
  return (
    <li>
      <div
        class="tree-row"
        data-witness={isWitness || undefined}
        data-pointed={isPointedAt || undefined}
      >
        {parts.length > 0 && (
          <button
            type="button"
            class="tree-toggle quiet"
            aria-expanded={isOpen}
            aria-label={`Parts of ${label || 'this value'}`}
            onClick={() => {
              toggled.value = !isOpen;
            }}
          >
            <Icon shape={isOpen ? ChevronDown : ChevronRight} size={14} />
          </button>
        )}
        <button
          type="button"
          class="tree-value quiet mono"
          title="Go to the step that last wrote this"
          onClick={() => pointer.onSelect(path)}
          onPointerEnter={() => pointer.onHover(path)}
          onPointerLeave={() => pointer.onHover(undefined)}
        >
          {label && <span class="tree-label">{label}</span>}
          <Value pair={pair} isOpen={isOpen} limit={limit} format={format} />
          {isOpen && !label && !summarise(value, format) && <span class="muted">{kind}</span>}
          {isWitness && <span class="visually-hidden">, which decides the failure</span>}
        </button>
      </div>
      {isOpen && (
        <Branches pairs={parts} label={(part) => labelOf(part, kind, format)} marks={marks} />
      )}
    </li>
  );
}

interface BranchesProps {
  pairs: Pair[];
  label(pair: Pair): string;
  marks: Marks;
  isTop?: boolean;
}

function Branches({ pairs, label, marks, isTop = false }: BranchesProps) {
  const limit = useSignal(PAGE_ROWS);
  const unfolded = useSignal(false);
  const matters = (pair: Pair) =>
    isChanged(pair) || marks.witnesses.some((witness) => isWithin(witness, pair.path));
  const folds = marks.onlyChanges || (!isTop && pairs.length > FOLD_FROM && pairs.some(matters));
  const wanted = folds && !unfolded.value ? pairs.filter(matters) : pairs;
  const [folded, unlisted] = [pairs.length - wanted.length, wanted.length - limit.value];
  return (
    <ul class="tree-branches">
      {wanted.slice(0, limit.value).map((pair) => (
        <Branch
          key={pathKey(pair.path) + (pair.after === undefined)}
          pair={pair}
          label={label(pair)}
          marks={marks}
        />
      ))}
      {(unlisted > 0 || folded > 0) && (
        <li class="tree-row">
          <button
            type="button"
            class="link"
            onClick={() => {
              if (unlisted > 0) limit.value *= 4;
              else unfolded.value = true;
            }}
          >
            {unlisted > 0 ? plural(unlisted, 'more row') : `${folded} unchanged`}
          </button>
        </li>
      )}
    </ul>
  );
}

export function StateView(props: TraceViewProps) {
  const { subject, format, steps, cursor, violation, pointer, moves } = props;
  const filter = useSignal('');
  const onlyChanges = useSignal(false);
  const { state: here = {}, alias } = steps[cursor.index] ?? {};
  const [before, after] = moves.previewed
    ? [here, moves.previewed.state]
    : [steps[cursor.index - 1]?.state ?? here, here];
  const isAtFailure = cursor.index === steps.length - 1 && !moves.previewed;
  const witnesses = useMemo(() => witnessPaths(violation?.why), [violation]);
  const nameOf = shortNames(subject.variables);
  const pairs = pairVariables(before, after).filter(({ path: [name] }) =>
    nameOf(name).toLowerCase().includes(filter.value.trim().toLowerCase()),
  );
  return (
    <div class="tree">
      <div class="row tree-tools">
        <input
          type="search"
          aria-label="Filter the variables"
          placeholder="Filter variables"
          value={filter.value}
          onInput={({ currentTarget }) => {
            filter.value = currentTarget.value;
          }}
        />
        <label class="check">
          <input
            type="checkbox"
            checked={onlyChanges.value}
            onChange={({ currentTarget }) => {
              onlyChanges.value = currentTarget.checked;
            }}
          />
          Only changes
        </label>
        {moves.previewed && <span class="muted small">Preview of the move</span>}
      </div>
      <Branches
        key={onlyChanges.value}
        isTop
        pairs={pairs}
        label={({ path: [name] }) => nameOf(name)}
        marks={{
          format,
          pointer,
          witnesses: isAtFailure ? witnesses : [],
          onlyChanges: onlyChanges.value,
        }}
      />
      {alias && !moves.previewed && (
        <p class="small">
          <span class="muted">As the ALIAS shows it: </span>
          <code>{formatValue(alias, { format, limit: MAX_TEXT })}</code>
        </p>
      )}
      {pairs.length === 0 && <p class="muted small">No variables.</p>}
    </div>
  );
}
