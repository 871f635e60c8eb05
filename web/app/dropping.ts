// Files dropped anywhere on the page are opened.

import { openFiles } from '../state/opening';
import { embedded } from '../state/screen';

function claim(event: DragEvent): boolean {
  if (embedded.value || !event.dataTransfer?.types.includes('Files')) return false;
  event.preventDefault();
  event.stopPropagation();
  return true;
}

function showTarget(isShown: boolean): void {
  document.body.classList.toggle('dropping', isShown);
}

export function listenForDrops(): void {
  const beforeTheEditor = { capture: true };
  addEventListener('dragover', (event) => showTarget(claim(event)), beforeTheEditor);
  addEventListener('dragleave', () => showTarget(false), beforeTheEditor);
  addEventListener(
    'drop',
    (event) => {
      showTarget(false);
      if (claim(event)) void openFiles([...(event.dataTransfer?.files ?? [])]);
    },
    beforeTheEditor,
  );
}
