export * from '../../wasm/shared/project.js';
