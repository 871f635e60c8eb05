// Types for an untyped model's variables, from the values that they are seen to have. A mixture
// that fits no type is `opaque`, and so is drawn as text.

import type { ItfValue, Subject, Type } from '../../../wasm/results';
import { type Decoded, decode } from '../../../wasm/shared/itf';
import { functionEntries } from '../reshaped';
import { distinct, itemsOf, keyOf } from '../values';
import type { Evidence } from './evidence';
import { groupBy } from './roles';
import { PROCESS } from './slots';

const MAX_TUPLE = 4;
const OPAQUE: Type = { kind: 'opaque' };

type Entry = [ItfValue, ItfValue];

/** A set that the spec ranges over: the processes, a constant, or what an argument or pick takes. */
interface Family {
  name: string;
  members: ItfValue[];
  keys: Set<string>;
  isConstant: boolean;
}

const isAtom = ({ kind }: Decoded) => ['int', 'str', 'variant'].includes(kind);

function familyOf(name: string, values: ItfValue[], isConstant: boolean): Family {
  const members = distinct(values);
  return { name, members, keys: new Set(members.map(keyOf)), isConstant };
}

function familiesOf({ constants }: Subject, evidence: Evidence): Family[] {
  const pc = evidence.states[0]?.pc;
  const processes = (pc !== undefined && functionEntries(decode(pc))) || [];
  const bound = groupBy(
    evidence.transitions.flatMap(({ bindings }) => bindings),
    ([name]) => name,
  );
  return [
    familyOf(
      PROCESS,
      processes.map(([key]) => key),
      true,
    ),
    ...Object.entries(constants)
      .filter(([, value]) => decode(value).kind === 'set')
      .map(([name, value]) => familyOf(name, itemsOf(value), true)),
    ...[...bound].map(([name, uses]) =>
      familyOf(
        name,
        uses.map(([, value]) => value),
        false,
      ),
    ),
  ].filter(({ members }) => members.length > 0 && members.map(decode).every(isAtom));
}

/** A mixture of numbers, strings and model values counts as strings. */
function atomType(atoms: ItfValue[]): Type {
  const all = atoms.map(decode);
  if (all.every(({ kind }) => kind === 'int')) return { kind: 'int' };
  const tags = all.flatMap((atom) => (atom.kind === 'variant' ? [atom.tag] : []));
  if (tags.length < all.length) return { kind: 'str' };
  return {
    kind: 'sum',
    fields: tags.map((name) => ({ name, type: { kind: 'tuple', items: [] } })),
  };
}

class Typer {
  readonly #families: Family[];

  constructor(families: Family[]) {
    this.#families = families;
  }

  /** `isPlace`: whether the values are at a fixed place in the state, and not inside a collection. */
  typeOf(seen: ItfValue[], isPlace: boolean): Type {
    const values = distinct(seen);
    const all = values.map(decode);
    if (all.length === 0) return OPAQUE;
    if (all.every(({ kind }) => kind === 'bool')) return { kind: 'bool' };
    if (all.every(isAtom)) return this.#atoms(values, false);
    if (all.every(({ kind }) => kind === 'set')) {
      return { kind: 'set', element: this.typeOf(values.flatMap(itemsOf), false) };
    }
    const functions = all.map(functionEntries);
    return functions.every((entries) => entries !== undefined)
      ? this.#functions(all, functions, isPlace)
      : OPAQUE;
  }

  /** Members of a family take its name, even beside one outsider, such as a value for "nobody". */
  #atoms(atoms: ItfValue[], areKeys: boolean): Type {
    const own = atomType(atoms);
    const family = this.#families.find(({ keys, isConstant }) => {
      const members = atoms.filter((atom) => keys.has(keyOf(atom))).length;
      return isConstant && members > 0 && members >= atoms.length - (areKeys ? 0 : 1);
    });
    // Integers are members by accident, unless they key a function.
    if (!family || (own.kind === 'int' && !areKeys)) {
      const isMixed = new Set(atoms.map((atom) => decode(atom).kind)).size > 1;
      return isMixed && !areKeys ? OPAQUE : own;
    }
    const type = atomType(family.members);
    return type.kind === 'int' && own.kind !== 'int' ? OPAQUE : { ...type, alias: family.name };
  }

  #isRangedOver(keys: ItfValue[]): boolean {
    return this.#families.some((family) => {
      const shared = keys.filter((key) => family.keys.has(keyOf(key))).length;
      if (family.name === PROCESS && shared === keys.length) return true;
      const isAll = shared === keys.length && shared === family.keys.size;
      if (family.isConstant) return isAll;
      return shared > 1 && (shared === family.keys.size || shared === keys.length);
    });
  }

  #functions(all: Decoded[], functions: Entry[][], isPlace: boolean): Type {
    const entries = functions.flat(1);
    const keys = distinct(entries.map(([key]) => key));
    const parts = entries.map(([, part]) => part);
    const isFixed = keys.length > 0 && functions.every(({ length }) => length === keys.length);
    const isKeyed = isPlace && keys.length > 0 && this.#isRangedOver(keys);
    const columns = () =>
      keys.map((key) => ({
        name: String(key),
        type: this.typeOf(
          entries.flatMap(([other, part]) => (keyOf(other) === keyOf(key) ? [part] : [])),
          isPlace && typeof key === 'string',
        ),
      }));
    if (all.every(({ kind }) => kind === 'list')) {
      const holdsCollections = parts.every(
        (part) => typeof part !== 'boolean' && !isAtom(decode(part)),
      );
      if (!isPlace || !isFixed || !(isKeyed || holdsCollections)) {
        const element = this.typeOf(parts, false);
        const isTuple = isFixed && keys.length <= MAX_TUPLE && (!isPlace || element === OPAQUE);
        return isTuple
          ? { kind: 'tuple', items: columns().map(({ type }) => type) }
          : { kind: 'list', element };
      }
    } else if (keys.every((key) => typeof key === 'string') && !isKeyed) {
      // The empty function is written as a sequence, and no record starts out empty.
      if (!isPlace || all.every(({ kind }) => kind === 'record')) {
        return { kind: 'record', fields: columns() };
      }
    }
    const key = keys.map(decode).every(isAtom) ? this.#atoms(keys, true) : this.typeOf(keys, false);
    return { kind: 'map', key, value: this.typeOf(parts, isPlace) };
  }
}

export function observedTypes(subject: Subject, evidence: Evidence): Map<string, Type> {
  const typer = new Typer(familiesOf(subject, evidence));
  return new Map(
    subject.variables.map(({ name }) => [name, typer.typeOf(evidence.seen([[name]]), true)]),
  );
}
