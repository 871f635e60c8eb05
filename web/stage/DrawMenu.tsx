// Says why a variable is drawn as it is, and writes a hint to draw it another way.

import { useEffect, useRef } from 'preact/hooks';
import type { Variable } from '../../wasm/results';
import { shortNames } from '../../wasm/shared/format';
import type { TraceViewProps } from '../views';
import { hintText, kindsFor } from './hints';
import { allFields, type Plan } from './plan';

interface Props {
  plan: Plan;
  variables: Variable[];
  variable: Variable;
  onChoose(name: string | undefined): void;
  onDrawHint: TraceViewProps['onDrawHint'];
}

function reasonsFor(plan: Plan, name: string): string[] {
  const isCarded = plan.parties.some(
    ({ member, owns }) => member !== undefined && owns.some(([variable]) => variable === name),
  );
  const fields = allFields(plan).filter(({ path }) => path[0] === name);
  const labels = new Set(fields.map(({ path, label }) => path.length > 1 && label));
  const reasons = [
    plan.hidden.has(name) ? 'Its @draw hint hides it.' : undefined,
    isCarded ? 'A map from the processes is one card for each.' : undefined,
    ...fields.map(({ label, look }) =>
      labels.size > 1 ? `${label}: ${look.reason}` : look.reason,
    ),
  ];
  return [...new Set(reasons.filter((reason) => reason !== undefined))];
}

export function DrawMenu({ plan, variables, variable, onChoose, onDrawHint }: Props) {
  const menu = useRef<HTMLDivElement>(null);
  const nameOf = shortNames(variables);
  const current = hintText(variable.doc, 'draw')?.split(/\s/)[0] ?? '';
  useEffect(() => {
    const opener = document.activeElement;
    menu.current?.querySelector('select')?.focus();
    return () => {
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  // On the document, because the focus leaves the menu while a new hint's picture is on its way.
  useEffect(() => {
    const onKeyDown = ({ key }: KeyboardEvent) => key === 'Escape' && onChoose(undefined);
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [onChoose]);
  return (
    <div ref={menu} class="stage-menu" role="dialog" aria-label="Draw as">
      <select
        aria-label="Variable"
        value={variable.name}
        onChange={(event) => onChoose(event.currentTarget.value)}
      >
        {variables.map(({ name }) => (
          <option key={name} value={name}>
            {nameOf(name)}
          </option>
        ))}
      </select>
      <ul class="muted">
        {reasonsFor(plan, variable.name).map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
      {onDrawHint && (
        <div class="stage-kinds">
          {['', ...kindsFor(variable.type)].map((kind) => (
            <button
              key={kind}
              type="button"
              aria-pressed={kind === current}
              onClick={() => onDrawHint(variable.name, kind)}
            >
              {kind || 'automatic'}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
