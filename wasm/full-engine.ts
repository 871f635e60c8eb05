// The engine with every front end. Only the page has a smaller one too.

import createEngine from '#engine';
import { type Engine, type IdentifyFile, openEngine } from './engine.js';

export function loadEngine(
  interrupted?: () => boolean,
  identifyFile?: IdentifyFile,
): Promise<Engine> {
  return openEngine(createEngine, interrupted, identifyFile);
}
