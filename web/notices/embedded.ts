// The work of others that arrives inside another package or binary, with no licence file of its
// own there. `licences/` has the texts.

export interface Embedded {
  /** It is in the site if the path of a bundled file matches. */
  within: RegExp;
  /** `$1` is the first group of that match. */
  title: string;
  notice: string;
  licence?: string;
}

const WEBASSEMBLY = /build\/wasm\/(?:small-)?engine\.|\/z3-solver\/|\/@viz-js\/viz\//;
const VIZ = /\/@viz-js\/viz\//;

export const EMBEDDED: Embedded[] = [
  {
    within: WEBASSEMBLY,
    title: 'Emscripten',
    notice: 'Its runtime is in each WebAssembly module, and in the script that loads it.',
    licence: 'emscripten.txt',
  },
  {
    within: WEBASSEMBLY,
    title: 'musl',
    notice: 'The C library in each WebAssembly module.',
    licence: 'musl.txt',
  },
  {
    within: WEBASSEMBLY,
    title: 'LLVM: compiler-rt, libc++ and libc++abi',
    notice: 'The compiler’s support libraries, where a WebAssembly module needs them.',
    licence: 'llvm.txt',
  },
  {
    within: VIZ,
    title: 'Viz.js',
    notice: 'Copyright (c) Michael Daines',
    licence: 'mit.txt',
  },
  {
    within: VIZ,
    title: 'Graphviz',
    notice: `In Viz.js, in object code form, under the Eclipse Public License, of which version 1.0
follows. Its source code, with the licence of each release, is at https://www.graphviz.org.`,
    licence: 'epl-1.0.txt',
  },
  {
    within: VIZ,
    title: 'Expat',
    notice: `In Viz.js, in object code form.
Copyright (c) 1998-2000 Thai Open Source Software Center Ltd and Clark Cooper
Copyright (c) Expat maintainers`,
    licence: 'mit.txt',
  },
  {
    within: /\/codicon\.ttf$/,
    title: 'Codicons',
    notice: `The editor’s icon font, unchanged, from https://github.com/microsoft/vscode-codicons.
Copyright (c) Microsoft Corporation`,
    licence: 'cc-by-4.0.txt',
  },
  {
    within: /\/monaco-editor\/.*\/dompurify\//,
    title: 'DOMPurify',
    notice: `In the editor. Copyright (c) Cure53 and other contributors. It is used under the Apache
License 2.0, whose text is under LLVM.`,
  },
  {
    within: /\/monaco-editor\/.*\/dompurify\//,
    title: 'regenerator-runtime',
    notice: 'In DOMPurify.\nCopyright (c) 2014-present, Facebook, Inc.',
    licence: 'mit.txt',
  },
  {
    within: /\/monaco-editor\/esm\/external\/((?:@[^/]+\/)?[^/]+)\//,
    title: '$1',
    notice: 'In the editor.\nCopyright (c) Microsoft Corporation',
    licence: 'mit.txt',
  },
];
