// A plan says what is drawn as what. It has no positions, and belongs to no one state.

import type { Diagnostic, ItfValue, ValuePath } from '../../wasm/results';

export interface Machine {
  states: string[];
  edges: { from: number; to: number; actions: string[] }[];
}

export type Form =
  | { kind: 'text' | 'lamp' | 'number' | 'chips' | 'table' | 'bars' | 'heat' | 'board' }
  | { kind: 'machine'; machine: Machine }
  | { kind: 'list'; discipline: 'queue' | 'stack' | 'array'; pointers: ValuePath[] }
  /** One cell for each member of the actor domain. */
  | { kind: 'cells' }
  /** On a card, these show what concerns its member; on the shelf, what concerns nobody. */
  | { kind: 'token' | 'badge' }
  | { kind: 'held'; noun: string; things: ItfValue[]; holderAt: number }
  /** Zones that share `universe` pass their chips to one another. */
  | { kind: 'zone'; universe: ItfValue[]; peers: ValuePath[] }
  | { kind: 'bus' | 'inbox' | 'lanes'; pool: Pool };

/** How some values are drawn. The same field of every card shares one look, and so one size. */
export type Look = Form & {
  paths: ValuePath[];
  /** Why it was chosen, as a sentence. */
  reason: string;
};

export interface Field {
  label: string;
  path: ValuePath;
  look: Look;
  /** Folded away unless the property reads it, because it repeats another field. */
  redundant?: boolean;
}

/** Someone who takes steps: a member of the actor domain, or a lone role such as a coordinator. */
export interface Party {
  index: number;
  name: string;
  /** One to three characters that stand for it wherever its colour does. */
  initial: string;
  member: ItfValue | undefined;
  /** The parts of the state that are its own. */
  owns: ValuePath[];
  /** It has a card if it has fields. */
  fields: Field[];
}

/** A variable that holds messages. */
export interface Pool {
  path: ValuePath;
  /** What the keys of the maps around the messages mean, outermost first. */
  levels: ('from' | 'to' | 'pair' | 'other')[];
  ordered: boolean;
  fromField: string | undefined;
  toField: string | undefined;
  /** Whether a message's payload or field of this name is a member of the actor domain. */
  memberFields: Set<string>;
}

export interface Group {
  title: string;
  fields: Field[];
}

export type Arrangement = 'ring' | 'row' | 'grid';

export interface Plan {
  parties: Party[];
  /** What belongs to no card. */
  shelf: Group[];
  pools: Pool[];
  arrangement: Arrangement | undefined;
  /** The arguments and picks that name who acts. */
  actorNames: Set<string>;
  /** The role that takes each action, for actions that only ever change one role's card. */
  roleOfAction: Map<string, number>;
  /** For the gap after each member of a ring: the thing that rests there while it is free. */
  between: Field[];
  derived: Set<string>;
  hidden: Set<string>;
  warnings: Diagnostic[];
}

export function allFields({ parties, shelf }: Plan): Field[] {
  return [...parties, ...shelf].flatMap(({ fields }) => fields);
}
