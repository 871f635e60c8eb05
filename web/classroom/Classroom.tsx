// The classroom dialog, which shows one of its panels.

import { Tabs } from '../controls/Tabs';
import { Dialog } from '../dialogs/Dialog';
import { LinkField } from '../dialogs/LinkField';
import { Notices } from '../dialogs/Notices';
import { Author } from './Author';
import { Course, ExerciseList, HandInForm } from './Course';
import { QrCode } from './Delivery';
import { Mark } from './Mark';
import { Enrolment, Practice } from './Practice';
import { type Panel, panel, showPanel, type TabName } from './panels';
import { Teach } from './Teach';

const TABS = [
  { name: 'course', title: 'Course', Content: Course },
  { name: 'practice', title: 'Practice', Content: Practice },
  { name: 'teach', title: 'Teach', Content: Teach },
  { name: 'mark', title: 'Mark', Content: Mark },
] as const;

function Tabbed({ chosen }: { chosen: TabName }) {
  const { Content } = TABS.find(({ name }) => name === chosen) ?? TABS[0];
  return (
    <>
      <Tabs
        label="Classroom"
        panel="classroom"
        tabs={TABS}
        chosen={chosen}
        onChoose={(name) => showPanel({ name })}
      />
      <div id="classroom" role="tabpanel" aria-label={chosen}>
        <Content />
      </div>
    </>
  );
}

function layOut(shown: Panel) {
  switch (shown.name) {
    case 'sheet':
      return { title: 'Worksheet', body: <ExerciseList sheet={shown.sheet} /> };
    case 'hand-in':
      return { title: 'Hand in', body: <HandInForm sheet={shown.sheet} /> };
    case 'enrol':
      return { title: shown.lab || 'Lab', body: <Enrolment {...shown} /> };
    case 'author':
      return { title: 'Make exercise', wide: true, body: <Author exercise={shown.exercise} /> };
    case 'short-link': {
      const body = (
        <section>
          <LinkField label="Short link" fragment={shown.address} />
          <QrCode fragment={shown.address} />
        </section>
      );
      return { title: shown.title, body };
    }
    default:
      return { title: 'Classroom', wide: true, body: <Tabbed chosen={shown.name} /> };
  }
}

export function Classroom() {
  const { title, wide, body } = layOut(panel.value);
  return (
    <Dialog key={title} title={title} wide={wide}>
      {body}
      {/* Behind a dialog, they could be neither read nor dismissed. */}
      <Notices />
    </Dialog>
  );
}
