// The whole page: the header, the panes or the presentation, and the dialogs.

import './app.css';
import { ChevronDown, Code, ListChecks, ListOrdered } from 'lucide';
import { Icon } from '../controls/Icon';
import { Dialogs } from '../dialogs/Dialogs';
import { Notices } from '../dialogs/Notices';
import { SourcePane } from '../editor/SourcePane';
import { SidePanel } from '../player/SidePanel';
import { TracePane } from '../player/TracePane';
import { classroom } from '../state/classroom';
import { editorPercent, narrow } from '../state/preferences';
import { dialog, embedded, presenting, sheet } from '../state/screen';
import { isAssigned } from '../state/workspace';
import { Verdicts } from '../verdicts/Verdicts';
import { Announcer } from './Announcer';
import { Header } from './Header';
import { Presentation } from './Presentation';
import { Splitter } from './Splitter';

const SHEETS = [
  { name: 'task', title: 'Task', shape: ListChecks },
  { name: 'source', title: 'Source', shape: Code },
  { name: 'steps', title: 'Steps and moves', shape: ListOrdered },
] as const;

function SheetButtons() {
  return (
    <nav class="sheet-buttons" aria-label="Panels">
      {SHEETS.filter(({ name }) => name !== 'task' || isAssigned.value).map(
        ({ name, title, shape }) => {
          const isOpen = sheet.value === name;
          return (
            <button
              key={name}
              type="button"
              class="quiet"
              aria-expanded={isOpen}
              onClick={() => {
                sheet.value = isOpen ? undefined : name;
              }}
            >
              <Icon shape={isOpen ? ChevronDown : shape} />
              {title}
            </button>
          );
        },
      )}
    </nav>
  );
}

function Panes() {
  const TaskCard = isAssigned.value ? classroom.value?.TaskCard : undefined;
  return (
    <div class="panes" data-sheet={narrow.value ? sheet.value : undefined}>
      <Header />
      <main style={{ '--editor-width': `${editorPercent.value}%` }}>
        {narrow.value && TaskCard && <TaskCard />}
        <SourcePane>{!narrow.value && TaskCard && <TaskCard />}</SourcePane>
        {!narrow.value && <Splitter />}
        <Verdicts />
        <TracePane />
        <SidePanel />
      </main>
      {narrow.value && <SheetButtons />}
    </div>
  );
}

export function App() {
  return (
    <>
      {presenting.value || embedded.value ? <Presentation /> : <Panes />}
      <Dialogs />
      {dialog.value !== 'classroom' && <Notices />}
      <Announcer />
    </>
  );
}
