// Choosing a look for values, from their type and from how they behave.

import type { ItfValue, Type, ValuePath } from '../../../wasm/results';
import type { DrawKind } from '../hints';
import type { Form, Look, Machine } from '../plan';
import { distinct, entriesOf, itemsOf, keyOf, numberOf, tagOf, without } from '../values';
import { type ActorDomain, isBoard } from './actor-domain';
import type { Evidence, Transition } from './evidence';

export interface Subject {
  label: string;
  type: Type;
  /** One path, or the same field of every card. */
  paths: ValuePath[];
  hint: DrawKind | undefined;
}

const MAX_STATES = 7;
const MAX_HINTED_STATES = 16;
const MAX_TABLE_KEYS = 24;
const MAX_CELLS = 8;
const CONTROL_NAME = /(^pc\d*|state|status|step|stage|phase|mode|role|line|loc|location)s?$/i;

function machineOf(paths: ValuePath[], evidence: Evidence): Machine {
  const states = [...new Set(evidence.seen(paths).map(tagOf))];
  const edges = new Map<string, Machine['edges'][number]>();
  if (states.length > MAX_HINTED_STATES) return { states, edges: [] };
  for (const { before, after, transition } of evidence.changes(paths)) {
    const [from, to] = [states.indexOf(tagOf(before)), states.indexOf(tagOf(after))];
    if (from === to) continue;
    const edge = edges.get(`${from} ${to}`) ?? { from, to, actions: [] };
    if (!edge.actions.includes(transition.action)) edge.actions.push(transition.action);
    edges.set(`${from} ${to}`, edge);
  }
  return { states, edges: [...edges.values()] };
}

/** Data such as a chosen value also takes few values, but a diagram of them would say nothing. */
function isControl({ type, label }: Subject, { states, edges }: Machine, evidence: Evidence) {
  if (states.length < 2 || states.length > MAX_STATES || edges.length === 0) return false;
  if (edges.length > 2 * states.length) return false;
  if (type.kind === 'sum') {
    const carriesNothing = type.fields.every((variant) => variant.type.kind === 'tuple');
    return states.length > 2 || carriesNothing || CONTROL_NAME.test(label);
  }
  if (!states.every((state) => /^[a-z][\w-]{0,19}$/i.test(state))) return false;
  if (CONTROL_NAME.test(label)) return true;
  const isPassed = ({ bindings }: Transition) =>
    bindings.some(([, value]) => typeof value === 'string' && states.includes(value));
  const isSparse = edges.length <= states.length + 1;
  return states.length > 2 && isSparse && !evidence.transitions.some(isPassed);
}

function disciplineOf(paths: ValuePath[], evidence: Evidence): 'queue' | 'stack' | 'array' {
  let [heads, tails] = [0, 0];
  for (const change of evidence.changes(paths)) {
    const [before, after] = [itemsOf(change.before), itemsOf(change.after)];
    if (after.length !== before.length - 1) continue;
    if (keyOf(before.slice(1)) === keyOf(after)) heads++;
    if (keyOf(before.slice(0, -1)) === keyOf(after)) tails++;
  }
  if (heads + tails === 0) return 'array';
  return heads >= tails ? 'queue' : 'stack';
}

/** Whether the sets hold members of the domain, at the place in each item that `pick` gives. */
export function holdsMembers(
  domain: ActorDomain,
  type: Type,
  paths: ValuePath[],
  evidence: Evidence,
  pick: (item: ItfValue) => ItfValue | undefined = (item) => item,
): boolean {
  const values = distinct(evidence.seen(paths).flatMap(itemsOf).map(pick));
  return domain.includes(type, values, () =>
    evidence
      .changes(paths)
      .flatMap(({ before, after, transition }) =>
        distinct(without(itemsOf(after), itemsOf(before)).map(pick)).map(
          (value): [ItfValue, Transition] => [value, transition],
        ),
      ),
  );
}

const LIST_REASONS = {
  queue: 'A list that loses its head is a queue.',
  stack: 'A list that loses its last item is a stack.',
  array: 'A list that never shrinks is a row of cells.',
};

function hintedForm({ hint, paths }: Subject, evidence: Evidence): Form | undefined {
  if (hint === 'queue' || hint === 'stack') return { kind: 'list', discipline: hint, pointers: [] };
  if (hint === 'text' || hint === 'table' || hint === 'bars' || hint === 'board') {
    return { kind: hint };
  }
  const machine = hint === 'machine' ? machineOf(paths, evidence) : undefined;
  return machine && machine.states.length <= MAX_HINTED_STATES
    ? { kind: 'machine', machine }
    : undefined;
}

export const HINTED = 'Its @draw hint asks for this.';

export function chooseLook(subject: Subject, evidence: Evidence, domain?: ActorDomain): Look {
  const { type, paths } = subject;
  const look = (form: Form, reason: string): Look => ({ ...form, paths, reason });
  const hinted = hintedForm(subject, evidence);
  if (hinted) return look(hinted, HINTED);
  const cells = domain && domain.members.length <= MAX_CELLS ? domain : undefined;
  switch (type.kind) {
    case 'bool':
      return look({ kind: 'lamp' }, 'A Boolean is a lamp.');
    case 'int':
      return look({ kind: 'number' }, 'An integer is a number.');
    case 'sum':
    case 'str': {
      const machine = machineOf(paths, evidence);
      if (!isControl(subject, machine, evidence)) break;
      return look({ kind: 'machine', machine }, 'It moves between a few named states.');
    }
    case 'list': {
      const discipline = disciplineOf(paths, evidence);
      return look({ kind: 'list', discipline, pointers: [] }, LIST_REASONS[discipline]);
    }
    case 'set':
      return cells && holdsMembers(cells, type.element, paths, evidence)
        ? look({ kind: 'cells' }, 'A set of processes has a cell for each.')
        : look({ kind: 'chips' }, 'A set is a row of chips.');
    case 'map':
      return look(...mapForm(type, paths, evidence, cells));
  }
  return look({ kind: 'text' }, 'No other drawing fits it, so it is text.');
}

function mapForm(
  type: Type & { kind: 'map' },
  paths: ValuePath[],
  evidence: Evidence,
  domain: ActorDomain | undefined,
): [Form, string] {
  const maps = evidence.seen(paths);
  const isScalar = ['int', 'bool', 'str', 'sum'].includes(type.value.kind);
  if (paths.every((path) => isBoard({ type, path }, evidence))) {
    return [{ kind: 'board' }, 'A dense grid of named values is a board.'];
  }
  if (isScalar && paths.length > 1 && domain?.keys(type, maps)) {
    return [{ kind: 'cells' }, 'A map from processes has a cell for each.'];
  }
  if (isScalar && type.key.kind !== 'tuple' && entriesOf(maps[0]).length > MAX_TABLE_KEYS) {
    return [{ kind: 'heat' }, 'A map with this many keys is a heat table.'];
  }
  const isAmount = ([, value]: [ItfValue, ItfValue]) => (numberOf(value) ?? -1) >= 0;
  const areAmounts = type.value.kind === 'int' && maps.every((m) => entriesOf(m).every(isAmount));
  return areAmounts && type.key.kind !== 'tuple'
    ? [{ kind: 'bars' }, 'A map of amounts is a bar chart.']
    : [{ kind: 'table' }, 'A map is a table.'];
}
