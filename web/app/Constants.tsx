import { Minus, Plus } from 'lucide';
import { SettingField } from '../controls/Fields';
import { IconButton } from '../controls/Icon';
import { type Constant, counts, setConstant, stepConstant } from '../model/constants';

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

export function ConstantFields({ constants }: { constants: Constant[] }) {
  return (
    <div class="fields">
      {constants.map((constant) => (
        <div key={constant.name}>
          <code>{constant.name}</code>
          <SettingField
            label={`Value of ${constant.name}`}
            value={constant.value ?? ''}
            placeholder={constant.type}
            onCommit={(expression) => setConstant(constant, expression)}
          />
        </div>
      ))}
    </div>
  );
}
