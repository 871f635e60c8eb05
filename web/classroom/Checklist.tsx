// The checks of an answer, each with its outcome.

import { Circle, Check as Tick, X } from 'lucide';
import type { ComponentChildren } from 'preact';
import { Icon } from '../controls/Icon';
import { Prose } from '../controls/Prose';
import type { Check } from './commands';

export function Outcome({ passed }: { passed: boolean | null }) {
  return (
    <span class="outcome" data-passed={String(passed)}>
      <Icon shape={passed === null ? Circle : passed ? Tick : X} />
      <span class="visually-hidden">
        {passed === null ? 'Open' : passed ? 'Passed' : 'Failed'}:{' '}
      </span>
    </span>
  );
}

export function sentence(detail: string): string {
  return detail.replace(/^[a-z]/, (letter) => letter.toUpperCase()).replace(/\.?$/, '.');
}

interface Props {
  checks: Check[];
  isStale?: boolean;
  action?(check: Check): ComponentChildren;
}

export function Checklist({ checks, isStale = false, action }: Props) {
  return (
    <ul
      class={isStale ? 'checklist stale' : 'checklist'}
      aria-label="Checklist"
      aria-busy={isStale}
    >
      {checks
        .filter(({ kind }) => kind !== 'answered')
        .map((check, position) => (
          <li key={position}>
            <Outcome passed={check.passed} />
            <div class="grow">
              <Prose text={check.text} /> {check.private && <span class="tag">private</span>}
              {check.detail && (
                <p class="muted">
                  <Prose text={sentence(check.detail)} />
                </p>
              )}
            </div>
            {action?.(check)}
          </li>
        ))}
    </ul>
  );
}
