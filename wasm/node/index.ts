// The package's API. docs/reference/package.md shows its use.

export type { Progress } from '../engine.js';
export type * from '../results.js';
export { assertProved, type CheckOptions, check, type Result } from './check.js';
export { assertAsExpected, checkProject, listChecks, type ProjectOptions } from './project.js';
export type { Spec, SpecText } from './spec.js';
