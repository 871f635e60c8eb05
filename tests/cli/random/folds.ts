// Random folds over integers: many that commute, and as many that just fail to.

/** `total` spells the part of the total that is updated; `other` is another part, to misuse. */
function integer(dice, total, other, depth = 2) {
  const item = dice.pick(['x', 'x % 2', '2', 'x * x', 'k']);
  if (depth === 0) return dice.chance(0.92) ? total : dice.pick([item, other]);
  const inner = () => integer(dice, total, other, depth - 1);
  return dice.pick([
    () => `(${inner()} + ${item})`,
    () => `(${item} + ${inner()})`,
    () => `(${dice.pick([`${inner()} - ${item}`, `${item} - ${inner()}`])})`,
    () => `(${inner()} * ${item})`,
    () => `larger(${inner()}, ${item})`,
    () => `(if (${total} ${dice.pick(['<', '>='])} ${item}) ${item} else ${total})`,
    () => `(if (${dice.pick(['x > 1', 'x != 3', `${other} > 2`])}) ${inner()} else ${inner()})`,
    () => `Set(1, x).fold(${inner()}, (t, y) => t ${dice.pick(['+', '+', '*'])} y)`,
    () => `(${inner()} + 12 / (${dice.pick(['x', `${total} - 3`])}))`,
    inner,
    inner,
  ])();
}

function entries(dice, map) {
  const key = dice.pick(['x', 'x % 2', '1']);
  const read = `acc.get(${dice.chance(0.8) ? key : '1'})`;
  return dice.pick([
    () => `${map}.${dice.pick(['put', 'set'])}(${key}, ${integer(dice, read, 'acc.get(0)', 1)})`,
    () => `${map}.setBy(${key}, n => ${integer(dice, 'n', 'acc.get(0)', 1)})`,
    () => `${map}.put(${key}, x)`,
  ])();
}

/** The start and the lambda of a fold, which may read the integer `k`, and `size` of its result. */
export function randomFold(dice) {
  const field = (name, other) => integer(dice, `acc.${name}`, `acc.${other}`, 1);
  const [start, body, size] = dice.pick([
    () => ['1', integer(dice, 'acc', 'acc'), 'r'],
    () => ['(0, 1)', `(${field('_1', '_2')}, ${field('_2', '_1')})`, 'r._1'],
    () => ['{ a: 0, b: 1 }', `{ b: ${field('b', 'a')}, a: ${field('a', 'b')} }`, 'r.a + r.b'],
    () => [
      '{ a: 0, b: 1 }',
      `if (x > 2) { ...acc, a: ${field('a', 'b')} } else acc.with("b", ${field('b', 'a')}).with("a", ${field('a', 'b')})`,
      'r.a',
    ],
    () => ['0.to(4).mapBy(_ => 1)', entries(dice, 'acc'), 'r.get(1)'],
    () => ['0.to(4).mapBy(_ => 1)', entries(dice, entries(dice, 'acc')), 'r.get(0) + r.get(1)'],
    () => [
      'Map(9 -> 0)',
      `acc.put(${dice.pick(['x + 1', 'x % 3', '5 + x'])}, ${dice.pick(['x', 'k'])})`,
      'r.get(9)',
    ],
    () => ['[0]', dice.pick(['acc.append(x)', 'acc.append(k)', '[x]']), 'r[r.length() - 1]'],
  ])();
  return { start, lambda: `(acc, x) => ${body}`, size };
}

export const HELPERS = 'pure def larger(a, b) = if (a > b) a else b';
