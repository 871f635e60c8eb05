// Conditions that are true of all values. The two evaluators share their builtins, so comparing
// them says nothing of those; a law that is refuted does.

import { BOOL, INT, listOf, mapOf, setOf } from './types.ts';

// Each group has the types of $a, $b and $c, given a key's and an item's.
const GROUPS = [
  {
    types: () => [INT, INT, INT],
    laws: [
      '$b == 0 or ($a / $b) * $b + $a % $b == $a',
      '$b == 0 or ($a * $c) % $b * ($a * $c) >= 0 and ($a * $c % $b) ^ 2 < $b * $b',
      '$b == 0 or ($a * $b) / $b == $a',
      '($a + $b) - $b == $a and $a - $b == -($b - $a)',
      '$a * ($b + $c) == $a * $b + $a * $c',
      '($a + $b) ^ 2 == $a * $a + 2 * $a * $b + $b * $b',
      '($a < $b) == ($b - $a > 0) and ($a <= $b) != ($a > $b) and ($a >= $b) != ($a < $b)',
      '$a.to($b).size() == (if ($a > $b) 0 else $b - $a + 1)',
      '$a.in($b.to($c)) == ($b <= $a and $a <= $c)',
      '$a.to($a + 2) == Set($a + 2, $a, $a + 1)',
      'range($a - 1, $a + 2) == [$a - 1, $a, $a + 1]',
      '($a - 1).to($a + 1).mapBy(k => k + $b).get($a) == $a + $b',
    ],
  },
  {
    types: (key) => [setOf(key), setOf(key), key],
    laws: [
      '$a.union($b).size() + $a.intersect($b).size() == $a.size() + $b.size()',
      '$a.exclude($b) == $a.filter(k => not($b.contains(k)))',
      '$a.union($b) == Set($b, $a).flatten()',
      '$a.subseteq($b) == $a.forall(k => k.in($b))',
      '$a.in($b.powerset()) == ($a.exclude($b) == Set())',
      '$a.powerset().size() == 2 ^ $a.size()',
      '$a.map(k => k) == $a and $a.map(k => [k]).size() == $a.size()',
      '$c.in($a) == $a.exists(k => k == $c)',
      '($a == $b) == ($a.forall(k => k.in($b)) and $b.forall(k => k.in($a)))',
      '$a.exclude(Set($c)).union(Set($c)).contains($c) and not($c.in($a.union(Set($c)).exclude(Set($c))))',
      'tuples($a, Bool).filter(p => p._2).map(p => p._1) == $a',
    ],
  },
  {
    types: (key, item) => [mapOf(key, item), key, item],
    laws: [
      '$a.put($b, $c).get($b) == $c',
      '$a.put($b, $c).keys() == $a.keys().union(Set($b))',
      '$a.put($b, $c).without($b) == $a.without($b)',
      '$a.keys().map(k => (k, $a.get(k))).setToMap() == $a',
      '$a.keys().forall(k => $a.set(k, $c) == $a.setBy(k, _ => $c))',
    ],
  },
  {
    types: (key) => [listOf(key), listOf(key), key],
    laws: [
      '$a.concat($b).slice($a.length(), $a.length() + $b.length()) == $b',
      '$b.foldl($a, (l, k) => l.append(k)) == $a.foldr($b, (k, l) => [k].concat(l))',
      '$a.indices().forall(i => $a.replaceAt(i, $c)[i] == $c) and $a.indices().size() == $a.length()',
      '$a == [] or [$a.head()].concat($a.tail()) == $a',
      '$a.select(k => k == $c).length() == $a.indices().filter(i => $a[i] == $c).size()',
    ],
  },
  {
    types: (key) => [key, key, BOOL],
    laws: [
      '($a == $b) == (Set($a, $b).size() == 1)',
      '(Set($a, $b) == Set($b, $a)) or ($c and not($c))',
    ],
  },
];

/** `e` must take no risks. */
export function randomLaw(e) {
  const { dice } = e;
  const someType = () => e.known(() => true).type;
  const { types, laws } = dice.pick([GROUPS[0], GROUPS[1], ...GROUPS]);
  // The official evaluator rounds the bounds of a `range` to floating point.
  let text = dice.pick(laws.filter((law) => !(e.portable && law.includes('range('))));
  let bindings = '';
  for (const [i, type] of types(someType(), someType()).entries()) {
    const name = e.fresh('v');
    bindings += `val ${name}: ${type.text} = ${e.of(type, dice.below(3))}; `;
    text = text.replaceAll(`$${'abc'[i]}`, name);
  }
  return `{ ${bindings}${text} }`;
}
