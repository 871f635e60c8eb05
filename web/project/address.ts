// What the address's fragment asks the page to open.

export type Destination =
  | { kind: 'link'; version: number; payload: string }
  | { kind: 'example'; name: string; byHand?: boolean }
  | { kind: 'draft'; name: string }
  | { kind: 'home' };

export interface Address {
  destination: Destination;
  embedded: boolean;
}

function destinationOf(parts: string[]): Destination {
  for (const part of parts) {
    const [, key = '', value = ''] = /^(\w+)=(.*)$/s.exec(part) ?? [];
    if (key === 'example') return { kind: key, name: value, byHand: parts.includes('by-hand') };
    if (key === 'draft') return { kind: key, name: value };
    if (/^v\d+$/.test(key)) return { kind: 'link', version: Number(key.slice(1)), payload: value };
  }
  return { kind: 'home' };
}

export function readAddress(hash: string): Address {
  const parts = hash.replace(/^#/, '').split('&');
  return { destination: destinationOf(parts), embedded: parts.includes('embed') };
}
