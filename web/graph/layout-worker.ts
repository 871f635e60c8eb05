// The worker that runs Graphviz.

import { instance } from '@viz-js/viz';

const graphviz = instance();

self.onmessage = async ({ data: dot }: MessageEvent<string>) => {
  try {
    self.postMessage(JSON.parse((await graphviz).renderString(dot, { format: 'json0' })));
  } catch {
    self.postMessage(undefined);
  }
};
