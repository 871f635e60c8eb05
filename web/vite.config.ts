import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

// Monaco writes inline styles, and WebAssembly needs its own kind of eval. Nothing else is let in.
const CONTENT_SECURITY_POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** In the page itself, because static hosts seldom let a site set headers. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: (html) =>
    html.replace(
      /<meta charset.*>/,
      `$&\n    <meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`,
    ),
};

const inPackages = (path: string) => resolve(import.meta.dirname, '../node_modules', path);

const SHIPPED_LICENCES = [
  'preact/LICENSE',
  '@preact/signals/LICENSE',
  'diff/LICENSE',
  'lucide/LICENSE',
  'marked/LICENSE',
  'uqr/LICENSE',
  'monaco-editor/LICENSE',
  'monaco-editor/ThirdPartyNotices.txt',
  '@fontsource/jetbrains-mono/LICENSE',
  'z3-solver/LICENSE.txt',
];

// This package has no licence file to copy.
const VIZ_NOTICE = `@viz-js/viz

Viz.js is copyright (c) Michael Daines, under the MIT licence: https://github.com/mdaines/viz-js
It contains, in object code form, Graphviz (Eclipse Public License; the source code is at
https://www.graphviz.org) and Expat (MIT licence; https://libexpat.github.io).
`;

const notices: Plugin = {
  name: 'notices',
  generateBundle() {
    const read = (path: string) => readFileSync(inPackages(path), 'utf8');
    const texts = [VIZ_NOTICE, ...SHIPPED_LICENCES.map((path) => `${path}\n\n${read(path)}`)];
    const source = texts.join(`\n${'-'.repeat(80)}\n`);
    this.emitFile({ type: 'asset', fileName: 'notices.txt', source });
  },
};

/** Writes the service worker, with the list of files to keep and a version that follows them. */
const offline: Plugin = {
  name: 'offline',
  apply: 'build',
  writeBundle({ dir = '' }) {
    const paths = readdirSync(dir, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name))
      .sort();
    const hash = createHash('sha256');
    for (const path of paths) hash.update(readFileSync(path));
    const files = paths.map((path) => relative(dir, path).replaceAll(sep, '/'));
    const isSolver = (file: string) => file.startsWith('assets/z3-');
    const site = {
      version: hash.digest('hex').slice(0, 16),
      files: files.filter((file) => !isSolver(file)),
      solver: files.filter(isSolver),
    };
    const script = readFileSync(resolve(import.meta.dirname, 'offline/service-worker.js'), 'utf8');
    writeFileSync(
      join(dir, 'service-worker.js'),
      `const SITE = ${JSON.stringify(site)};\n${script}`,
    );
  },
};

/** Monaco's JSON service would bring in every feature of the editor, beyond those that are chosen. */
const leanJsonService: Plugin = {
  name: 'lean-json-service',
  transform: {
    filter: { id: /monaco-editor\/esm\/vs\/internal\/common\/workers\.js$/ },
    handler: (code) => code.replace(/^import '.*';$/gm, ''),
  },
};

const loopback = { host: '127.0.0.1', port: Number(process.env.PORT ?? 8080), strictPort: true };

export default defineConfig({
  base: './',
  appType: 'mpa',
  publicDir: '../public',
  plugins: [contentSecurityPolicy, leanJsonService, notices, offline],
  define: {
    'import.meta.env.SOLVER_BYTES': statSync(inPackages('z3-solver/build/z3-built.wasm')).size,
  },
  optimizeDeps: { include: ['z3-solver/build/z3-built.js'] },
  worker: { format: 'es' },
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
  server: loopback,
  preview: { ...loopback, headers: { 'Content-Security-Policy': CONTENT_SECURITY_POLICY } },
});
