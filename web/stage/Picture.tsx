// The marks alone, so that nothing else is rendered again for each frame of an animation.

import { useMemo } from 'preact/hooks';
import type { Cursor } from '../views';
import { useProgress } from './clock';
import type { Scene } from './marks';
import { paint } from './paint';
import { tween } from './tween';

interface Props {
  cursor: Cursor;
  scene: Scene;
  sceneAt(index: number): Scene | undefined;
  isStill: boolean;
  stroke: number;
}

export function Picture({ cursor, scene, sceneAt, isStill, stroke }: Props) {
  const progress = useProgress(cursor, isStill);
  const isMoving = progress < 1;
  const origin = useMemo(
    () => (isMoving ? sceneAt(cursor.from) : undefined),
    [isMoving, sceneAt, cursor.from],
  );
  let marks = scene.marks;
  if (origin) {
    const isForward = cursor.from < cursor.index;
    marks = isForward ? tween(origin, scene, progress) : tween(scene, origin, 1 - progress);
  }
  return <g data-moving={isMoving || undefined}>{paint(marks, stroke)}</g>;
}
