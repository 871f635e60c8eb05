// Finding where a part of the state is drawn.

import type { ValuePath } from '../../wasm/results';
import { isWithin } from '../values/paths';
import type { Region } from './marks';

/** The marks for the value itself; else for the smallest value around it; else for its parts. */
export function locate(regions: Region[], path: ValuePath): Region[] {
  const holders = regions.filter((region) => isWithin(path, region.path));
  const depth = Math.max(...holders.map((region) => region.path.length));
  if (holders.length > 0) return holders.filter((region) => region.path.length === depth);
  const parts = regions.filter((region) => isWithin(region.path, path));
  return parts.filter(
    (part) =>
      !parts.some(
        (other) => other.path.length < part.path.length && isWithin(part.path, other.path),
      ),
  );
}

export function locateAll(regions: Region[], paths: ValuePath[]): Region[] {
  return [...new Set(paths.flatMap((path) => locate(regions, path)))];
}
