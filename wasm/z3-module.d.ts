// The parts of z3-solver's Emscripten module that z3.ts uses.

declare module 'z3-solver/build/z3-built.js' {
  export interface Z3Options {
    locateFile?(path: string): string;
    /** The WebAssembly, for a host that has downloaded it itself. */
    wasmBinary?: ArrayBuffer | Uint8Array;
  }

  export interface Z3Module {
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _free(pointer: number): void;
    _Z3_mk_config(): number;
    _Z3_mk_context(config: number): number;
    _set_noop_error_handler(context: number): void;
    ccall(name: string, result: 'string', types: 'number'[], args: number[]): string;
  }

  export default function initZ3(options: Z3Options): Promise<Z3Module>;
}
