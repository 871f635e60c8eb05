// The handle between the source and the trace, which sets their widths.

import { editorPercent } from '../state/preferences';

const [MIN_PERCENT, MAX_PERCENT] = [20, 60];

function resize(percent: number): void {
  editorPercent.value = Math.round(Math.max(MIN_PERCENT, Math.min(MAX_PERCENT, percent)) * 10) / 10;
}

export function Splitter() {
  return (
    <hr
      class="splitter"
      tabIndex={0}
      aria-label="Width of the editor"
      aria-orientation="vertical"
      aria-valuemin={MIN_PERCENT}
      aria-valuemax={MAX_PERCENT}
      aria-valuenow={editorPercent.value}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={({ currentTarget, pointerId, clientX }) => {
        if (currentTarget.hasPointerCapture(pointerId)) resize((100 * clientX) / innerWidth);
      }}
      onKeyDown={(event) => {
        const distance = { ArrowLeft: -2, ArrowRight: 2 }[event.key];
        if (!distance) return;
        event.preventDefault();
        resize(editorPercent.value + distance);
      }}
    />
  );
}
