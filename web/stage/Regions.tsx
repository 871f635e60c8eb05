// Invisible targets over the marks, and an outline on whatever is pointed at in any view.

import type { Bindings } from '../../wasm/results';
import type { NameOf, ValueFormat } from '../../wasm/shared/format';
import { formatPath } from '../values/paths';
import type { Pointer } from '../views';
import { inflate } from './geometry';
import { locateAll } from './locate';
import type { Mark, Region } from './marks';
import { paint } from './paint';
import { drawnPath, ownPath } from './reshaped';

interface Props {
  regions: Region[];
  state: Bindings;
  nameOf: NameOf;
  format: ValueFormat;
  pointer: Pointer;
  /** Derived values and constants are drawn, but no step writes them and no other view has them. */
  isVariable(name: string): boolean;
  onMenu(variable: string): void;
}

export function Regions({ regions, state, nameOf, format, pointer, isVariable, onMenu }: Props) {
  const pointed = [pointer.hovered, pointer.selected].flatMap((path) =>
    path ? [drawnPath(path, state)] : [],
  );
  const outlines = locateAll(regions, pointed).map(
    (region, index): Mark => ({
      ...inflate(region, 2),
      key: `${index}`,
      tone: 'pointed',
      radius: 6,
    }),
  );
  const target = ({ x, y, width, height, path, title }: Region) => {
    const handlers = isVariable(path[0]) && {
      onPointerEnter: () => pointer.onHover(ownPath(path, state)),
      onPointerLeave: () => pointer.onHover(undefined),
      onClick: () => pointer.onSelect(ownPath(path, state)),
      onContextMenu(event: Event) {
        event.preventDefault();
        onMenu(path[0]);
      },
    };
    const name = formatPath(path, state, nameOf, format);
    return (
      <rect x={x} y={y} width={width} height={height} data-path={name} {...handlers}>
        <title>{title ? `${name} = ${title}` : name}</title>
      </rect>
    );
  };
  return (
    <>
      <g class="stage-pointed">{paint(outlines)}</g>
      <g class="stage-targets">{regions.map(target)}</g>
    </>
  );
}
