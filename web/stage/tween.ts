// The marks between two scenes. A step has three beats: its cause, the travel, and its effect.

import { around, centreOf, mix, type Point, pointOn } from './geometry';
import { LAYER, type Mark, type Scene } from './marks';

/** Where each beat ends, as a share of the step. */
export const BEATS = { cause: 0.2, travel: 0.7 };
const REPLY_AT = 0.45;

/** Like the page's easing, but with a gentler start so that a flight is seen to leave. */
function ease(t: number): number {
  return 1 - (1 - t) ** 3 * (1 + 3 * t);
}

function during(t: number, start: number, end: number): number {
  return Math.min(Math.max((t - start) / (end - start), 0), 1);
}

function between(from: Point, to: Point, t: number): Point {
  return { x: mix(from.x, to.x, t), y: mix(from.y, to.y, t) };
}

function faded(mark: Mark, opacity: number): Mark[] {
  if (opacity <= 0) return [];
  return [opacity >= 1 ? mark : { ...mark, opacity }];
}

function hasMoved(a: Mark, b: Mark): boolean {
  return a.x !== b.x || a.y !== b.y || a.width !== b.width || a.height !== b.height;
}

/**
 * At 0 the marks of `from`, at 1 those of `to`. Stepping back is the same tween with `t` falling.
 * A mark that is not changing is returned as it is, so that a renderer can skip it.
 */
export function tween(from: Scene, to: Scene, t: number): Mark[] {
  if (t <= 0) return from.marks;
  if (t >= 1) return to.marks;
  const cause = during(t, 0, BEATS.cause);
  const travel = ease(during(t, BEATS.cause, BEATS.travel));
  const arrived = to.isReply ? REPLY_AT : BEATS.travel;
  const arriving = ease(during(t, to.isReply ? 0 : BEATS.cause, arrived));
  const leaving = to.isReply ? during(t, REPLY_AT, 0.95) : during(t, BEATS.cause, BEATS.travel);
  const effect = during(t, BEATS.travel, 1);
  const earlier = new Map(from.marks.map((mark) => [mark.key, mark]));
  const marks: Mark[] = [];
  for (const mark of to.marks) {
    const old = earlier.get(mark.key);
    earlier.delete(mark.key);
    if (old && hasMoved(old, mark)) {
      const size = {
        width: mix(old.width, mark.width, travel),
        height: mix(old.height, mark.height, travel),
      };
      const centre = mark.route
        ? pointOn(mark.route, travel)
        : between(centreOf(old), centreOf(mark), travel);
      marks.push({ ...(travel < 0.5 ? old : mark), ...around(centre, size) });
    } else if (old) marks.push(effect > 0 ? mark : old);
    else if (mark.origin) {
      const box = around(between(mark.origin, centreOf(mark), ease(leaving)), mark);
      marks.push(...faded({ ...mark, ...box, layer: LAYER.over }, leaving * 5));
    } else marks.push(...faded(mark, mark.isCause ? cause : effect * 2));
  }
  for (const old of earlier.values()) {
    const exit = to.exits.get(old.key);
    if (exit) {
      const box = around(between(centreOf(old), exit, arriving), old);
      marks.push(
        ...faded(
          { ...old, ...box, layer: LAYER.over },
          1 - during(t, arrived - 0.15, arrived + 0.1),
        ),
      );
    } else {
      // What the step before left behind clears at once; a value stays until it is replaced.
      const isStale = old.isCause || old.tone === 'label' || old.layer === LAYER.over;
      marks.push(
        ...faded(old, 1 - (isStale ? cause : during(t, BEATS.travel - 0.1, BEATS.travel + 0.05))),
      );
    }
  }
  for (const flight of to.flights) {
    const box = flight.route ? around(pointOn(flight.route, arriving), flight) : flight;
    const opacity = Math.min(cause, 1 - during(t, arrived, arrived + 0.15));
    marks.push(
      ...faded({ ...flight, ...box, key: `flight ${flight.key}`, layer: LAYER.over }, opacity),
    );
  }
  return marks;
}
