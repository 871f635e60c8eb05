import { CircleHelp, LayoutGrid, Link, Presentation } from 'lucide';
import { Icon, IconButton } from '../controls/Icon';
import { narrow } from '../model/preferences';
import { openDialog, presenting } from '../model/screen';
import { ConstantSteppers } from './Constants';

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
      <div class="grow">{!narrow.value && <ConstantSteppers />}</div>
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
      <button type="button" onClick={() => openDialog('share')}>
        <Icon shape={Link} />
        Share
      </button>
    </header>
  );
}
