// The package's API. docs/reference/package.md shows its use.

export type { Progress } from '../engine.js';
export type * from '../results.js';
export { assertProved, type CheckOptions, check, type Result } from './check.js';
export type { Spec, SpecText } from './spec.js';
