// Fetches and compiles Z3, and keeps it where the service worker looks when the page is offline.

import wasmUrl from 'z3-solver/build/z3-built.wasm?url';
import workerUrl from './z3-worker?worker&url';

export { workerUrl };

/** From the build, because a host that compresses the file reports another size or none. */
export const SOLVER_BYTES: number = import.meta.env.SOLVER_BYTES;

/** Undefined where the browser refuses storage; the solver then works online only. */
async function openCache(): Promise<Cache | undefined> {
  const name = `statewalk-solver:${new URL('./', location.href)}`;
  return globalThis.caches?.open(name).catch(() => undefined);
}

async function receive(signal: AbortSignal, onProgress: (bytes: number) => void): Promise<Blob> {
  const response = await fetch(wasmUrl, { signal });
  if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
  const reader = response.body.getReader();
  const pieces: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    pieces.push(read.value);
    bytes += read.value.length;
    onProgress(bytes);
  }
  return new Blob(pieces, { type: 'application/wasm' });
}

export async function compileZ3(
  signal: AbortSignal,
  onProgress: (bytes: number) => void,
): Promise<WebAssembly.Module> {
  const cache = await openCache();
  const kept = await cache?.match(wasmUrl).catch(() => undefined);
  if (kept) return WebAssembly.compileStreaming(kept);
  onProgress(0);
  const binary = await receive(signal, onProgress).catch((error: Error) => {
    throw new Error(`Z3 could not be downloaded (${error.message})`);
  });
  const compiled = await WebAssembly.compileStreaming(new Response(binary)).catch(
    (error: Error) => {
      throw new Error(`Z3 arrived damaged, or this browser cannot run it (${error.message})`);
    },
  );
  // The script goes first, so that finding the binary means that both are there.
  await cache
    ?.add(workerUrl)
    .then(() => cache.put(wasmUrl, new Response(binary)))
    .catch(() => {});
  return compiled;
}
