// A field for the value of each constant.

import { SettingField } from '../controls/Fields';
import { type Constant, setConstant } from '../state/constants';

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
