// A worker with the full engine, which is downloaded when a TLA+ spec first needs it.

import { loadEngine } from '../../wasm/full-engine';
import { serve } from './worker';

serve(loadEngine());
