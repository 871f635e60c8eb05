// The Stage: the automatic picture of the state at the cursor.

import { useCallback, useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { shortNames } from '../../wasm/shared/format';
import { useSize } from '../controls/hooks';
import type { TraceViewProps } from '../views';
import { actorOf } from './actors';
import { captionOf } from './captions';
import { DrawMenu } from './DrawMenu';
import type { Size } from './geometry';
import { witnessesOf } from './witnesses';
import './hues.css';
import { type Layout, layOut, type Placed, type Viewport } from './layout';
import { MoveButtons } from './MoveButtons';
import { Picture } from './Picture';
import { paint } from './paint';
import { Regions } from './Regions';
import { previewMarks, sceneOf } from './scene';
import './stage.css';
import { advance, type Frame, planTrace } from './planned-trace';

/** In a narrower view, buttons under the cards would be too small to touch. */
const MIN_WIDTH_FOR_MOVES = 440;
const MOVES_STRIP = 30;
const SCROLLBAR = 10;
const TOOLS = { width: 92, height: 22 };

function viewportOf({ width, height }: Size, presenting: boolean): Viewport {
  const isNarrow = width < MIN_WIDTH_FOR_MOVES;
  const strip = isNarrow ? 0 : MOVES_STRIP;
  const maxScale = presenting ? 3 : 1.6;
  return {
    width: width - (isNarrow ? 0 : SCROLLBAR),
    height,
    maxScale,
    minScale: presenting ? 1 : 0.75,
    strip,
  };
}

/** Whether a panel would lie under the buttons in the view's top right corner. */
function reachesTools({ panels, width, height, scale }: Layout, view: Size): boolean {
  const [left, top] = [
    (view.width - width * scale) / 2,
    Math.max((view.height - height * scale) / 2, 0),
  ];
  return panels.some(
    (panel) =>
      left + (panel.x + panel.width) * scale > view.width - TOOLS.width &&
      top + panel.y * scale < TOOLS.height + 12 * scale,
  );
}

/** Where the picture is taller than the view, keeps the acting card in sight. */
function follow(scroller: HTMLElement | null, { panels, scale }: Layout, frame?: Frame): void {
  const card = frame?.actor && panels.find(({ party }) => party === frame.actor);
  if (!scroller || !card) return;
  const [top, bottom] = [card.y * scale - 12, (card.y + card.height) * scale + 12];
  const wanted = Math.min(Math.max(scroller.scrollTop, bottom - scroller.clientHeight), top);
  scroller.scrollTo({ top: wanted });
}

function foldStyle({ x, y, width, height }: Placed, scale: number) {
  return { left: `${(x + width / 2) * scale}px`, top: `${(y + height - 14) * scale}px` };
}

export function Stage(props: TraceViewProps) {
  const { subject, cursor, violation, pointer, moves, presenting, reducedMotion } = props;
  const root = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const size = useSize(root);
  const [unfolded, setUnfolded] = useState(false);
  const [menuFor, setMenuFor] = useState<string>();
  // The source is also briefly out of reach after each edit, which should not move the picture.
  const wasEditable = useRef(false);
  wasEditable.current ||= props.onDrawHint !== undefined;
  const hasMenu = wasEditable.current && !presenting;
  const planned = planTrace(props);
  const frame = planned.frames[cursor.index] ?? planned.frames[0];

  const setup = useMemo(() => {
    if (!size) return undefined;
    const witnesses = witnessesOf(planned, violation?.why);
    const viewport = viewportOf(size, presenting);
    const emphasis = { witnesses, unfolded };
    let layout = layOut(planned, viewport, emphasis);
    const isPadded = (hasMenu || unfolded) && reachesTools(layout, size);
    if (isPadded)
      layout = layOut(planned, { ...viewport, height: size.height - TOOLS.height }, emphasis);
    return { planned, layout, witnesses, isLive: true, isPadded, hasStrips: viewport.strip > 0 };
  }, [planned, size, violation?.why, presenting, hasMenu, unfolded]);
  const sceneAt = useCallback(
    (index: number) => {
      const at = planned.frames[index];
      return setup && at && sceneOf(setup, at);
    },
    [planned, setup],
  );
  const scene = useMemo(() => sceneAt(frame?.index ?? 0), [sceneAt, frame]);
  const ghost = useMemo(() => {
    if (!setup || !scene || !moves.previewed) return [];
    const next = advance(planned.plan, frame, planned.drawn(moves.previewed, frame));
    return previewMarks(scene, sceneOf(setup, next));
  }, [setup, scene, planned, frame, moves.previewed]);
  const actors = useMemo(
    () =>
      moves.enabled.map(
        (move) => frame && actorOf(planned.plan, frame.state, planned.drawn(move, frame)),
      ),
    [planned, frame, moves.enabled],
  );
  const { width = 0, height = 0, scale = 1, panels = [] } = setup?.layout ?? {};
  const overflows = size !== undefined && height * scale > size.height + 1;
  useEffect(() => {
    if (setup && overflows) follow(scroller.current, setup.layout, frame);
  }, [setup, overflows, frame]);

  const { variables } = subject;
  const menuVariable = variables.find(({ name }) => name === menuFor);
  const stroke = presenting ? 2 : 1.5;
  return (
    <div ref={root} class="stage">
      <div
        ref={scroller}
        class="stage-scroller"
        style={{ paddingTop: `${setup?.isPadded ? TOOLS.height : 0}px` }}
        tabIndex={overflows ? 0 : undefined}
        onPointerDown={() => setMenuFor(undefined)}
      >
        {scene && frame && panels.length > 0 && (
          <div
            class="stage-sheet"
            style={{ width: `${width * scale}px`, height: `${height * scale}px` }}
          >
            <svg
              viewBox={`0 0 ${width} ${height}`}
              role="img"
              aria-label={`Step ${frame.index}: ${captionOf(frame.step)}`}
            >
              <Picture
                cursor={cursor}
                scene={scene}
                sceneAt={sceneAt}
                isStill={reducedMotion}
                stroke={stroke}
              />
              <g class="stage-ghost">{paint(ghost, stroke)}</g>
              <Regions
                regions={scene.regions}
                state={frame.state}
                nameOf={shortNames(variables)}
                format={props.format}
                pointer={pointer}
                isVariable={(name) => variables.some((variable) => variable.name === name)}
                onMenu={setMenuFor}
              />
            </svg>
            {panels
              .filter(({ folded }) => folded > 0)
              .map((panel) => (
                <button
                  key={panel.key}
                  type="button"
                  class="stage-fold"
                  style={foldStyle(panel, scale)}
                  onClick={() => setUnfolded(true)}
                >
                  +{panel.folded} more
                </button>
              ))}
            {panels.map((card) => {
              const own = moves.enabled.filter(
                (_, index) => card.party && actors[index] === card.party,
              );
              if (!setup?.hasStrips || own.length === 0) return undefined;
              return (
                <MoveButtons
                  key={`${card.key} ${frame.index}`}
                  card={card}
                  scale={scale}
                  own={own}
                  moves={moves}
                  format={props.format}
                />
              );
            })}
          </div>
        )}
        {setup && panels.length === 0 && (
          <p class="stage-empty muted">There are no variables to draw.</p>
        )}
      </div>
      <div class="stage-tools">
        {unfolded && (
          <button type="button" onClick={() => setUnfolded(false)}>
            Fold
          </button>
        )}
        {hasMenu && variables.length > 0 && (
          <button
            type="button"
            aria-haspopup="dialog"
            aria-expanded={menuVariable !== undefined}
            onClick={() =>
              setMenuFor(menuVariable ? undefined : (pointer.selected?.[0] ?? variables[0]?.name))
            }
          >
            Draw as…
          </button>
        )}
      </div>
      {menuVariable && (
        <DrawMenu
          plan={planned.plan}
          variables={variables}
          variable={menuVariable}
          onChoose={setMenuFor}
          onDrawHint={props.onDrawHint}
        />
      )}
    </div>
  );
}
