function runCommand(request: unknown): Promise<unknown> {
  const start = performance.now();
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  worker.postMessage(request);
  return new Promise((resolve, reject) => {
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.onmessage = ({ data }) =>
      resolve({ ...data, seconds: (performance.now() - start) / 1000 });
  });
}

Object.assign(globalThis, { runCommand });
