// The dialog that chooses the properties, the engine and the limits.

import { type Options, searchFlags } from '../../wasm/shared/options';
import { Prompt, SettingField } from '../controls/Fields';
import { languageOf, supports } from '../languages/languages';
import { mainModule, outline, report } from '../state/checking';
import {
  chosenInvariants,
  chosenOptions,
  resetOptions,
  switchEngine,
  switchModule,
  tickInvariants,
} from '../state/choosing';
import { constants } from '../state/constants';
import { openDialog } from '../state/screen';
import { tla } from '../state/tla';
import { changeOptions, project } from '../state/workspace';
import { ConstantFields } from '../verdicts/ConstantFields';
import { EngineReason } from '../verdicts/EngineChoice';
import { Dialog } from './Dialog';

const LIMIT_LABELS: Record<string, string> = {
  'max-steps': 'Steps from the start',
  'max-states': 'States',
  'max-memory': 'Memory in MB',
  'int-bound': 'Size of integers',
};

interface ChoiceProps {
  label: string;
  value: string | undefined;
  choices: string[];
  onChoose(value: string): void;
}

function Choice({ label, value = '', choices, onChoose }: ChoiceProps) {
  return (
    <label>
      <span>{label}</span>
      <select
        class="mono"
        value={value}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {[...new Set([...choices, value])].map((choice) => (
          <option key={choice} value={choice} disabled={choice === ''}>
            {choice || 'choose…'}
          </option>
        ))}
      </select>
    </label>
  );
}

interface TicksProps {
  names: string[];
  ticked: string[];
  /** Whether those that are ticked have to stay so. */
  isLocked?: boolean;
  onTick(name: string, isTicked: boolean): void;
}

function Ticks({ names, ticked, isLocked, onTick }: TicksProps) {
  return [...new Set([...names, ...ticked])].map((name) => (
    <label key={name} class="check">
      <input
        type="checkbox"
        checked={ticked.includes(name)}
        disabled={isLocked && ticked.includes(name)}
        onChange={({ currentTarget }) => onTick(name, currentTarget.checked)}
      />
      <code>{name}</code>
    </label>
  ));
}

function withTick(ticked: readonly string[], name: string, isTicked: boolean): string[] {
  const others = ticked.filter((other) => other !== name);
  return isTicked ? [...others, name] : others;
}

function Invariants({ options }: { options: Options }) {
  const ticked = chosenInvariants.value;
  const config = mainModule.value?.config;
  const isUsual = config !== undefined && config?.checks_deadlock !== false;
  const candidates = (mainModule.value?.predicates ?? []).filter(
    ({ kind, name }) => kind !== 'observation' && name !== mainModule.value?.init,
  );
  const tick = (name: string, isTicked: boolean) => tickInvariants([name], isTicked);
  return (
    <fieldset>
      <legend>Must hold in every state</legend>
      <div class="ticks">
        <Ticks names={candidates.map(({ name }) => name)} ticked={ticked} onTick={tick} />
        <label class="check">
          <input
            type="checkbox"
            checked={options.deadlock ?? (isUsual && !options['no-deadlock'])}
            onChange={({ currentTarget }) =>
              changeOptions({
                deadlock: (currentTarget.checked && !isUsual) || undefined,
                'no-deadlock': (!currentTarget.checked && isUsual) || undefined,
              })
            }
          />
          No deadlock
        </label>
      </div>
      <Prompt
        label="Another invariant"
        placeholder="Any Boolean expression"
        submit="Add"
        onSubmit={(expression) => tick(expression, true)}
      />
    </fieldset>
  );
}

function Temporal({ options }: { options: Options }) {
  const { temporal = [], specifications, config } = mainModule.value ?? {};
  const ticked = options.temporal ?? config?.properties ?? [];
  const names = temporal.filter((name) => !specifications?.includes(name));
  // No option stands for none of a configuration's properties.
  const isLocked = ticked.length === 1 && config?.properties.includes(ticked[0] ?? '');
  const tick = (name: string, isTicked: boolean) => {
    const all = withTick(ticked, name, isTicked);
    // Symmetry is never used for temporal properties.
    changeOptions(
      all.length > 0 ? { temporal: all, symmetry: undefined } : { temporal: undefined },
    );
  };
  return (
    <fieldset>
      <legend>Must hold of every behaviour</legend>
      <div class="ticks">
        <Ticks names={names} ticked={ticked} isLocked={isLocked} onTick={tick} />
      </div>
      {isLocked && <p class="small muted">To check none, take them out of the configuration.</p>}
      <Prompt
        label="Another temporal property"
        placeholder="Any temporal formula"
        submit="Add formula"
        onSubmit={(formula) => tick(formula, true)}
      />
    </fieldset>
  );
}

function Goal({ options }: { options: Options }) {
  return (
    <fieldset>
      <legend>Must stay within reach</legend>
      <SettingField
        label="Goal"
        value={options.goal ?? ''}
        placeholder={
          supports(project.value, 'goal')
            ? 'In place of the spec’s own goal'
            : 'A goal that every state can still reach'
        }
        onCommit={(goal) => changeOptions({ goal: goal || undefined })}
      />
    </fieldset>
  );
}

function Actions({ options }: { options: Options }) {
  const actions = mainModule.value?.actions ?? [];
  return (
    <fieldset>
      <legend>State machine</legend>
      <div class="fields">
        <Choice
          label="Module"
          value={options.main}
          choices={outline.value?.modules.map(({ name }) => name) ?? []}
          onChoose={switchModule}
        />
        <Choice
          label="Initial action"
          value={options.init}
          choices={actions}
          onChoose={(init) => changeOptions({ init })}
        />
        <Choice
          label="Step action"
          value={options.step}
          choices={actions}
          onChoose={(step) => changeOptions({ step })}
        />
      </div>
    </fieldset>
  );
}

function Order({ options }: { options: Options }) {
  const { ordered } = languageOf(project.value);
  if (!ordered) return null;
  return (
    <Choice
      label={`Order of ${ordered}`}
      value={options.order ?? 'any'}
      choices={['any', 'least', 'greatest']}
      onChoose={(order) => changeOptions({ order: order === 'any' ? undefined : order })}
    />
  );
}

function Engine({ options }: { options: Options }) {
  if (!supports(project.value, 'types')) {
    return (
      <fieldset>
        <legend>Method</legend>
        <div class="fields">
          <Order options={options} />
        </div>
      </fieldset>
    );
  }
  const result = report.value?.result;
  const assume = (hypothesis: string) =>
    changeOptions({
      'inductive-invariant': hypothesis || undefined,
      ...(hypothesis && { symmetry: undefined }),
      ...(hypothesis && options.engine === 'explicit' && { engine: undefined }),
    });
  return (
    <fieldset>
      <legend>Method</legend>
      <div class="fields">
        <Choice
          label="Engine"
          value={options.engine ?? 'auto'}
          choices={['auto', 'explicit', 'symbolic']}
          onChoose={switchEngine}
        />
        <Order options={options} />
        <div>
          <span>Inductive invariant</span>
          <SettingField
            label="Inductive invariant"
            value={options['inductive-invariant'] ?? ''}
            placeholder="A name or an expression"
            onCommit={assume}
          />
        </div>
      </div>
      <p class="small muted">
        The explicit engine lists every state. The symbolic one asks the solver Z3 about all runs up
        to a depth, and tries induction for the rest.{' '}
        {result?.ok && result.engine !== 'simulation' && (
          <>
            The last check was {result.engine}, because <EngineReason result={result} />
          </>
        )}
      </p>
    </fieldset>
  );
}

function Symmetry({ options }: { options: Options }) {
  const result = report.value?.result;
  const possible = (result?.ok && result.symmetric_sets) || [];
  const ticked = options.symmetry ?? [];
  const tick = (name: string, isTicked: boolean) => {
    const all = withTick(ticked, name, isTicked);
    changeOptions({ symmetry: all.length > 0 ? all : undefined });
  };
  if (possible.length + ticked.length === 0) return null;
  return (
    <fieldset>
      <legend>Symmetry</legend>
      <div class="ticks">
        <Ticks names={possible} ticked={ticked} onTick={tick} />
      </div>
      <p class="small muted">
        States that differ only by a renaming of the set’s members count as one. The checker first
        makes sure that the spec treats them alike.
      </p>
    </fieldset>
  );
}

/** Flags that came with a link, and have no control of their own. */
function OtherFlags({ options }: { options: Options }) {
  const controlled = [
    'deadlock',
    'no-deadlock',
    'temporal',
    'goal',
    'engine',
    'inductive-invariant',
    'symmetry',
    ...Object.keys(languageOf(project.value).limits),
  ];
  const others = Object.fromEntries(
    Object.entries(options).filter(([flag]) => !controlled.includes(flag)),
  );
  const flags = searchFlags(others).join(' ');
  if (!flags) return null;
  return (
    <p class="small">
      Also checked with <code>{flags}</code>
    </p>
  );
}

export function OptionsDialog() {
  const options = chosenOptions.value;
  const result = report.value?.result;
  const usualSteps =
    result?.ok && options['max-steps'] === undefined ? result.max_steps : undefined;
  const limits = Object.entries(languageOf(project.value).limits);
  return (
    <Dialog title="Properties and options">
      {supports(project.value, 'configuration') && tla.value && <tla.value.ConfigChoice />}
      <Invariants options={options} />
      <Temporal options={options} />
      <Goal options={options} />
      {constants.value.length > 0 && (
        <fieldset>
          <legend>Constants</legend>
          <ConstantFields constants={constants.value} />
        </fieldset>
      )}
      {supports(project.value, 'modules') && <Actions options={options} />}
      <Engine options={options} />
      {supports(project.value, 'types') && <Symmetry options={options} />}
      <fieldset>
        <legend>Limits</legend>
        <div class="fields">
          {limits.map(([flag, fallback]) => (
            <div key={flag}>
              <span>{LIMIT_LABELS[flag]}</span>
              <SettingField
                numeric
                label={LIMIT_LABELS[flag] ?? flag}
                value={String(options[flag] ?? '')}
                placeholder={flag === 'max-steps' ? String(usualSteps ?? fallback) : fallback}
                onCommit={(text) => changeOptions({ [flag]: text || undefined })}
              />
            </div>
          ))}
        </div>
        <OtherFlags options={options} />
      </fieldset>
      <div class="row">
        <button type="button" onClick={resetOptions}>
          Reset all
        </button>
        <span class="grow" />
        <button type="button" class="primary" onClick={() => openDialog(undefined)}>
          Done
        </button>
      </div>
    </Dialog>
  );
}
