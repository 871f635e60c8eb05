// From a layout and one frame to marks.

import type { ValuePath } from '../../wasm/results';
import { decode } from '../../wasm/shared/itf';
import { type Box, inflate, polyline, SMALL_TEXT, textWidth } from './geometry';
import type { Layout, Placed } from './layout';
import { locateAll } from './locate';
import { LAYER, lineMark, type Mark, type Scene } from './marks';
import { HEADER, LABEL_TEXT, PADDING } from './panels';
import type { Party } from './plan';
import type { Frame, PlannedTrace } from './planned-trace';
import { drawTraffic } from './traffic';
import { drawValue } from './widgets/scalars';
import { type DrawContext, FieldPainter, ROW } from './widgets/widget';

const AVATAR = 20;

function boxOf({ x, y, width, height }: Box): Box {
  return { x, y, width, height };
}

function frameMarks(panel: Placed, isActing: boolean): Mark[] {
  const { key, party, title, x, y, width } = panel;
  const outline = { ...boxOf(panel), hue: party?.index, radius: 8, layer: LAYER.panel };
  const marks: Mark[] = panel.isBare ? [] : [{ ...outline, key, tone: party ? 'card' : 'shelf' }];
  const inset = party ? PADDING + AVATAR + 6 : PADDING;
  const heading = { x: x + inset, y: y + 1, width: textWidth(title), height: HEADER };
  if (title) marks.push({ ...heading, key: `${key} title`, tone: 'title', text: title });
  if (!party) return marks;
  const avatar = { x: x + PADDING, y: y + 7, width: AVATAR, height: AVATAR, radius: AVATAR };
  const { index: hue, initial: text } = party;
  marks.push(
    { ...avatar, key: `${key} avatar`, tone: 'solid', hue, text, size: SMALL_TEXT },
    {
      x,
      y: y + HEADER + 1,
      width,
      height: 1,
      key: `${key} rule`,
      tone: 'rule',
      layer: LAYER.panel,
    },
  );
  if (isActing) {
    const shadow = { ...inflate(panel, 5), y: y - 3, radius: 13, layer: LAYER.back };
    marks.push(
      { ...outline, ...shadow, key: `${key} shadow`, tone: 'shadow', isCause: true },
      { ...outline, key: `${key} acting`, tone: 'acting', isCause: true },
    );
  }
  return marks;
}

function drawPanel(stage: DrawContext, panel: Placed, showsFolds: boolean): void {
  const { scene, frame } = stage;
  scene.marks.push(...frameMarks(panel, panel.party !== undefined && panel.party === frame.actor));
  const place = (box: Box) => ({ ...box, x: box.x + panel.x, y: box.y + panel.y });
  for (const { field, widget, label, box, body } of panel.rows) {
    const painter = new FieldPainter(stage, field, panel.key, panel.party);
    const height = widget.placement === 'under' ? ROW - 4 : ROW;
    const name = { ...place(box), width: textWidth(label, LABEL_TEXT), height };
    if (label) painter.add('label', { ...name, tone: 'label', size: LABEL_TEXT, text: label });
    const first = scene.regions.length;
    const value = painter.now();
    // A value that could not be computed or listed must not pass for an empty or a false one.
    const isUnknown = value === undefined || decode(value).kind === 'opaque';
    if (isUnknown && field.look.kind !== 'text')
      drawValue(painter, 'unknown', field.path, { ...place(body), height: ROW });
    else widget.draw(painter, place(body));
    // A collection is also a place as a whole, behind its items. What is dealt to the cards is not.
    const isDealt = ['token', 'badge', 'held'].includes(field.look.kind);
    if (isDealt || scene.regions[first]?.path.length === field.path.length) continue;
    scene.regions.splice(first, 0, { ...place(body), path: field.path, field, panel: panel.key });
  }
  if (showsFolds && panel.folded > 0) {
    const box = { ...boxOf(panel), y: panel.y + panel.height - 24, height: 20 };
    const text = `+${panel.folded} more`;
    scene.marks.push({ ...box, key: `${panel.key} folded`, tone: 'label', size: SMALL_TEXT, text });
  }
}

export interface SceneSetup {
  planned: PlannedTrace;
  layout: Layout;
  /** What the failing property reads; outlined in the trace's last frame. */
  witnesses: ValuePath[];
  /** The page has buttons in place of the counts of folded rows. */
  isLive?: boolean;
}

export function sceneOf({ planned, layout, witnesses, isLive }: SceneSetup, frame: Frame): Scene {
  const scene: Scene = { marks: [], regions: [], exits: new Map(), flights: [], isReply: false };
  const cardOf = (party: Party | undefined) =>
    party && layout.panels.find((panel) => panel.party === party);
  const stage = { scene, planned, frame, cardOf };
  if (layout.ring) {
    const loop = lineMark('ring', 'orbit', { line: `${polyline(layout.ring)}Z` });
    scene.marks.push({ ...loop, layer: LAYER.back });
  }
  for (const panel of layout.panels) drawPanel(stage, panel, !isLive);
  drawTraffic(stage, layout);
  if (frame === planned.frames.at(-1)) {
    for (const [index, region] of locateAll(scene.regions, witnesses).entries()) {
      const isMachine = region.field.look.kind === 'machine';
      const outline = {
        ...inflate(region, 2, isMachine || region.height > ROW ? 2 : 1),
        radius: isMachine ? ROW : 7,
        layer: LAYER.over,
      };
      scene.marks.push({ ...outline, key: `witness ${index}`, tone: 'witness' });
    }
  }
  return scene;
}

/** What a move would change, as outlines to lay over the current scene. */
export function previewMarks(current: Scene, next: Scene): Mark[] {
  const shown = new Map(current.marks.map((mark) => [mark.key, mark]));
  const isSame = (mark: Mark, old: Mark | undefined) =>
    old &&
    old.x === mark.x &&
    old.y === mark.y &&
    old.width === mark.width &&
    old.text === mark.text;
  const isValue = ({ tone, line }: Mark) =>
    line === undefined &&
    ['changed', 'added', 'solid', 'token', 'member', 'chip', 'bar'].includes(tone);
  return next.marks
    .filter(
      (mark) => isValue(mark) && (mark.tone === 'changed' || !isSame(mark, shown.get(mark.key))),
    )
    .map((mark) => ({ ...mark, key: `ghost ${mark.key}`, tone: 'ghost', layer: LAYER.over }));
}
