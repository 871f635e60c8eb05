// One Z3 session. It is sent the compiled WebAssembly first, and then queries.

import type { SolverReply } from '../../wasm/engine';
import { loadZ3 } from '../../wasm/z3';
import { holdWorkerLock } from '../platform/worker-lock';

let evaluate: ((query: string) => string) | undefined;

function start(compiled: WebAssembly.Module): Promise<(query: string) => string> {
  return new Promise((resolve, reject) => {
    const options = {
      locateFile: (path: string) => path,
      instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        WebAssembly.instantiate(compiled, imports)
          .then((instance) => receive(instance, compiled))
          .catch(reject);
        return {};
      },
    };
    loadZ3(options).then(resolve, reject);
  });
}

async function respond(message: WebAssembly.Module | string): Promise<SolverReply> {
  try {
    if (typeof message !== 'string') evaluate = await start(message);
    else if (evaluate) return { text: evaluate(message) };
    return { text: '' };
  } catch (error) {
    return { failure: `Z3 failed (${error instanceof Error ? error.message : 'no reason given'})` };
  }
}

const isWatched = holdWorkerLock();
self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  await isWatched;
  self.postMessage(await respond(data));
};
