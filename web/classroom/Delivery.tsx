// Ways to pass something on: a link, a file, a QR code.

import { Download } from 'lucide';
import type { ComponentChildren } from 'preact';
import { encode } from 'uqr';
import { useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { LinkField } from '../dialogs/LinkField';
import { download } from '../platform/files';
import { pageLink } from '../project/address';
import { fragmentOf } from './documents';

export function DocumentLink({ label, json }: { label: string; json: string | undefined }) {
  const fragment = useTask(async () => json && fragmentOf(json), [json]);
  return <LinkField label={label} fragment={fragment} />;
}

interface SaveProps {
  name: string;
  json: string | undefined;
  children: ComponentChildren;
}

export function SaveButton({ name, json, children }: SaveProps) {
  return (
    <button
      type="button"
      disabled={!json}
      onClick={() => download(name, json ?? '', 'application/json')}
    >
      <Icon shape={Download} />
      {children}
    </button>
  );
}

/** Black on white in both themes, since not every camera reads the reverse. */
export function QrCode({ fragment }: { fragment: string }) {
  const { data, size } = encode(pageLink(fragment), { border: 4 });
  const squares = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
    >
      <rect width={size} height={size} fill="white" />
      <path d={squares.join('')} fill="black" shape-rendering="crispEdges" />
    </svg>
  );
}
