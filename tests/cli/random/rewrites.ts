// Other ways to say a wide spec. None may change its verdict, its counts or the length of a trace.

import { FORMS } from './wide-spec.ts';

const ASSIGNMENT = /^(x\d)' = (.*)$/;

/** The items between the bracket before `start` and its partner, and where that is. */
function itemsFrom(text, start) {
  const items = [];
  let depth = 0;
  for (let at = start, from = start; ; at++) {
    const character = text[at];
    if (character === '(' || character === '[' || character === '{') depth++;
    else if (character === ')' || character === ']' || character === '}') depth--;
    if (depth > 0 || (depth === 0 && character !== ',')) continue;
    items.push(text.slice(from, at).trim());
    from = at + 1;
    if (depth < 0) return { items, end: at };
  }
}

/** Changes the items of each list that starts with `opening`, inner lists first. */
function changeLists(text, opening, change) {
  const found = text.indexOf(opening);
  if (found < 0) return text;
  const start = found + opening.length;
  const { items, end } = itemsFrom(text, start);
  const changed = change(items.map((item) => changeLists(item, opening, change)));
  return text.slice(0, start) + changed.join(', ') + changeLists(text.slice(end), opening, change);
}

function shuffled(dice, items) {
  const rest = [...items];
  return items.map(() => rest.splice(dice.below(rest.length), 1)[0]);
}

const mapDeclarations = (spec, change) => ({
  ...spec,
  declarations: spec.declarations.map(change),
});

/** The machine's variables, definitions and locals get names that sort in another order. */
function renaming(spec, dice) {
  const letters = shuffled(dice, ['a', 'Z', 'q_', '_k', 'M', 'y', 'Ab']);
  const rename = (_, stem, number) => `${letters[number % letters.length]}${999 - number}${stem}`;
  return mapDeclarations(spec, (line) => line.replace(/\b([xdfvs])(\d+)\b/g, rename));
}

/** Shuffles declarations, branches, members, and the assignments between two guards. */
function reordering(spec, dice) {
  const shuffle = (items) => shuffled(dice, items);
  const shuffleAssignments = (items) => {
    const guard = items.findIndex((item) => !ASSIGNMENT.test(item));
    if (guard < 0) return shuffle(items);
    const after = shuffleAssignments(items.slice(guard + 1));
    return [...shuffle(items.slice(0, guard)), items[guard], ...after];
  };
  const reorder = (line) =>
    changeLists(
      changeLists(changeLists(line, 'any { ', shuffle), 'Set(', shuffle),
      'all { ',
      shuffleAssignments,
    );
  return { ...spec, declarations: shuffle(spec.declarations.map(reorder)) };
}

/** Each use of a definition gets its own copy: the value itself, or a local operator. */
function inlining(spec) {
  const definitions = new Map();
  const inline = (text) => {
    const use = /\bd\d+\b/.exec(text);
    if (!use) return text;
    const { head, body } = definitions.get(use[0]);
    const after = use.index + use[0].length;
    if (text[after] !== '(')
      return `${text.slice(0, use.index)}(${body})${inline(text.slice(after))}`;
    const { items, end } = itemsFrom(text, after + 1);
    const call = `{ ${head} = ${body}; local${use[0]}(${items.map(inline).join(', ')}) }`;
    return text.slice(0, use.index) + call + inline(text.slice(end + 1));
  };
  const declarations = spec.declarations.flatMap((line) => {
    const [, mode, name, signature, body] = /^([a-z ]+) (d\d+)(.*?) = (.*)$/.exec(line) ?? [];
    if (!name) return [inline(line)];
    definitions.set(name, { head: `${mode} local${name}${signature}`, body: inline(body) });
    return [];
  });
  return { ...spec, declarations };
}

/** The variables, in groups that are always assigned together. */
function variableGroups(declarations, names) {
  const patterns = Object.fromEntries(names.map((name) => [name, '']));
  for (const line of declarations) {
    changeLists(line, 'all { ', (items) => {
      const assigned = items.map((item) => ASSIGNMENT.exec(item)?.[1]);
      for (const name of names) patterns[name] += assigned.includes(name) ? '1' : '0';
      return items;
    });
  }
  const distinct = [...new Set(Object.values(patterns))];
  return distinct.map((pattern) => names.filter((name) => patterns[name] === pattern));
}

/** The state becomes one record, or a few if some action assigns only a part of it. */
function wrapping(spec) {
  const types = {};
  const rest = spec.declarations.filter((line) => {
    const [, name, type] = /^var (x\d): (.*)$/.exec(line) ?? [];
    if (name) types[name] = type;
    return !name;
  });
  const groups = variableGroups(rest, Object.keys(types));
  const recordOf = (name) => `s${groups.findIndex((group) => group.includes(name))}`;
  const fields = (names, value) => names.map((name) => `F${name}: ${value[name]}`);
  const join = (items) => {
    const values = {};
    const lastGuard = items.findLastIndex((item) => !ASSIGNMENT.test(item));
    const guards = items.flatMap((item, i) => {
      const [, name, value] = ASSIGNMENT.exec(item) ?? [];
      if (!name) return [item];
      values[name] = value;
      // An assignment that comes before a guard has its errors even if the guard is false.
      return i < lastGuard ? [`Set(${value}) != Set()`] : [];
    });
    const assignments = groups.flatMap((group, i) => {
      if (!values[group[0]]) return [];
      const changed = group.filter((name) => values[name] !== name);
      const kept = changed.length < group.length ? [`...s${i}`] : [];
      const record = `{ ${[...kept, ...fields(changed, values)].join(', ')} }`;
      return [`s${i}' = ${changed.length > 0 ? record : `s${i}`}`];
    });
    return [...guards, ...assignments];
  };
  const declarations = [
    ...groups.map((group, i) => `var s${i}: { ${fields(group, types).join(', ')} }`),
    ...rest.map((line) =>
      changeLists(line, 'all { ', join).replace(/\bx\d\b/g, (name) => `${recordOf(name)}.F${name}`),
    ),
  ];
  return { ...spec, declarations };
}

/** Each instance is made in another way, one of which is a copy of the module. */
function instancing(spec, dice) {
  const others = (form) => FORMS.slice(0, -1).filter((other) => other !== form);
  const instances = spec.instances.map((old) => ({ ...old, form: dice.pick(others(old.form)) }));
  return { ...spec, instances };
}

/** Any of them may be applied, in this order. */
export const REWRITES = { inlining, wrapping, reordering, renaming, instancing };
