export * from '../../wasm/shared/link.js';
