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
  report: ['explain', 'search'],
  check: ['front/json', 'search', 'simulate', 'symbolic'],
  teach: ['check', 'report'],
  command: ['teach', 'export', 'statewalk.h'],
  cli: ['statewalk.h'],
};
