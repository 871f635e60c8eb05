// The controls that make and choose a module's configuration.

import { FileCog } from 'lucide';
import { baseName } from '../../wasm/shared/project';
import { Icon } from '../controls/Icon';
import { configOf, TLA, TLA_CONFIG } from '../languages/tla';
import { mainModule } from '../state/checking';
import { openDialog, reveal } from '../state/screen';
import { addFiles, chooseConfig, project } from '../state/workspace';
import { starterConfig } from './starter';

function edit(file: string): void {
  openDialog(undefined);
  reveal({ file, line: 1, column: 1, end_line: 1, end_column: 1 });
}

export function StarterOffer() {
  const [module, { files }, path] = [mainModule.value, project.value, configOf(project.value)];
  if (module?.config !== null || Object.hasOwn(files, path)) return null;
  const create = () => {
    const texts = Object.entries(files).flatMap(([name, text]) =>
      name.endsWith(TLA.extension) ? [text] : [],
    );
    addFiles({ [path]: starterConfig(module, texts) });
    edit(path);
  };
  return (
    <div class="advice">
      <p class="grow">
        A configuration says what to check, and gives each constant a value. Paste or drop yours, or
        start from one that fits this module.
      </p>
      <button type="button" class="primary" onClick={create}>
        <Icon shape={FileCog} size={14} />
        Create {baseName(path)}
      </button>
    </div>
  );
}

export function ConfigChoice() {
  const config = mainModule.value?.config;
  const path = configOf(project.value);
  const all = Object.keys(project.value.files).filter((name) =>
    name.endsWith(TLA_CONFIG.extension),
  );
  const facts = Object.entries({
    Behaviours: config?.specification ?? [config?.init, config?.next].filter(Boolean).join(', '),
    Properties: config?.properties.join(', '),
    Constraints: config && [...config.constraints, ...config.action_constraints].join(', '),
  }).filter(([, names]) => names);
  return (
    <fieldset>
      <legend>Configuration</legend>
      <div class="fields">
        {all.length > 0 && (
          <label>
            <span>File</span>
            <select
              class="mono"
              value={path}
              onChange={({ currentTarget }) => chooseConfig(currentTarget.value)}
            >
              {[...new Set([...all, path])].map((name) => (
                <option key={name} value={name}>
                  {all.includes(name) ? name : 'none'}
                </option>
              ))}
            </select>
          </label>
        )}
        {facts.map(([title, names]) => (
          <div key={title}>
            <span>{title}</span>
            <code>{names}</code>
          </div>
        ))}
      </div>
      <StarterOffer />
      {config && (
        <p class="small muted">
          What you choose below takes the place of what it says.{' '}
          <button type="button" class="link" onClick={() => edit(config.file)}>
            Edit {baseName(config.file)}
          </button>
        </p>
      )}
    </fieldset>
  );
}
