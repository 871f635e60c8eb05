// Where the next item of a TLA+ junction list starts.

const TAB_STOP = 8;

const TOKEN = /\\\*.*|"(?:\\.|[^"\\])*"?|\(\*.*?(?:\*\)|$)|\/\\|\\\/|\w+|==|<<|>>|\S/gu;
const BULLETS = ['/\\', '\\/', '∧', '∨'];
const OPENERS = ['(', '[', '{', '<<', '⟨'];
const CLOSERS = [')', ']', '}', '>>', '⟩'];

/** After anything else that ends an operand, `/\` joins two formulas and starts no list. */
const OPERAND_END =
  /^(?!(?:IF|THEN|ELSE|IN|CASE|ENABLED|ASSUME|THEOREM|await|when|assert|if|while)$)[\w"']/;

function columnAfter(text: string): number {
  let column = 0;
  for (const character of text) column += character === '\t' ? TAB_STOP - (column % TAB_STOP) : 1;
  return column;
}

/** The column, from 0, of the innermost list that is open at the end of the line, if one is. */
export function junctionIndent(line: string): number | undefined {
  const open: (number | undefined)[] = [undefined];
  let previous = '';
  for (const { 0: token, index } of line.matchAll(TOKEN)) {
    if (token.startsWith('\\*') || token.startsWith('(*')) continue;
    const followsOperand = OPERAND_END.test(previous) || CLOSERS.includes(previous);
    if (BULLETS.includes(token) && !followsOperand) open[open.length - 1] = index;
    else if (OPENERS.includes(token)) open.push(undefined);
    else if (CLOSERS.includes(token) && open.length > 1) open.pop();
    previous = token;
  }
  const bullet = open.findLast((index) => index !== undefined);
  return bullet === undefined ? undefined : columnAfter(line.slice(0, bullet));
}
