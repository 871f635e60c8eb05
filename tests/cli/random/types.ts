// The types of random specs. A type is its Quint text, with its structure beside it.

export const INT = { kind: 'int', text: 'int' };
export const BOOL = { kind: 'bool', text: 'bool' };
export const STR = { kind: 'str', text: 'str' };
export const MESSAGE = { kind: 'message', text: 'Message' };

export const setOf = (item) => ({ kind: 'set', item, text: `Set[${item.text}]` });
export const listOf = (item) => ({ kind: 'list', item, text: `List[${item.text}]` });
export const optionOf = (item) => ({ kind: 'option', item, text: `Option[${item.text}]` });
export const mapOf = (key, item) => ({
  kind: 'map',
  key,
  item,
  text: `(${key.text} -> ${item.text})`,
});
export const pairOf = (a, b) => ({ kind: 'pair', a, b, text: `(${a.text}, ${b.text})` });
export const recordOf = (a, b) => ({
  kind: 'record',
  a,
  b,
  text: `{ b: ${b.text}, a: ${a.text} }`,
});

export function randomType(dice, depth) {
  if (depth === 0) return dice.pick([INT, INT, INT, BOOL, STR, MESSAGE]);
  const inner = () => randomType(dice, dice.below(depth));
  return dice.pick([
    () => randomType(dice, 0),
    () => setOf(inner()),
    () => setOf(randomType(dice, 0)),
    () => listOf(inner()),
    () => optionOf(inner()),
    () => mapOf(dice.chance(0.7) ? INT : inner(), inner()),
    () => pairOf(inner(), inner()),
    () => recordOf(inner(), inner()),
  ])();
}

/** Every part of a value that can be named without a chance of failing, the value itself too. */
export function partsOf({ text, type }) {
  const names = { pair: ['_1', '_2'], record: ['a', 'b'] }[type.kind] ?? [];
  const inner = names.flatMap((name, i) =>
    partsOf({ text: `${text}.${name}`, type: i ? type.b : type.a }),
  );
  return [{ text, type }, ...inner];
}

/** The type, with most of its integers turned into strings. */
export function withStrings(dice, type) {
  const inner = (part) => withStrings(dice, part);
  if (type === INT) return dice.chance(0.8) ? STR : INT;
  const remade = {
    set: () => setOf(inner(type.item)),
    list: () => listOf(inner(type.item)),
    option: () => optionOf(inner(type.item)),
    map: () => mapOf(inner(type.key), inner(type.item)),
    pair: () => pairOf(inner(type.a), inner(type.b)),
    record: () => recordOf(inner(type.a), inner(type.b)),
  }[type.kind];
  return remade?.() ?? type;
}
