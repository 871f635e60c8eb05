// Markdown from a link. It becomes a few plain elements and never HTML; images are not fetched.

import { Lexer, type MarkedToken, type Token } from 'marked';
import { type ComponentChildren, h } from 'preact';
import { useMemo } from 'preact/hooks';

/** Some texts take the lexer quadratic time, so a longer one is shown as it is. */
const MAX_MARKDOWN_LENGTH = 10_000;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: '\u00a0' };

function renderAll(tokens: Token[] = []): ComponentChildren[] {
  return tokens.map((token) => render(token as MarkedToken));
}

function render(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'paragraph':
      return <p>{renderAll(token.tokens)}</p>;
    case 'heading':
      return <h3>{renderAll(token.tokens)}</h3>;
    case 'strong':
    case 'em':
    case 'del':
    case 'blockquote':
      return h(token.type, null, renderAll(token.tokens));
    case 'br':
    case 'hr':
      return h(token.type, null);
    case 'codespan':
      return <code>{token.text}</code>;
    case 'code':
      return <pre>{token.text}</pre>;
    case 'list': {
      const items = token.items.map((item, at) => <li key={at}>{renderAll(item.tokens)}</li>);
      return token.ordered ? <ol start={token.start || 1}>{items}</ol> : <ul>{items}</ul>;
    }
    case 'table':
      return (
        <table>
          {[token.header, ...token.rows].map((cells, at) => (
            <tr key={at}>
              {cells.map((cell) => h(cell.header ? 'th' : 'td', null, renderAll(cell.tokens)))}
            </tr>
          ))}
        </table>
      );
    case 'link':
    case 'image':
      if (!/^https?:\/\//i.test(token.href)) return renderAll(token.tokens);
      return (
        <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">
          {token.text ? renderAll(token.tokens) : token.href}
        </a>
      );
    case 'text':
      if (token.tokens) return renderAll(token.tokens);
      return token.text.replace(/&(amp|lt|gt|quot|nbsp);/g, (_, name) => ENTITIES[name] ?? '');
    case 'escape':
      return token.text;
    case 'space':
    case 'def':
      return null;
    default:
      return token.raw;
  }
}

function depthOf(tokens: Token[] = []): number {
  const inner = (token: Token) =>
    depthOf('items' in token ? token.items : 'tokens' in token ? token.tokens : []);
  return tokens.reduce((deepest, token) => Math.max(deepest, 1 + inner(token)), 0);
}

const MAX_DEPTH = 30;

export function renderMarkdown(text: string): ComponentChildren {
  try {
    const tokens = text.length <= MAX_MARKDOWN_LENGTH ? Lexer.lex(text) : undefined;
    if (tokens && depthOf(tokens) <= MAX_DEPTH) return renderAll(tokens);
  } catch {
    // It is nested too deeply for the lexer's stack.
  }
  return <pre>{text}</pre>;
}

export function Markdown({ text }: { text: string }) {
  return <div class="markdown">{useMemo(() => renderMarkdown(text), [text])}</div>;
}
