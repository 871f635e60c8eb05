export * from '../../wasm/shared/format.js';
