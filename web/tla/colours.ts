// The colours of TLA+, of PlusCal inside its comment, and of configurations, a line at a time.

import type { Context, Language, Token } from '../languages/language';

const words = (text: string) => new Set(text.split(' '));

const KEYWORDS = words(
  'MODULE EXTENDS CONSTANT CONSTANTS VARIABLE VARIABLES ASSUME ASSUMPTION AXIOM INSTANCE WITH LOCAL ' +
    'RECURSIVE LAMBDA LET IN IF THEN ELSE CASE OTHER CHOOSE EXCEPT DOMAIN SUBSET UNION ENABLED ' +
    'UNCHANGED WF_ SF_ THEOREM LEMMA PROPOSITION COROLLARY PROOF BY DEF DEFS OBVIOUS OMITTED QED ' +
    'PROVE SUFFICES NEW PICK TAKE HAVE WITNESS USE HIDE DEFINE ONLY',
);
const PLUSCAL_KEYWORDS = words(
  'algorithm fair variable variables define macro procedure process begin end do while if then ' +
    'else elsif either or with await when skip goto call return print assert',
);
const CONFIG_KEYWORDS = words(
  'SPECIFICATION INIT NEXT CONSTANT CONSTANTS INVARIANT INVARIANTS PROPERTY PROPERTIES CONSTRAINT ' +
    'CONSTRAINTS ACTION_CONSTRAINT ACTION_CONSTRAINTS SYMMETRY VIEW ALIAS POSTCONDITION ' +
    'POSTCONDITIONS CHECK_DEADLOCK',
);
const LITERALS = words('TRUE FALSE BOOLEAN STRING');

const IN_CODE =
  /\\\*.*|\(\*|\*\)|"(?:\\.|[^"\\])*"?|-{4,}|={4,}|--(?:algorithm|fair)|\/\\|\\\/|\\[A-Za-z]+|\[\]|<<|<>|~>|[WS]F_|\w+|\s+|./suy;
const IN_COMMENT = /\(\*|\*\)|--(?:algorithm|fair)\b|[^(*-]+|./suy;
const LOGIC = /^(\/\\|\\\/|\\[A-Za-z]+|\[\]|<>|~>|--\w+|[∧∨∀∃∈∉□◇↝])$/;
const DEFINES = /\s*(\([^()]{0,200}\)|\[[^\]]{0,200}\])?\s*(==(?!=)|≜)/y;
const LABELS = /\s*:(?![=>:])/y;
const STARTS_STATEMENT = /^(|[{;]|begin|do|then|else|either|or)$/;

interface Nesting {
  /** How many modules are open; -1 after the last has ended. */
  modules: number;
  comments: number;
  /** The number of comments round the algorithm, while inside it; else 0. */
  algorithm: number;
}

function nestingOf(context: Context): Nesting {
  const [modules = 0, comments = 0, algorithm = 0] =
    context === 'code' ? [] : context.split(' ').map(Number);
  return { modules, comments, algorithm };
}

function matchAt(pattern: RegExp, line: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(line)?.[0];
}

/** Takes a comment's opening or closing, or an algorithm's start, into account. */
function nest(nesting: Nesting, text: string): void {
  if (text === '(*') nesting.comments++;
  else if (text === '*)' && nesting.comments > 0) nesting.comments--;
  else if (/^--\w/.test(text) && nesting.algorithm === 0) nesting.algorithm = nesting.comments;
  if (nesting.comments < nesting.algorithm) nesting.algorithm = 0;
}

type KindOf = (
  text: string,
  around: { line: string; end: number; previous: string },
  nesting: Nesting,
) => Token['kind'];

function tokenizer(kindOf: KindOf): Language['tokenizeLine'] {
  return (line, start) => {
    const nesting = nestingOf(start);
    const tokens: Token[] = [];
    if (nesting.modules < 0 && /^\s*-{4,}\s*MODULE\b/.test(line)) nesting.modules = 0;
    if (nesting.modules < 0) return { tokens: [{ kind: 'comment', text: line }], end: start };
    const isInComment = () => nesting.comments > nesting.algorithm;
    for (let [at, previous] = [0, '']; at < line.length; ) {
      const text = matchAt(isInComment() ? IN_COMMENT : IN_CODE, line, at) ?? line.slice(at);
      at += text.length;
      nest(nesting, text);
      let kind: Token['kind'];
      if (isInComment() || /^(\\\*|\*\)|----)/.test(text)) kind = 'comment';
      else if (LITERALS.has(text) || /^("|\d+$)/.test(text)) kind = 'literal';
      else kind = kindOf(text, { line, end: at, previous }, nesting);
      const last = tokens.at(-1);
      if (last?.kind === kind) last.text += text;
      else tokens.push({ kind, text });
      if (text.trim()) previous = text;
    }
    return { tokens, end: `${nesting.modules} ${nesting.comments} ${nesting.algorithm}` };
  };
}

export const tokenizeModule = tokenizer((text, { line, end, previous }, nesting) => {
  if (text === 'MODULE' && previous.startsWith('----')) nesting.modules++;
  if (text.startsWith('====')) {
    nesting.modules = nesting.modules > 1 ? nesting.modules - 1 : -1;
    return 'comment';
  }
  const isAlgorithm = nesting.algorithm > 0;
  if (KEYWORDS.has(text) || LOGIC.test(text) || (isAlgorithm && PLUSCAL_KEYWORDS.has(text))) {
    return 'keyword';
  }
  if (!/^\w/.test(text)) return 'plain';
  const isLabel = isAlgorithm && STARTS_STATEMENT.test(previous) && matchAt(LABELS, line, end);
  return isLabel || previous === 'MODULE' || matchAt(DEFINES, line, end) ? 'type' : 'plain';
});

export const tokenizeConfig = tokenizer((text) =>
  CONFIG_KEYWORDS.has(text) ? 'keyword' : 'plain',
);
