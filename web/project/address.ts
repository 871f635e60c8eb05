// What the address's fragment asks the page to open.

export type Destination =
  | { kind: 'link'; version: number; payload: string }
  | { kind: 'example'; name: string; byHand?: boolean }
  | { kind: 'draft'; name: string }
  | { kind: 'classroom'; fragment: string }
  | { kind: 'home' }
  | { kind: 'unknown' };

export interface Address {
  destination: Destination;
  embedded: boolean;
}

const CLASSROOM = /^(class\d+|course|practice|lab|teach|trial|mark)(=|$)/;

function destinationOf(parts: string[]): Destination {
  if (CLASSROOM.test(parts[0] ?? '')) return { kind: 'classroom', fragment: parts.join('&') };
  for (const part of parts) {
    const [, key = '', value = ''] = /^(\w+)=(.*)$/s.exec(part) ?? [];
    if (key === 'example') return { kind: key, name: value, byHand: parts.includes('by-hand') };
    if (key === 'draft') return { kind: key, name: value };
    if (/^v\d+$/.test(key)) return { kind: 'link', version: Number(key.slice(1)), payload: value };
  }
  return { kind: parts.every((part) => part === '' || part === 'embed') ? 'home' : 'unknown' };
}

export function readAddress(hash: string): Address {
  const parts = hash.replace(/^#/, '').split('&');
  const destination = destinationOf(parts);
  return { destination, embedded: parts.includes('embed') && destination.kind !== 'classroom' };
}

/** The whole address of a fragment of this page. */
export function pageLink(fragment: string): string {
  return location.href.replace(/#.*/s, '') + fragment;
}
