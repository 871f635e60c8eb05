// A sentence whose code is between backticks, as the engine writes them.

import { abridgeNumbers } from '../../wasm/shared/format';

export function Prose({ text }: { text: string }) {
  const parts = text.split('`');
  if (parts.length % 2 === 0) return text;
  return parts.map((part, position) =>
    position % 2 === 1 ? <code key={position}>{part}</code> : abridgeNumbers(part),
  );
}
