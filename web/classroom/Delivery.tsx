// Ways to pass something on: a link, a file, a QR code.

import { useSignal } from '@preact/signals';
import { Copy, Download } from 'lucide';
import type { ComponentChildren } from 'preact';
import { encode } from 'uqr';
import { formatCount } from '../../wasm/shared/format';
import { COMFORTABLE_LINK_LENGTH } from '../../wasm/shared/link';
import { useTask } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { download } from '../platform/files';
import { fragmentOf } from './documents';
import { pageLink } from './sheets';

export function LinkField({ label, fragment }: { label: string; fragment: string | undefined }) {
  const link = fragment && pageLink(fragment);
  const copied = useSignal<{ link: string; status: string }>();
  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      copied.value = { link: text, status: 'Link copied.' };
    } catch {
      copied.value = { link: text, status: 'Select the link and copy it yourself.' };
    }
  }
  return (
    <div>
      <div class="row">
        <input
          type="text"
          class="mono grow"
          aria-label={label}
          readOnly
          value={link ?? ''}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
        <button type="button" class="primary" disabled={!link} onClick={() => copy(link ?? '')}>
          <Icon shape={Copy} />
          Copy link
        </button>
      </div>
      <p class="small" role="status">
        {link && copied.value?.link === link && `${copied.value.status} `}
        {link &&
          link.length > COMFORTABLE_LINK_LENGTH &&
          `At ${formatCount(link.length)} characters, some chat and mail programs will cut this link short. A file is safer.`}
      </p>
    </div>
  );
}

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
