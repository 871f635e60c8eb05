// Tells a screen reader of final verdicts and of steps, but never of progress counts.

import { isFinished, report } from '../state/checking';
import { narration } from '../state/narration';
import { index, lastIndex, trace } from '../state/player';
import { askingTheRoom } from '../state/screen';
import { loopOf } from '../trace/trace';
import { describeReport } from '../verdicts/rows';

export function Announcer() {
  const result = isFinished.value && !askingTheRoom.value ? report.value?.result : undefined;
  const caption = narration.value?.caption(index.value);
  const isAtEnd = index.value === lastIndex.value && !askingTheRoom.value;
  const why = isAtEnd ? (loopOf(trace.value) ?? trace.value?.violation?.why)?.sentence : undefined;
  return (
    <div class="visually-hidden">
      <p role="status">{result && describeReport(result, report.value?.basis?.project.options)}</p>
      <p role="status">{caption && `Step ${index.value}: ${caption}. ${why ?? ''}`}</p>
    </div>
  );
}
