import './editor.css';
import { type Token, tokenize } from './tokens';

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

export function Highlighted({ text }: { text: string }) {
  return (
    <code>
      {tokenize(text).map((tokens, line) => [
        line > 0 && '\n',
        <Tokens key={line} tokens={tokens} />,
      ])}
    </code>
  );
}
