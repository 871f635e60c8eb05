import { loadEngine } from '../../../wasm/full-engine';

const SLICE_MILLISECONDS = 20;

async function run({ args, text }: { args: string[]; text: string }): Promise<void> {
  const job = (await loadEngine()).start(args, { readFile: () => text });
  for (let bytes = 0; ; ) {
    const outcome = job.step(SLICE_MILLISECONDS);
    bytes = Math.max(bytes, job.progress().bytes);
    if (outcome) return postMessage({ output: outcome.stdout, megabytes: bytes / 2 ** 20 });
  }
}

self.onmessage = ({ data }) => run(data).catch(reportError);
