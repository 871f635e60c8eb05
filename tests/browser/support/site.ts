// Builds the site, and serves it as a plain static host would: under a sub-path, on loopback, with
// no special headers.

import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { extname, join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';

export const ROOT = resolve(import.meta.dirname, '../../..');
const SUB_PATH = '/tools/statewalk/';

const TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** The solver would take seconds to pack well. */
const levelFor = (file: string) => (file.includes('/z3-') ? 1 : undefined);

export interface Site {
  url: string;
  /** The files that have been asked for. */
  served(): string[];
  close(): Promise<void>;
}

export async function serveFolder(folder: string): Promise<Site> {
  const packed = new Map<string, Buffer>();
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '', 'http://127.0.0.1');
    const file = pathname.slice(SUB_PATH.length) || 'index.html';
    try {
      if (!pathname.startsWith(SUB_PATH)) throw new Error('outside the site');
      const body =
        packed.get(file) ?? gzipSync(readFileSync(join(folder, file)), { level: levelFor(file) });
      packed.set(file, body);
      const type = TYPES[extname(file)] ?? 'text/plain; charset=utf-8';
      response.setHeader('Content-Type', type).setHeader('Content-Encoding', 'gzip').end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`,
    served: () => [...packed.keys()],
    async close() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };
}

export async function buildAndServe(): Promise<Site & { folder: string }> {
  const folder = mkdtempSync(join(tmpdir(), 'statewalk-site-'));
  // A test runner sets this to "test", which would build the page's development variant.
  const { NODE_ENV = '' } = process.env;
  process.env.NODE_ENV = 'production';
  await build({ root: join(ROOT, 'web'), logLevel: 'error', build: { outDir: folder } });
  process.env.NODE_ENV = NODE_ENV;
  const site = await serveFolder(folder);
  return {
    ...site,
    folder,
    async close() {
      await site.close();
      rmSync(folder, { recursive: true });
    },
  };
}
