// Ways to let the checker take the next steps.

import { useSignal } from '@preact/signals';
import type { Project } from '../../wasm/shared/project';
import { Prompt } from '../controls/Fields';
import { checkFromHere, findStateWhere, searchingAside } from '../state/exploring';
import { traceIsCurrent } from '../state/offering';
import { cursor } from '../state/player';
import { project } from '../state/workspace';
import type { Cursor } from '../views';

export function Searches() {
  // An answer is about one text and one place in one run, and may arrive after either has changed.
  const answered = useSignal<{ project: Project; cursor: Cursor; text: string | undefined }>();
  const { value: answer } = answered;
  const isCurrent = answer?.project === project.value && answer.cursor === cursor.value;
  async function ask(search: () => Promise<string | undefined>) {
    const question = { project: project.value, cursor: cursor.value };
    answered.value = undefined;
    const text = traceIsCurrent.value ? await search() : 'This run is of the previous text.';
    answered.value = { ...question, text };
  }
  return (
    <details>
      <summary>Search for a run…</summary>
      <div class="searches">
        <button type="button" onClick={() => ask(checkFromHere)}>
          From here to a failure
        </button>
        <Prompt
          label="Condition to reach"
          placeholder="To a state where…"
          submit="Find"
          keep
          onSubmit={(condition) => ask(() => findStateWhere(condition))}
        />
        <p role="status">{searchingAside.value ? 'Searching…' : isCurrent && answer.text}</p>
      </div>
    </details>
  );
}
