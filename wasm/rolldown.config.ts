// Bundles the Node host into build/node. It is CommonJS, which Node starts sooner than modules, and
// which test runners of either kind can load.

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig, type Plugin } from 'rolldown';

const inRoot = (path: string) => resolve(import.meta.dirname, '..', path);
const { dependencies } = JSON.parse(readFileSync(inRoot('package.json'), 'utf8'));

const extraFiles: Plugin = {
  name: 'extraFiles',
  generateBundle() {
    // The API's declarations name `#engine`, which is looked up in the nearest package.json.
    const manifest = { type: 'commonjs', imports: { '#engine': { types: './engine.d.ts' } } };
    const files = {
      'engine.wasm': readFileSync(inRoot('build/wasm/engine.wasm')),
      'engine.d.ts': readFileSync(inRoot('wasm/module.d.ts')),
      'package.json': JSON.stringify(manifest),
    };
    for (const [fileName, source] of Object.entries(files)) {
      this.emitFile({ type: 'asset', fileName, source });
    }
  },
};

export default defineConfig({
  input: {
    cli: inRoot('wasm/node/cli.ts'),
    index: inRoot('wasm/node/index.ts'),
    action: inRoot('wasm/node/action/main.ts'),
    'dialogue-worker': inRoot('wasm/node/dialogue-worker.ts'),
    'job-worker': inRoot('wasm/node/job-worker.ts'),
    'solver-worker': inRoot('wasm/node/solver-worker.ts'),
  },
  platform: 'node',
  external: (id) => Object.keys(dependencies).some((name) => `${id}/`.startsWith(`${name}/`)),
  plugins: [extraFiles],
  output: { dir: inRoot('build/node'), cleanDir: true, format: 'cjs', dynamicImportInCjs: false },
});
