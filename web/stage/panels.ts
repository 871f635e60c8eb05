// Panels: the cards and the boxes of the shelf, each a column of rows, with no position yet.

import type { ValuePath } from '../../wasm/results';
import { truncate } from '../../wasm/shared/format';
import { overlaps, pathKey } from '../values/paths';
import { type Box, type Size, textWidth } from './geometry';
import type { Field, Group, Look, Party } from './plan';
import type { PlannedTrace } from './planned-trace';
import { largest } from './values';
import { sizerOf } from './widgets/sizers';
import { ROW, type Room, tracedValues, type Widget } from './widgets/widget';

export const PADDING = 10;
export const LABEL_TEXT = 12;
export const HEADER = 32;
const FOLD = 20;
const LABEL = 18;
const MAX_LABEL = 28;
const MAX_CARD_ROWS = 6;
const MAX_SHELF_FIELDS = 10;

export interface Row {
  field: Field;
  widget: Widget;
  label: string;
  /** Relative to the panel: the whole row, and the part of it that the widget draws in. */
  box: Box;
  body: Box;
}

export interface Panel extends Size {
  key: string;
  title: string;
  party: Party | undefined;
  rows: Row[];
  /** How many fields are folded away under it. */
  folded: number;
  /** It has no box around it. */
  isBare?: boolean;
}

export interface Emphasis {
  /** What the failing property reads. */
  witnesses: ValuePath[];
  unfolded: boolean;
}

/** Machines lead a card and mail ends it, where arrows can reach it from outside. */
const ORDER: Partial<Record<Look['kind'], number>> = {
  machine: -1,
  token: 1,
  badge: 1,
  held: 2,
  inbox: 3,
};

const changing = new WeakMap<Look, boolean>();

function changes(look: Look, planned: PlannedTrace): boolean {
  const result =
    changing.get(look) ??
    look.paths.some((path) => tracedValues({ paths: [path] }, planned).length > 1);
  changing.set(look, result);
  return result;
}

/** Keeps what the property reads, then what changes in this trace. */
function keep(
  fields: Field[],
  most: number,
  planned: PlannedTrace,
  { witnesses, unfolded }: Emphasis,
) {
  if (unfolded) return fields;
  const isRead = ({ look }: Field) =>
    look.paths.some((path) => witnesses.some((witness) => overlaps(path, witness)));
  const rank = (field: Field) =>
    (isRead(field) ? 4 : 0) +
    (changes(field.look, planned) ? 2 : 0) +
    (field.look.kind in ORDER ? 1 : 0);
  const wanted = fields.filter((field) => !field.redundant || isRead(field));
  // Folding one row away would save no room.
  const count = wanted.length === most + 1 ? most + 1 : most;
  const kept = new Set(wanted.toSorted((a, b) => rank(b) - rank(a)).slice(0, count));
  return fields.filter((field) => kept.has(field));
}

type Sized = { field: Field; widget: Widget };

function stack(base: Pick<Panel, 'key' | 'title' | 'party' | 'folded'>, sized: Sized[]): Panel {
  const labelOf = ({ field }: Sized) => truncate(field.label, MAX_LABEL);
  const needs = (entry: Sized) => {
    const { width, placement } = entry.widget;
    const label =
      placement === 'bare' || labelOf(entry) === base.title
        ? 0
        : textWidth(labelOf(entry), LABEL_TEXT);
    return placement === 'beside' ? label + 10 + width : Math.max(label, width);
  };
  const heading = textWidth(base.title) + (base.party ? 28 : 0);
  const width = largest(sized.map(needs), Math.max(heading, base.party ? 84 : 56));
  let y = base.party ? HEADER + 6 : base.title ? HEADER - 2 : PADDING - 2;
  const rows = sized.map((entry): Row => {
    const { field, widget } = entry;
    const label = labelOf(entry);
    const isNamedAbove = widget.placement === 'under' && label !== base.title;
    const top = isNamedAbove ? LABEL + 2 : 0;
    const box = { x: PADDING, y, width, height: top + Math.max(widget.height, ROW) };
    const inset = widget.placement === 'beside' ? width - widget.width : 0;
    const body = { x: PADDING + inset, y: y + top, width: width - inset, height: widget.height };
    y += box.height + (widget.placement === 'beside' ? 3 : 6);
    const isNamed = isNamedAbove || (widget.placement === 'beside' && label !== base.title);
    return { field, widget, label: isNamed ? label : '', box, body };
  });
  const end = largest(
    rows.map(({ box }) => box.y + box.height),
    y - 6,
  );
  const height = end + PADDING - 1 + (base.folded > 0 ? FOLD : 0);
  return { ...base, rows, width: width + 2 * PADDING, height };
}

function size(fields: Field[], planned: PlannedTrace, room: Room, onCard: boolean): Sized[] {
  const inner = { ...room, width: room.width - 2 * PADDING };
  // One diagram is enough for a card; its other machines are pills.
  const lead = fields.find(({ look }) => look.kind === 'machine');
  return fields.flatMap((field) => {
    const isLesser = onCard && field.look.kind === 'machine' && field !== lead;
    const widget = sizerOf(field, planned, onCard)(isLesser ? { ...inner, compact: true } : inner);
    return widget ? [{ field, widget }] : [];
  });
}

export function cardsOf(planned: PlannedTrace, room: Room, emphasis: Emphasis): Panel[] {
  return planned.plan.parties
    .filter(({ fields }) => fields.length > 0)
    .map((party) => {
      const fields = keep(party.fields, MAX_CARD_ROWS, planned, emphasis).toSorted(
        (a, b) => (ORDER[a.look.kind] ?? 0) - (ORDER[b.look.kind] ?? 0),
      );
      const folded = party.fields.length - fields.length;
      const base = {
        key: `card ${party.index}`,
        title: truncate(party.name, MAX_LABEL),
        party,
        folded,
      };
      return stack(base, size(fields, planned, room, true));
    });
}

/** Small values share one box under their group's name; each larger drawing has its own. */
function boxesOf({ title, fields }: Group, planned: PlannedTrace, room: Room): Panel[] {
  const sized = size(fields, planned, room, false);
  const isSmall = ({ widget, field }: Sized) =>
    widget.placement === 'beside' && field.look.kind !== 'list';
  const small = sized.filter(isSmall);
  const base = { party: undefined, folded: 0 };
  const isLanes = ({ field }: Sized) => field.look.kind === 'lanes';
  const laneWidth = largest(sized.filter(isLanes).map(({ widget }) => widget.width));
  const own = sized
    .filter((entry) => !isSmall(entry))
    .map(({ field, widget }) => {
      const name = title
        ? `${title}${field.path.length === 1 ? '::' : '.'}${field.label}`
        : field.label;
      const label = field.look.kind === 'held' ? `not in ${name}` : name;
      const width = isLanes({ field, widget }) ? laneWidth : widget.width;
      const entry = {
        field: { ...field, label },
        widget: { ...widget, width, placement: 'under' as const },
      };
      return stack({ ...base, key: `box ${pathKey(field.path)}`, title: '' }, [entry]);
    });
  const heading = truncate(title, MAX_LABEL);
  return small.length > 0
    ? [stack({ ...base, key: `shelf ${title}`, title: heading }, small), ...own]
    : own;
}

/** With `inRing`, things that rest in the ring's gaps are left off the shelf. */
export function shelfOf(
  planned: PlannedTrace,
  room: Room,
  emphasis: Emphasis,
  inRing = false,
): Panel[] {
  const { shelf, between, parties } = planned.plan;
  const isInGaps = ({ path }: Field) => inRing && path === between[0]?.path;
  const all = shelf.flatMap(({ fields }) => fields).filter((field) => !isInGaps(field));
  const hasCards = parties.some(({ fields }) => fields.length > 0);
  const kept = keep(all, MAX_SHELF_FIELDS * (hasCards ? 1 : 2), planned, emphasis);
  const boxes = shelf.flatMap(({ title, fields }) =>
    boxesOf({ title, fields: fields.filter((field) => kept.includes(field)) }, planned, room),
  );
  // Mail comes first, next to the cards, so that its arrows cross nothing else.
  const isMail = ({ rows }: Panel) => hasCards && rows[0]?.field.look.kind === 'bus';
  const panels = [...boxes.filter(isMail), ...boxes.filter((box) => !isMail(box))];
  const folded = all.length - kept.length;
  const rest = {
    key: 'folded',
    title: '',
    party: undefined,
    rows: [],
    width: 76,
    height: 28,
    folded,
  };
  return folded > 0 ? [...panels, rest] : panels;
}

/** The things that rest between the cards of a ring. */
export function gapsOf(planned: PlannedTrace): Panel[] {
  return size(planned.plan.between, planned, { width: 200, compact: false }, false).map(
    ({ field, widget }, index) => {
      const box = { x: 0, y: 0, width: widget.width, height: widget.height };
      const rows = [{ field, widget, label: '', box, body: box }];
      return {
        ...box,
        key: `gap ${index}`,
        title: '',
        party: undefined,
        rows,
        folded: 0,
        isBare: true,
      };
    },
  );
}
