import { useSignal } from '@preact/signals';
import { useEffect } from 'preact/hooks';
import { Prompt } from '../controls/Fields';
import { checkFromHere, findStateWhere, searchingAside } from '../model/exploring';
import { cursor } from '../model/player';

/** Ways to let the checker take the next steps. */
export function Searches() {
  const answer = useSignal<string>();
  useEffect(() => {
    answer.value = undefined;
  }, [cursor.value]);
  async function ask(search: () => Promise<string | undefined>) {
    answer.value = undefined;
    answer.value = await search();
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
        <p role="status">{searchingAside.value ? 'Searching…' : answer.value}</p>
      </div>
    </details>
  );
}
