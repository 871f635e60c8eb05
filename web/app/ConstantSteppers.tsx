// Buttons that make an integer constant one larger or smaller.

import { Minus, Plus } from 'lucide';
import { IconButton } from '../controls/Icon';
import { counts, stepConstant } from '../state/constants';

/** The rest are in the options. */
const MAX_STEPPERS = 3;

export function ConstantSteppers() {
  return (
    <div class="steppers">
      {counts.value.slice(0, MAX_STEPPERS).map((constant) => (
        <fieldset key={constant.name} class="stepper" aria-label={`Constant ${constant.name}`}>
          <code>{constant.name}</code>
          <IconButton
            shape={Minus}
            label={`Decrease ${constant.name}`}
            onClick={() => stepConstant(constant, -1)}
          />
          <code>{constant.value}</code>
          <IconButton
            shape={Plus}
            label={`Increase ${constant.name}`}
            onClick={() => stepConstant(constant, 1)}
          />
        </fieldset>
      ))}
    </div>
  );
}
