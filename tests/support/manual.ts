// The pages of the manual, as Markdown tokens.

import { marked } from 'marked';
import { filesIn, read } from './sources';

export const PAGES = ['README.md', '.github/SECURITY.md', ...filesIn('docs', /\.md$/)];

export function tokensOf(page: string, type: string) {
  const found = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}
