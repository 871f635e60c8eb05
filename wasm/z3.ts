// Z3 as WebAssembly, called synchronously. That blocks, so it belongs in a worker of its own, which
// is ended to interrupt it.
//
// The package's documented `eval_smtlib2_string` hands its text to another thread after freeing it,
// and needs cross-origin isolation. This uses the Emscripten module under it, so the package's
// version is pinned.

import initZ3, { type Z3Options } from 'z3-solver/build/z3-built.js';

// The other solver starts timer threads, which there is no way to start here.
const SET_UP = '(set-option :combined_solver.ignore_solver1 true)';

/** Returns a function from SMT-LIB commands to what Z3 prints for them. */
export async function loadZ3(options: Z3Options = {}): Promise<(query: string) => string> {
  const z3 = await initZ3(options);
  const context = z3._Z3_mk_context(z3._Z3_mk_config());
  z3._set_noop_error_handler(context);
  const evaluate = (query: string): string => {
    // On the heap: a query may be larger than the stack.
    const bytes = new TextEncoder().encode(`${query}\0`);
    const pointer = z3._malloc(bytes.length) >>> 0;
    if (pointer === 0) throw new Error('it has no memory for the query');
    z3.HEAPU8.set(bytes, pointer);
    const reply = z3.ccall(
      'Z3_eval_smtlib2_string',
      'string',
      ['number', 'number'],
      [context, pointer],
    );
    z3._free(pointer);
    return reply;
  };
  evaluate(SET_UP);
  return evaluate;
}
