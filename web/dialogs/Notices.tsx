// The notices that have not been dismissed.

import { X } from 'lucide';
import { IconButton } from '../controls/Icon';
import { dismiss, notices } from '../state/notices';

export function Notices() {
  return (
    <div class="notices" role="alert">
      {notices.value.map((text) => (
        <div key={text} class="notice">
          <p class="grow">{text}</p>
          <IconButton shape={X} label="Dismiss" onClick={() => dismiss(text)} />
        </div>
      ))}
    </div>
  );
}
