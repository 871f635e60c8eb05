import { report } from '../model/checking';

/** A verdict is only as good as the machine that it is about. */
export function Departures() {
  const departures = report.value?.basis?.departures ?? [];
  if (departures.length === 0 || !report.value?.result.ok) return null;
  return (
    <span class="departures small muted">
      Checked with <code>{departures.join(', ')}</code>, as the options ask.
    </span>
  );
}
