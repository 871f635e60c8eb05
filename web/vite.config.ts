// How the site is built and served.

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { defineConfig, type Plugin } from 'vite';
import { thirdPartyNotices } from './notices/plugin.ts';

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

const notices = thirdPartyNotices(import.meta.dirname);
const { version } = JSON.parse(readFileSync(inPackages('../package.json'), 'utf8'));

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
    const isForTla = (file: string) => /^assets\/(tla-|engine-.*\.wasm$)|\.(tla|cfg)$/.test(file);
    const site = {
      version: hash.digest('hex').slice(0, 16),
      files: files.filter((file) => !isSolver(file) && !isForTla(file)),
      tla: files.filter(isForTla),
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
  plugins: [contentSecurityPolicy, leanJsonService, notices.page, offline],
  define: {
    'import.meta.env.VERSION': JSON.stringify(version),
    'import.meta.env.SOLVER_BYTES': statSync(inPackages('z3-solver/build/z3-built.wasm')).size,
  },
  optimizeDeps: { include: ['z3-solver/build/z3-built.js'] },
  worker: { format: 'es', plugins: () => [notices.worker()] },
  build: {
    outDir: '../dist',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 4500,
    reportCompressedSize: false,
  },
  server: loopback,
  preview: { ...loopback, headers: { 'Content-Security-Policy': CONTENT_SECURITY_POLICY } },
});
