// Plays a row's trace, if it has one that is not on show already.

import { Play } from 'lucide';
import { Icon } from '../controls/Icon';
import { showTrace, trace, traces } from '../state/player';

export function ShowRun({ name, traceId }: { name: string; traceId: string | undefined }) {
  const canShow = traceId !== trace.value?.id && traces.value.some(({ id }) => id === traceId);
  if (!traceId || !canShow) return null;
  return (
    <button
      type="button"
      class="link"
      aria-label={`Show the run for ${name}`}
      onClick={() => showTrace(traceId, 'play')}
    >
      <Icon shape={Play} size={14} />
      Show
    </button>
  );
}
