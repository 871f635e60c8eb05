// The keyboard, outside text fields. dialogs/Help.tsx lists the keys for the user.

import { VIEW_NAMES } from '../../wasm/shared/link';
import { checkNow } from '../state/checking';
import { enabledMoves, take, undo } from '../state/exploring';
import { lastIndex, seek, stepBy, togglePlaying, trace } from '../state/player';
import { singleKeyShortcuts } from '../state/preferences';
import {
  askingTheRoom,
  dialog,
  embedded,
  openDialog,
  presenting,
  sheet,
  view,
} from '../state/screen';

export function stopPresenting(): void {
  presenting.value = false;
  askingTheRoom.value = false;
  sheet.value = undefined;
}

function nextPane(distance: number): void {
  const panes = [...document.querySelectorAll<HTMLElement>('[data-pane]')].filter(
    (pane) => pane.offsetParent !== null,
  );
  const at = panes.findIndex((pane) => pane.contains(document.activeElement));
  const pane = panes.at((Math.max(at, distance < 0 ? 0 : -1) + distance) % panes.length);
  const editor = pane?.querySelector<HTMLElement>('.monaco-editor [role="textbox"]');
  (editor ?? pane)?.focus();
}

const NAVIGATION_KEYS: Record<string, () => void> = {
  ArrowLeft: () => stepBy(-1),
  ArrowRight: () => stepBy(1),
  Home: () => seek(0),
  End: () => seek(lastIndex.value),
  Backspace: undo,
};

const CLICKER_KEYS: Record<string, () => void> = {
  PageUp: () => stepBy(-1),
  PageDown: () => stepBy(1),
};

const CHARACTER_KEYS: Record<string, () => void> = {
  ' ': togglePlaying,
  w: () => trace.value?.violation?.why && openDialog('why'),
  v() {
    view.value = VIEW_NAMES[(VIEW_NAMES.indexOf(view.value) + 1) % VIEW_NAMES.length] ?? 'stage';
  },
  s: () => embedded.value || openDialog('share'),
  p() {
    if (presenting.value) stopPresenting();
    else presenting.value = !embedded.value;
  },
  '?': () => openDialog('help'),
};

function actionFor(key: string, target: Element): (() => void) | undefined {
  if (key === 'Escape') return stopPresenting;
  if (key in NAVIGATION_KEYS) return NAVIGATION_KEYS[key];
  if (key in CLICKER_KEYS)
    return presenting.value || embedded.value ? CLICKER_KEYS[key] : undefined;
  if (!singleKeyShortcuts.value) return undefined;
  if (key === ' ' && target.closest('button, summary, [role="button"], [type="checkbox"]')) {
    return undefined;
  }
  const move = /^[1-9]$/.test(key) ? enabledMoves.value[Number(key) - 1] : undefined;
  return move ? () => take(move) : CHARACTER_KEYS[key.toLowerCase()];
}

const TEXT_FIELDS =
  'input:not([type="range"], [type="checkbox"]), textarea, select, .monaco-editor';

function onPlainKey(event: KeyboardEvent): void {
  const { key, target, ctrlKey, metaKey, altKey, defaultPrevented } = event;
  if (ctrlKey || metaKey || altKey || defaultPrevented || dialog.value) return;
  if (!(target instanceof Element) || target.closest(TEXT_FIELDS)) return;
  const action = actionFor(key, target);
  if (!action) return;
  event.preventDefault();
  action();
}

/** These work inside the editor too, so they are taken before it sees them. */
function onGlobalKey(event: KeyboardEvent): void {
  if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) checkNow();
  else if (event.key === 'F6' && !dialog.value) nextPane(event.shiftKey ? -1 : 1);
  else return;
  event.preventDefault();
  event.stopPropagation();
}

export function listenForShortcuts(): void {
  addEventListener('keydown', onGlobalKey, { capture: true });
  addEventListener('keydown', onPlainKey);
}
