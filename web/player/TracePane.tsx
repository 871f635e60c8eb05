// The pane with the trace: its view, its caption and its player.

import './player.css';
import { VIEW_NAMES } from '../../wasm/shared/link';
import { Tabs } from '../controls/Tabs';
import { basis } from '../state/checking';
import { traceIsCurrent } from '../state/offering';
import { trace } from '../state/player';
import { view } from '../state/screen';
import { isHypothetical } from '../trace/trace';
import { Caption } from './Caption';
import { CurrentView } from './CurrentView';
import { Player } from './Player';

const TABS = VIEW_NAMES.map((name) => ({ name, title: name[0]?.toUpperCase() + name.slice(1) }));

export function TracePane() {
  const isOld = trace.value !== undefined && basis.value !== undefined && !traceIsCurrent.value;
  return (
    <section class={isOld ? 'trace old' : 'trace'} aria-label="Trace" tabIndex={-1} data-pane>
      <div class="trace-bar">
        <Tabs
          label="View"
          panel="view"
          tabs={TABS}
          chosen={view.value}
          onChoose={(name) => {
            view.value = name;
          }}
        />
        {!isOld && isHypothetical(trace.value) && (
          <span class="trace-doubt small">Perhaps unreachable</span>
        )}
        {isOld && <span class="trace-age muted small">for the previous text</span>}
      </div>
      <CurrentView />
      <Caption />
      <Player />
    </section>
  );
}
