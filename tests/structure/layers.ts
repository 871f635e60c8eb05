// Which folder may use which. A folder may use those that its row names, and whatever they may.
// A file belongs to the longest name that its path starts with.

export type Layers = Record<string, string[]>;

/** Under engine/. docs/internals/architecture.md says what each folder holds. */
export const ENGINE: Layers = {
  'statewalk.h': [],
  base: [],
  value: ['base'],
  model: ['base'],
  eval: ['value', 'model'],
  symmetry: ['eval'],
  space: ['symmetry'],
  fast: ['space'],
  trace: ['eval'],
  temporal: ['trace'],
  search: ['fast', 'temporal'],
  simulate: ['fast', 'trace'],
  symbolic: ['temporal'],
  explain: ['trace', 'space'],
  export: ['eval'],
  front: ['trace'],
  'front/quint': ['front'],
  'front/json': ['front/quint'],
  'front/pluscal': ['base'],
  'front/tla': ['front', 'front/pluscal'],
  report: ['explain', 'search'],
  check: ['front/json', 'front/tla', 'search', 'simulate', 'symbolic'],
  teach: ['check', 'report'],
  repl: ['check', 'report'],
  command: ['teach', 'repl', 'export', 'statewalk.h'],
  cli: ['statewalk.h'],
};

/** Each may use all those before it. */
const inOrder = (first: string[], names: string[]): Layers =>
  Object.fromEntries(names.map((name, i) => [name, i > 0 ? [names[i - 1]] : first]));

/** The TypeScript. docs/internals/page.md says what each folder holds. */
export const HOSTS: Layers = {
  'wasm/results.ts': [],
  'wasm/shared': ['wasm/results.ts'],
  wasm: ['wasm/shared'],
  'wasm/node': ['wasm'],
  'wasm/node/action': ['wasm/node'],
  'wasm/node/mcp': ['wasm/node'],
  'wasm/node/cli.ts': ['wasm/node/mcp'],
  ...inOrder(
    ['wasm'],
    [
      ...['styles', 'platform', 'values', 'views.ts', 'languages', 'project', 'solver', 'engine'],
      ...['trace', 'exports', 'controls', 'stage', 'sequence', 'tree', 'state', 'graph', 'editor'],
      ...[
        'verdicts',
        'explore',
        'player',
        'dialogs',
        'tla',
        'classroom',
        'app',
        'main.tsx',
        'offline',
      ],
      ...['notices', 'vite.config.ts'],
    ].map((name) => `web/${name}`),
  ),
};
