// Starts the page.

import './styles/tokens.css';
import './styles/base.css';
import { computed, effect } from '@preact/signals';
import { render } from 'preact';
import { baseName } from '../wasm/shared/project';
import { App } from './app/App';
import { listenForDrops } from './app/dropping';
import { listenForPastes } from './app/pasting';
import { listenForShortcuts } from './app/shortcuts';
import { crashes, queries, searches } from './engine/client';
import { includesTla } from './languages/languages';
import { laterRecords } from './platform/storage';
import { startChecking } from './state/checking';
import { provideClassroom } from './state/classroom';
import { notify } from './state/notices';
import { startOffering } from './state/offering';
import { followAddress } from './state/opening';
import { dark, embedded, firstPictureIsDrawn } from './state/screen';
import { loadTla, provideTla } from './state/tla';
import { project, unsaved } from './state/workspace';

queries.warmUp();
searches.warmUp();
crashes.addEventListener('crash', (event) => {
  notify(`The checker crashed and has been restarted: ${(event as ErrorEvent).message}`);
});

if (laterRecords(() => localStorage).length > 0) {
  notify('Some work in this browser was saved by a newer Statewalk. This one leaves it as it is.');
}

provideClassroom(() => import('./classroom/entry'));
provideTla(() => import('./tla/tla'));
startChecking();
startOffering();
void followAddress();
addEventListener('hashchange', followAddress);
addEventListener('beforeunload', (event) => {
  if (unsaved.value) event.preventDefault();
});
listenForShortcuts();
listenForDrops();
listenForPastes();

const hasTla = computed(() => includesTla(project.value.files));
effect(() => {
  if (hasTla.value) void loadTla();
});
effect(() => {
  document.documentElement.dataset.theme = dark.value ? 'dark' : 'light';
});
effect(() => {
  const { entry } = project.value;
  document.title = entry ? `${baseName(entry)} · Statewalk` : 'Statewalk';
});
effect(() => {
  if (!import.meta.env.PROD || embedded.value || !firstPictureIsDrawn.value) return;
  // Where it is refused, as in a private window, the page still works online.
  navigator.serviceWorker?.register('service-worker.js').catch(() => {});
});

render(<App />, document.getElementById('app') as HTMLElement);
