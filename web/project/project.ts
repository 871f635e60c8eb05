export { BadInput } from '../../wasm/shared/input.js';
export * from '../../wasm/shared/project.js';
