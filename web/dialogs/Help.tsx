// The Help dialog.

import { languageOf } from '../languages/languages';
import { singleKeyShortcuts, theme } from '../state/preferences';
import { openDialog } from '../state/screen';
import { project } from '../state/workspace';
import { VerdictBadge } from '../verdicts/VerdictBadge';
import { Dialog } from './Dialog';

const MEANINGS = [
  [
    'PROVED',
    'The property holds in every reachable state: each was visited, or induction shows it.',
  ],
  ['REFUTED', 'A run breaks the property. It is replayed before it is shown.'],
  [
    'UNDETERMINED',
    'Nothing was found, but the search stopped early or its result is in doubt. This is not a pass.',
  ],
] as const;

const SHORTCUTS = [
  ['Ctrl/⌘ Enter', 'Check now, for up to 20 seconds'],
  ['F6', 'Next pane'],
  ['Esc', 'Leave the editor, or stop presenting'],
  ['← →', 'Previous and next step (also Page Up and Page Down, when presenting)'],
  ['Home End', 'First and last step'],
  ['Space', 'Play or pause'],
  ['1–9', 'Take a move'],
  ['Backspace', 'Undo a move'],
  ['W', 'Why it fails'],
  ['V', 'Next view'],
  ['S', 'Share'],
  ['P', 'Present'],
  ['?', 'Help'],
] as const;

export function Help() {
  return (
    <Dialog title="Help">
      <section>
        <p>
          Statewalk tries every order in which a spec’s actions can happen, and shows the shortest
          run that breaks an invariant. All of it happens in this tab.{' '}
          <button type="button" class="link" onClick={() => openDialog('primer')}>
            {languageOf(project.value).expressions} on one page
          </button>
        </p>
        <dl class="fields">
          {MEANINGS.map(([status, meaning]) => (
            <div key={status}>
              <dt>
                <VerdictBadge status={status} />
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
      </section>
      <section>
        <h3>Settings</h3>
        <label class="row small">
          Colours
          <select
            value={theme.value}
            onChange={({ currentTarget }) => {
              theme.value = currentTarget.value as typeof theme.value;
            }}
          >
            <option value="system">As the system</option>
            <option value="light">Light</option>
            <option value="dark">Dark</option>
          </select>
        </label>
        <label class="check">
          <input
            type="checkbox"
            checked={singleKeyShortcuts.value}
            onChange={({ currentTarget }) => {
              singleKeyShortcuts.value = currentTarget.checked;
            }}
          />
          Single-key shortcuts
        </label>
      </section>
      <section>
        <h3>Keyboard</h3>
        <dl class="fields">
          {SHORTCUTS.map(([keys, action]) => (
            <div key={keys}>
              <dt>
                <kbd>{keys}</kbd>
              </dt>
              <dd>{action}</dd>
            </div>
          ))}
        </dl>
        <p class="muted small">
          In the editor: F12 goes to a definition, and Shift F12 lists its uses. In Quint, F2
          renames it, and Ctrl Space completes a name.
        </p>
      </section>
      <p class="muted small">
        Statewalk {import.meta.env.VERSION} is under the Apache 2.0 licence. It includes the work of
        others: see the{' '}
        <a href="third-party-notices.txt" target="_blank" rel="noopener">
          third-party notices
        </a>
        .
      </p>
    </Dialog>
  );
}
