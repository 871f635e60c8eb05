// The form that makes an exercise of a spec.

import { signal, useSignal } from '@preact/signals';
import { Plus, Trash2 } from 'lucide';
import { useEffect, useMemo } from 'preact/hooks';
import { Icon, IconButton } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import { launch } from '../platform/resource';
import { tryOut } from './authoring';
import {
  type Demands,
  type Exercise,
  KIND_TITLES,
  KINDS,
  type Kind,
  type Variant,
} from './documents';
import { linesOfRanges, rangesOfLines } from './locks';
import { Markdown } from './Markdown';

const PURPOSES: Record<Kind, string> = {
  break: 'reach a violation by hand',
  fix: 'repair the spec, in the lines that you choose',
  invariant: 'write the invariant that tells this spec from broken ones',
  predict: 'commit to a verdict, and back REFUTED with a run',
};

/** Outlives the dialog, which a stray key or click can close. */
const typed = signal<{ from: string; draft: Exercise }>();

interface TextProps {
  label: string;
  value: string;
  /** One line if absent. */
  rows?: number;
  isCode?: boolean;
  onInput(value: string): void;
}

function Text({ label, value, rows, isCode, onInput }: TextProps) {
  const shared = {
    class: isCode ? 'mono' : undefined,
    spellcheck: !isCode,
    value,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      onInput(currentTarget.value),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: it holds one or the other
    <label class="field grow">
      {label}
      {rows ? <textarea rows={rows} {...shared} /> : <input type="text" {...shared} />}
    </label>
  );
}

interface PartProps {
  draft: Exercise;
  change(changes: Partial<Exercise>): void;
}

function replaced<T>(list: T[], position: number, ...items: T[]): T[] {
  return [...list.slice(0, position), ...items, ...list.slice(position + 1)];
}

function AddButton({ label, onClick }: { label: string; onClick(): void }) {
  return (
    <div class="row">
      <button type="button" onClick={onClick}>
        <Icon shape={Plus} />
        {label}
      </button>
    </div>
  );
}

function Wording({ draft: { title, prompt, hints }, change }: PartProps) {
  return (
    <section>
      <Text label="Title" value={title} onInput={(value) => change({ title: value })} />
      <Text
        label="Prompt, in Markdown"
        rows={4}
        value={prompt}
        onInput={(value) => change({ prompt: value })}
      />
      {prompt && (
        <details class="small">
          <summary>Preview</summary>
          <Markdown text={prompt} />
        </details>
      )}
      {hints.map((hint, at) => (
        <div key={at} class="row">
          <Text
            label={`Hint ${at + 1}`}
            rows={2}
            value={hint}
            onInput={(value) => change({ hints: replaced(hints, at, value) })}
          />
          <IconButton
            shape={Trash2}
            label={`Remove hint ${at + 1}`}
            onClick={() => change({ hints: replaced(hints, at) })}
          />
        </div>
      ))}
      <AddButton label="Add a hint" onClick={() => change({ hints: [...hints, ''] })} />
    </section>
  );
}

function EditableLines({ draft: { files, entry, editable = [] }, change }: PartProps) {
  const ticked = linesOfRanges(editable);
  const toggle = (line: number) =>
    ticked.includes(line) ? ticked.filter((other) => other !== line) : [...ticked, line];
  return (
    <fieldset>
      <legend>Lines that students may edit</legend>
      <div class="line-picker mono">
        {(files[entry] ?? '')
          .trimEnd()
          .split('\n')
          .map((text, at) => (
            <label key={at}>
              <input
                type="checkbox"
                checked={ticked.includes(at + 1)}
                onChange={() => change({ editable: rangesOfLines(toggle(at + 1)) })}
              />
              <span class="muted">{String(at + 1).padStart(3)}</span> {text}
            </label>
          ))}
      </div>
    </fieldset>
  );
}

interface DemandsProps {
  draft: Exercise;
  demands: Demands;
  isPrivate: boolean;
  onChange(changes: Demands): void;
}

function DemandFields({
  draft: { kind, files, entry },
  demands,
  isPrivate,
  onChange,
}: DemandsProps) {
  const { reachable = [], variants = [] } = demands;
  const noun = isPrivate ? 'private variant' : 'variant';
  const edit = (at: number, changes: Partial<Variant>) =>
    onChange({ variants: replaced(variants, at, { name: '', ...variants[at], ...changes }) });
  const added = { name: `${noun} ${variants.length + 1}` };
  return (
    <section>
      <h3>{isPrivate ? 'Private checks, which only marking runs' : 'Checks that students see'}</h3>
      {kind === 'fix' && (
        <Text
          label={`What must ${isPrivate ? 'also ' : ''}stay reachable: an expression on each line`}
          rows={2}
          isCode
          value={reachable.join('\n')}
          onInput={(value) => onChange({ reachable: value.split('\n') })}
        />
      )}
      {!isPrivate && (
        <p class="muted small">
          {kind === 'fix'
            ? 'Without one, disabling every action would pass. In a variant, the repair must also be PROVED, and reach the same, with other constants.'
            : 'A variant is the spec with a bug put in, which the invariant must catch. Students see its name.'}
        </p>
      )}
      {variants.map((variant, at) => (
        <fieldset key={at} class="stack variant" aria-label={`${noun} ${at + 1}`}>
          <div class="row">
            <Text label="Name" value={variant.name} onInput={(name) => edit(at, { name })} />
            <IconButton
              shape={Trash2}
              label={`Remove ${noun} ${at + 1}`}
              onClick={() => onChange({ variants: replaced(variants, at) })}
            />
          </div>
          <Text
            label="Constants: NAME=VALUE on each line"
            rows={1}
            isCode
            value={variant.options?.const?.join('\n') ?? ''}
            onInput={(value) =>
              edit(at, { options: { ...variant.options, const: value.split('\n') } })
            }
          />
          {kind === 'fix' && (
            <Text
              label="Reachable here instead, if the exercise’s own does not fit"
              rows={1}
              isCode
              value={variant.reachable?.join('\n') ?? ''}
              onInput={(value) => edit(at, { reachable: value.split('\n') })}
            />
          )}
          {kind === 'invariant' && (
            <Text
              label="The broken spec"
              rows={10}
              isCode
              value={variant.files?.[entry] ?? files[entry] ?? ''}
              onInput={(text) => edit(at, { files: { ...variant.files, [entry]: text } })}
            />
          )}
        </fieldset>
      ))}
      <AddButton
        label={`Add a ${noun}`}
        onClick={() => onChange({ variants: [...variants, added] })}
      />
    </section>
  );
}

export function Author({ exercise }: { exercise: Exercise }) {
  const from = useMemo(() => JSON.stringify(exercise), [exercise]);
  const draft = typed.value?.from === from ? typed.value.draft : exercise;
  const { kind, files, entry } = draft;
  const status = useSignal('');
  const controller = useMemo(() => new AbortController(), []);
  useEffect(() => () => controller.abort(), [controller]);
  function change(changes: Partial<Exercise>) {
    typed.value = { from, draft: { ...draft, ...changes } };
    status.value = '';
  }
  function submit() {
    status.value = 'Checking…';
    launch(async (abort) => {
      const problem = await tryOut(draft, abort);
      if (problem) status.value = problem;
      else typed.value = undefined;
    }, controller.signal);
  }
  return (
    <>
      <fieldset class="kinds">
        <legend>Students are to</legend>
        {KINDS.map((each) => (
          <label key={each} class="check">
            <input
              type="radio"
              name="kind"
              checked={kind === each}
              onChange={() => change({ kind: each })}
            />
            <span>
              <strong>{KIND_TITLES[each]}</strong>: {PURPOSES[each]}
            </span>
          </label>
        ))}
      </fieldset>
      <Wording draft={draft} change={change} />
      <section>
        <details class="small" open={kind === 'invariant'}>
          <summary>Change the spec that students get</summary>
          <Text
            label={`${entry}: take out whatever gives the answer away, comments too`}
            rows={14}
            isCode
            value={files[entry] ?? ''}
            onInput={(text) => {
              const hasMoved = text.split('\n').length !== files[entry]?.split('\n').length;
              change({
                files: { ...files, [entry]: text },
                editable: hasMoved ? [] : draft.editable,
              });
            }}
          />
        </details>
        {kind === 'invariant' && (
          <label class="check">
            <input
              type="checkbox"
              checked={draft.inductive}
              onChange={({ currentTarget }) => change({ inductive: currentTarget.checked })}
            />
            It must be inductive, and imply the spec’s invariants. This needs no variants.
          </label>
        )}
      </section>
      {kind === 'fix' && <EditableLines draft={draft} change={change} />}
      {(kind === 'fix' || kind === 'invariant') && (
        <>
          <DemandFields draft={draft} demands={draft} isPrivate={false} onChange={change} />
          <DemandFields
            draft={draft}
            demands={draft.private ?? {}}
            isPrivate
            onChange={(changes) => change({ private: { ...draft.private, ...changes } })}
          />
        </>
      )}
      <div class="row">
        <button
          type="button"
          class="primary"
          disabled={status.value === 'Checking…'}
          onClick={submit}
        >
          Save and solve it
        </button>
        <p class="grow small" role="status">
          <Prose text={status.value} />
        </p>
      </div>
    </>
  );
}
