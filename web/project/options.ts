export * from '../../wasm/shared/options.js';
