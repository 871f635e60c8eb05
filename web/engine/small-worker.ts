// A worker with the engine that every visitor downloads, which has no TLA+.

import createEngine from '#small-engine';
import { openEngine } from '../../wasm/engine';
import { serve } from './worker';

serve(openEngine(createEngine));
