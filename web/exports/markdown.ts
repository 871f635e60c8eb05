// Text of any origin, as Markdown that shows it and does nothing else.

export function prose(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&~!#@]/g, '\\$&');
}

function longestBackticks(text: string): number {
  return (text.match(/`+/g) ?? []).reduce((most, { length }) => Math.max(most, length), 0);
}

/** A code span that no backticks in the text can end, fit for a table's cell. */
export function code(text: string): string {
  const longest = longestBackticks(text);
  const fence = '`'.repeat(longest + 1);
  const padding = longest > 0 ? ' ' : '';
  return fence + padding + text.replace(/\s+/g, ' ').replaceAll('|', '\\|') + padding + fence;
}

export function codeBlock(text: string): string {
  const fence = '`'.repeat(Math.max(3, longestBackticks(text) + 1));
  return `${fence}\n${text}\n${fence}`;
}
