// The bar at the top of the page.

import { CircleHelp, GraduationCap, LayoutGrid, Link, Presentation } from 'lucide';
import { Icon, IconButton } from '../controls/Icon';
import { loadClassroom } from '../state/classroom';
import { notifyBadInput } from '../state/notices';
import { narrow } from '../state/preferences';
import { openDialog, presenting } from '../state/screen';
import { concealment, isAssigned } from '../state/workspace';
import { ConstantSteppers } from './ConstantSteppers';

function openClassroom(): void {
  loadClassroom().then(
    ({ showClassroom }) => showClassroom(),
    (error) => notifyBadInput('That cannot be opened.', error),
  );
}

export function Header() {
  return (
    <header class="header">
      <h1>
        <img src="icon.svg" width="24" height="24" alt="" />
        <span>Statewalk</span>
      </h1>
      <button type="button" class="quiet" onClick={() => openDialog('gallery')}>
        <Icon shape={LayoutGrid} />
        Examples
      </button>
      {narrow.value ? (
        <IconButton shape={GraduationCap} label="Classroom" onClick={openClassroom} />
      ) : (
        <button type="button" class="quiet" onClick={openClassroom}>
          <Icon shape={GraduationCap} />
          Classroom
        </button>
      )}
      <div class="grow">{!narrow.value && !isAssigned.value && <ConstantSteppers />}</div>
      <IconButton shape={CircleHelp} label="Help" onClick={() => openDialog('help')} />
      {!narrow.value && (
        <button
          type="button"
          class="quiet"
          onClick={() => {
            presenting.value = true;
          }}
        >
          <Icon shape={Presentation} />
          Present
        </button>
      )}
      <button
        type="button"
        aria-disabled={concealment.value ? true : undefined}
        onClick={() => openDialog('share')}
      >
        <Icon shape={Link} />
        Share
      </button>
    </header>
  );
}
