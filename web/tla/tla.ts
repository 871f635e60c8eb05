// What the page downloads when it first meets TLA+. state/tla.ts says what it expects here.

import { batch } from '@preact/signals';
import { MAX_FILES, type Project } from '../../wasm/shared/project';
import { tlaColours } from '../languages/tla';
import { notify } from '../state/notices';
import { openNew } from '../state/opening';
import { activeFile, addFiles, project, setEntry, setOptions } from '../state/workspace';
import { tokenizeConfig, tokenizeModule } from './colours';
import { type Placed, placeFiles, placePasted } from './placing';
import { BLANK_MODULE } from './samples';

export { ConfigChoice, StarterOffer } from './Configuration';
export { Primer } from './Primer';
export { Printed } from './Printed';

tlaColours.value = { module: tokenizeModule, config: tokenizeConfig };

void navigator.serviceWorker?.ready.then(({ active, waiting, installing }) => {
  for (const worker of [active, waiting, installing]) worker?.postMessage('keep-tla');
});

function apply({ project: placed, isNew, shown }: Placed): void {
  if (Object.keys(placed.files).length > MAX_FILES) {
    notify(`A spec can have ${MAX_FILES} files at most.`);
    return;
  }
  batch(() => {
    if (isNew) openNew({ project: placed });
    else {
      addFiles(placed.files);
      if (placed.entry === project.value.entry) setOptions(placed.options);
      else setEntry(placed.entry);
    }
    if (Object.hasOwn(project.value.files, shown)) activeFile.value = shown;
  });
}

export const openBlank = () => openNew({ project: BLANK_MODULE });
export const openFiles = (files: Project['files']) => apply(placeFiles(project.value, files));
export const paste = (text: string) => apply(placePasted(project.value, text));
