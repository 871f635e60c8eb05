// The clock of a step's animation.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Cursor, STEP_MILLISECONDS } from '../views';

const SCRUB_MILLISECONDS = 100;

/**
 * How far the cursor's last move has played, from 0 to 1. A new move starts from the end of the
 * one before. A move that comes before the last has been seen is a scrub, and is not animated.
 */
export function useProgress({ index, from, speed }: Cursor, isStill: boolean): number {
  const move = useRef({ index, from, start: -Infinity, movedAt: -Infinity });
  const [, redraw] = useState(0);
  const now = performance.now();
  if (move.current.index !== index || move.current.from !== from) {
    const isScrub = now - move.current.movedAt < SCRUB_MILLISECONDS;
    move.current = { index, from, start: isScrub ? -Infinity : now, movedAt: now };
  }
  const elapsed = ((now - move.current.start) * speed) / STEP_MILLISECONDS;
  const progress = isStill || index === from ? 1 : Math.min(elapsed, 1);
  useLayoutEffect(() => {
    if (progress >= 1) return;
    const request = requestAnimationFrame(redraw);
    return () => cancelAnimationFrame(request);
  });
  return progress;
}
