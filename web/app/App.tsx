import './app.css';
import { ChevronDown, Code, ListOrdered } from 'lucide';
import { Icon } from '../controls/Icon';
import { Dialogs } from '../dialogs/Dialogs';
import { SourcePane } from '../editor/SourcePane';
import { editorPercent, narrow } from '../model/preferences';
import { embedded, presenting, sheet } from '../model/screen';
import { SidePanel } from '../player/SidePanel';
import { TracePane } from '../player/TracePane';
import { Verdicts } from '../verdicts/Verdicts';
import { Announcer } from './Announcer';
import { Header } from './Header';
import { Notices } from './Notices';
import { Presentation } from './Presentation';
import { Splitter } from './Splitter';

const SHEETS = [
  { name: 'source', title: 'Source', shape: Code },
  { name: 'steps', title: 'Steps and moves', shape: ListOrdered },
] as const;

function SheetButtons() {
  return (
    <nav class="sheet-buttons" aria-label="Panels">
      {SHEETS.map(({ name, title, shape }) => {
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
      })}
    </nav>
  );
}

function Workbench() {
  return (
    <div class="workbench" data-sheet={narrow.value ? sheet.value : undefined}>
      <Header />
      <main style={{ '--editor-width': `${editorPercent.value}%` }}>
        <SourcePane />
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
      {presenting.value || embedded.value ? <Presentation /> : <Workbench />}
      <Dialogs />
      <Notices />
      <Announcer />
    </>
  );
}
