// The steps stay in view above the other panels, unless there is room for only one.

import './side.css';
import { useComputed, useSignal } from '@preact/signals';
import { Tabs } from '../controls/Tabs';
import { Console } from '../explore/Console';
import { Moves } from '../explore/Moves';
import { trace } from '../state/player';
import { compact } from '../state/preferences';
import { watches } from '../state/watches';
import { isRun, isTest } from '../trace/trace';
import { StepList } from './StepList';

type Panel = 'steps' | 'moves' | 'console';

export function SidePanel() {
  const chosen = useSignal<Panel>(compact.value ? 'steps' : 'moves');
  const hasTrace = useComputed(() => trace.value !== undefined).value;
  const showsTest = useComputed(() => isTest(trace.value)).value;
  const showsRun = useComputed(() => isRun(trace.value)).value;
  const watched = watches.value.length;
  const tabs: { name: Panel; title: string }[] = [
    { name: 'moves', title: 'Next moves' },
    { name: 'console', title: watched > 0 ? `Console (${watched})` : 'Console' },
  ];
  if (compact.value) tabs.unshift({ name: 'steps', title: 'Steps' });
  const panel = tabs.some(({ name }) => name === chosen.value) ? chosen.value : 'moves';
  return (
    <section class="side" aria-label="Steps and moves" tabIndex={-1} data-pane>
      {!compact.value && (
        <div class="side-part side-steps">
          <StepList />
        </div>
      )}
      <div class="side-part">
        <Tabs
          label="Panel"
          panel="side-panel"
          tabs={tabs}
          chosen={panel}
          onChoose={(name) => {
            chosen.value = name;
          }}
        />
        <div id="side-panel" class="side-part" role="tabpanel" aria-label={panel}>
          {panel === 'steps' && <StepList />}
          {panel === 'moves' && hasTrace && showsRun && <Moves />}
          {panel === 'moves' && !showsRun && (
            <p class="side-remark muted">
              {showsTest
                ? 'A test chooses its own moves.'
                : 'This is not a run, so it cannot be taken further.'}
            </p>
          )}
          {panel === 'console' && hasTrace && <Console />}
        </div>
      </div>
    </section>
  );
}
