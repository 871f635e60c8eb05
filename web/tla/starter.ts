// A first configuration for a module that has none. Its constants are guesses, for the user to mend.

import type { ModuleOutline } from '../../wasm/results';
import { plural } from '../../wasm/shared/format';
import { withoutComments } from './placing';

const SIZE = 3;
const INVARIANT_NAME = /^Type|OK$|Inv|Safe|Correct|Consisten|Mutex|Exclusi|Agree/;
/** No definition uses these either, but they are meant for other parts of a configuration. */
const OTHER_USE = /Constr|Init|View|Alias|Post/;

/** By the way in which the modules use it: as a number, as a set, or as neither. */
function guess(name: string, code: string, taken: Set<string>): string {
  const isUsed = (pattern: string) =>
    new RegExp(pattern.replaceAll('#', `\\b${name}\\b`)).test(code);
  if (isUsed(String.raw`#\s*(\\in|∈)\s*BOOLEAN|(\bIF|\/\\|~)\s*#\s*(THEN|\/\\)`)) return 'TRUE';
  if (isUsed(String.raw`#\s*(\\subseteq|⊆)\s*(Nat|Int)\b`)) return '{1, 2, 3}';
  const isNumber = String.raw`#\s*((\\in|∈)\s*(Nat|Int)\b|\.\.|[+*%]|-(?!>)|[<>]=?\s|\\[lg]eq)|(\.\.|[+*%]|\s-|\s[<>]=?|\s=<|\\[lg]eq)\s*#`;
  if (isUsed(isNumber)) return String(SIZE);
  const isSet = String.raw`(\\in|\\subseteq|\\cup|\\union|\\X|SUBSET|[^|]->|[∈⊆∪]|(Seq|Cardinality)\()\s*#|#\s*(->|\\cup|\\union|\\X|\\\s)|:\s*#\s*[,\]]`;
  if (!isUsed(isSet)) return name;
  let stem = name.toLowerCase().slice(0, 1);
  while (taken.has(stem))
    stem = name
      .toLowerCase()
      .slice(0, stem.length + 1)
      .padEnd(stem.length + 1, '_');
  taken.add(stem);
  return `{${Array.from({ length: SIZE }, (_, index) => stem + (index + 1)).join(', ')}}`;
}

/** A definition such as `None == CHOOSE v : v \notin S`, which only a model value can stand for. */
const OUTSIDER = /^(\w+)\s*(?:==|≜)\s*CHOOSE\s+\w+\s*:/gm;

function constantLines({ constants }: ModuleOutline, code: string): string[] {
  const taken = new Set<string>();
  const guesses = new Map(constants.map(({ name }) => [name, guess(name, code, taken)]));
  const lines = constants.map(({ name, arity }) => {
    if (arity) return `  \\* ${name} <- a definition with ${plural(arity, 'parameter')}`;
    const set = new RegExp(String.raw`\b${name}\s*(?:\\in|∈)\s*(\w+)`).exec(code)?.[1] ?? '';
    const member = guesses.get(name) === name && /^\{(\w+)/.exec(guesses.get(set) ?? '')?.[1];
    return `  ${name} = ${member || guesses.get(name)}`;
  });
  for (const [, name] of code.matchAll(OUTSIDER)) lines.push(`  ${name} = ${name}`);
  if (lines.length === 0) return [];
  return ['\\* These values are guesses: put in your own.', 'CONSTANTS', ...lines];
}

function behaviourLines({ specifications = [], init, step }: ModuleOutline): string[] {
  const specification = specifications.find((name) => name === 'Spec') ?? specifications[0];
  if (specification) return [`SPECIFICATION ${specification}`];
  return init && step ? [`INIT ${init}`, `NEXT ${step}`] : ['\\* INIT Init', '\\* NEXT Next'];
}

/** `texts` are those of the module and of what it extends. */
export function starterConfig(module: ModuleOutline, texts: string[]): string {
  const { predicates, temporal, specifications = [], init } = module;
  const candidates = predicates.filter(
    ({ name, unused }) => name !== init && (unused || INVARIANT_NAME.test(name)),
  );
  const invariants = candidates.map(
    ({ name }) => `${OTHER_USE.test(name) ? '\\* ' : ''}INVARIANT ${name}`,
  );
  const properties = temporal
    .filter((name) => !specifications.includes(name))
    .map((name) => `\\* PROPERTY ${name}`);
  const checks = [...invariants, ...properties];
  const hasOffers = checks.some((line) => line.startsWith('\\*'));
  const paragraphs = [
    behaviourLines(module),
    constantLines(module, texts.map(withoutComments).join('\n')),
    hasOffers
      ? ['\\* To check one of the others too, take it out of its comment.', ...checks]
      : checks,
    ['\\* If the system is meant to stop:', '\\* CHECK_DEADLOCK FALSE'],
  ];
  return `${paragraphs.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}
