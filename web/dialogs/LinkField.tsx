// A link with a button that copies it.

import { Copy } from 'lucide';
import { formatCount } from '../../wasm/shared/format';
import { COMFORTABLE_LINK_LENGTH, lengthProblem } from '../../wasm/shared/link';
import { useCopying } from '../controls/hooks';
import { Icon } from '../controls/Icon';
import { pageLink } from '../project/address';

/** Undefined while there is no fragment, and for one that is too long to open. */
export function usableLink(fragment: string | undefined): string | undefined {
  return fragment && !lengthProblem(fragment) ? pageLink(fragment) : undefined;
}

function remarkOn(fragment: string): string | undefined {
  const problem = lengthProblem(fragment);
  if (problem) return `No link can be made. ${problem}`;
  const { length } = pageLink(fragment);
  if (length <= COMFORTABLE_LINK_LENGTH) return undefined;
  return `At ${formatCount(length)} characters, some chat and mail programs will cut this link short. A file is safer.`;
}

export function LinkField({ label, fragment }: { label: string; fragment: string | undefined }) {
  const link = usableLink(fragment);
  const { copy, status } = useCopying('Link', link);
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
        <button type="button" class="primary" disabled={!link} onClick={copy}>
          <Icon shape={Copy} />
          Copy link
        </button>
      </div>
      <p class="small" role="status">
        {[status, fragment && remarkOn(fragment)].filter(Boolean).join(' ')}
      </p>
    </div>
  );
}
