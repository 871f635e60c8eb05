// Random expressions over the integers `a`, `b`, `c` and `d`, with few literals and no guards, so
// that every operator meets operands that the symbolic engine does not know, and often has no value.

import { Dice } from './dice.ts';

export const DECLARATIONS = 'type Maybe = Just(int) | Both((int, Set[int])) | Nothing';

// In a form, `@T` is an expression of type T, and `@i` one of the integers in scope. `$1` and `$2`
// are new names. Each is in scope after its `=>`, if it is written `$1!`.
const FORMS = {
  I: [
    ...['+', '-', '*', '/', '%'].map((op) => `@I ${op} @I`),
    ...['-@I', '@I ^ c', '@i ^ 2', '2 ^ d', '@I / 2', '@I % 3', '@I / -2', 'd * 2^29', '2^30 - d'],
    ...['@S.size()', '@P.size()', '@S.chooseSome()', '@S.getOnlyElement()', '@M.get(@I)'],
    ...['@L.length()', '@L.head()', '@L[@I]', '@S.fold(@I, ($1!, $2!) => @I)'],
    ...['@S.fold(0, ($1, $2!) => $1 + @I)', '@L.foldl(@I, ($1!, $2!) => @I)'],
    ...['@L.foldr(@I, ($1!, $2!) => @I)', 'match @V { | Just($1!) => @I | _ => a }'],
    ...[
      'tuples(@S, @S).size()',
      '@S.setOfMaps(Set(@I, @I)).size()',
      'tuples(@S, @S).chooseSome()._2',
    ],
  ],
  B: [
    ...['<', '<=', '>', '>='].map((op) => `@I ${op} @I`),
    ...['I', 'S', 'L', 'M', 'P', 'V'].map((type) => `@${type} == @${type}`),
    ...['and', 'or', 'implies', 'iff'].map((op) => `@B ${op} @B`),
    ...['not(@B)', 'any { @B, @B }', 'assert(@B)', '@I.in(@S)', '@I.in(Nat)', '@S.in(@P)'],
    ...['@S.subseteq(@S)', '@P.subseteq(@P)', '@S.subseteq(@I.to(@I))', '@I.to(@I).subseteq(@S)'],
    ...['@S.exists($1! => @B)', '@S.forall($1! => @B)', '@M.in(@S.setOfMaps(@S))'],
    ...['@L.in(@S.allListsUpTo(@I))', '(@I, @I).in(tuples(@S, Nat))', '@V.in(Set(@V, @V))'],
    ...['nondet $1 = @S.oneOf(); $1 == @I', 'nondet $1 = @P.oneOf(); $1 == @S'],
    'nondet $1 = @S.setOfMaps(Set(@I, @I)).oneOf(); $1 == @M',
    'nondet $1 = @S.allListsUpTo(c).oneOf(); $1 == @L',
  ],
  S: [
    ...['union', 'intersect', 'exclude'].map((op) => `@S.${op}(@S)`),
    ...['Set(@I, @I)', 'c.to(d % 4)', '@i.to(@i + 1).exclude(@S)', 'Nat.intersect(@S)'],
    ...['@S.filter($1! => @B)', '@S.map($1! => @I)', '@P.flatten()', '@P.chooseSome()'],
    ...['@M.keys()', '@L.indices()', 'match @V { | Both($1) => $1._2 | _ => @S }'],
  ],
  L: [
    ...['[@I, @I]', '@L.append(@I)', '@L.concat(@L)', '@L.tail()', '@L.slice(@I, @I)'],
    ...['@L.replaceAt(@I, @I)', '@L.select($1! => @B)', 'range(c, d % 4)'],
    ...[
      '@S.fold([], ($1, $2) => $1.append($2))',
      '@S.allListsUpTo(1).exclude(Set([])).chooseSome()',
    ],
  ],
  M: [
    ...['Map(@I -> @I, @I -> @I)', '@M.put(@I, @I)', '@M.set(@I, @I)', '@M.setBy(@I, $1! => @I)'],
    ...['@S.mapBy($1! => @I)', '@S.map($1! => (@I, @I)).setToMap()'],
    'Set(@I, @I).setOfMaps(Set(@I, @I)).chooseSome()',
  ],
  P: ['Set(@S, @S)', 'Set(@I, @I).powerset()', '@P.exclude(@P)', '@S.map($1! => @S)'],
  V: ['Just(@I)', 'Both((@I, @S))'],
};

const LEAVES = {
  I: ['@i', '@i', '@i', '@i', '0', '1'],
  B: ['@i < @i', '@i == @i'],
  S: ['Set(@i, @i)', 'Set(@i, 1)', 'Set(@i)', '0.to(c)', 'Set()'],
  L: ['[@i]', '[@i, @i, 2]', 'range(-1, c)', '[]'],
  M: ['Map(@i -> @i, 0 -> @i)', 'Map(0 -> @i, 1 -> @i)', 'Set(@i).mapBy(_ => 1)'],
  P: ['Set(Set(@i), Set(@i, @i))', 'Set(@i).powerset()'],
  V: ['Just(@i)', 'Nothing'],
};

const generalForms = (type) => [
  `if (@B) @${type} else @${type}`,
  `Set(@${type}, @${type}).chooseSome()`,
  `{ val $1 = @${type}; if (@B) $1 else @${type} }`,
];

/** `count` expressions, of any type. */
export function randomTerms(seed, count) {
  const dice = new Dice(seed);
  let names = 0;
  function term(type, depth, outer) {
    if (type === 'i') return dice.pick(dice.chance(0.5) ? outer.slice(-2) : outer);
    const forms = dice.chance(0.2) ? generalForms(type) : FORMS[type];
    const form = dice.pick(depth <= 0 || dice.chance(0.1) ? LEAVES[type] : forms);
    const fresh = [`v${names++}`, `v${names++}`];
    const scope = [...outer];
    // A range's ends are the same name, so that it is short.
    const same = form.startsWith('@i.to') && dice.pick(outer);
    const text = form.replace(/@(\w)|\$(\d)(!?)/g, (_, inner, digit, binds) => {
      if (inner) return (inner === 'i' && same) || term(inner, depth - 1 - dice.below(2), scope);
      if (binds) scope.push(fresh[digit - 1]);
      return fresh[digit - 1];
    });
    return `(${text})`;
  }
  const types = [...Object.keys(FORMS), 'I', 'B'];
  return dice.times(count, count, () =>
    term(dice.pick(types), 2 + dice.below(2), ['c', 'd', 'a', 'b']),
  );
}
