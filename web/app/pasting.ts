// A whole TLA+ module or configuration, pasted anywhere, goes to the file that it belongs in.

import { normaliseText, stemOf, tlaModuleName } from '../../wasm/shared/project';
import { languageOfName } from '../languages/languages';
import { holdsConfig, TLA, TLA_CONFIG } from '../languages/tla';
import { dialog, embedded } from '../state/screen';
import { loadTla } from '../state/tla';
import { activeFile, isAssigned } from '../state/workspace';

/** `path` is the file that is being edited, if one is. */
function needsPlacing(text: string, path = ''): boolean {
  const language = languageOfName(path);
  if (TLA.isPasted(text)) return language !== TLA || stemOf(path) !== tlaModuleName(text);
  return holdsConfig(text) && language !== TLA_CONFIG;
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (embedded.value || isAssigned.value || dialog.value || !(target instanceof Element)) return;
  const isInEditor = target.matches('.monaco-editor :is([role="textbox"], .inputarea)');
  if (!isInEditor && target.closest('input, textarea')) return;
  const text = normaliseText(clipboardData?.getData('text/plain') ?? '');
  if (!needsPlacing(text, isInEditor ? activeFile.value : undefined)) return;
  event.preventDefault();
  event.stopPropagation();
  void loadTla().then((support) => support?.paste(text));
}

export function listenForPastes(): void {
  addEventListener('paste', onPaste, { capture: true });
}
