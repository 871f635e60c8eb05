// Source text in colour, outside the editor.

import './editor.css';
import type { Language, Token } from '../languages/language';
import { tokenize } from '../languages/languages';

export function Tokens({ tokens }: { tokens: Token[] }) {
  return tokens.map(({ kind, text }, position) =>
    kind === 'plain' ? (
      text
    ) : (
      <span key={position} class={`token-${kind}`}>
        {text}
      </span>
    ),
  );
}

export function Highlighted({ language, text }: { language: Language; text: string }) {
  return (
    <code>
      {tokenize(language, text).map((tokens, line) => [
        line > 0 && '\n',
        <Tokens key={line} tokens={tokens} />,
      ])}
    </code>
  );
}
