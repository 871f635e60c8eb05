// `statewalk serve`: the site that the package holds, over HTTP.

import { once } from 'node:events';
import { createReadStream, existsSync, readdirSync, statSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import { type AddressInfo, isIPv6 } from 'node:net';
import { extname, join, sep } from 'node:path';
import { pipeline } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { messageOf, Refusal } from './failures.js';
import { readArguments, readWhole } from './usage.js';

const SITE = fileURLToPath(new URL('../../dist/', import.meta.url));

/** package.json leaves this out of the site, since a dependency has the same 35 MB. */
const SOLVER_PATH = /^\/assets\/z3-built-[\w-]+\.wasm$/;

const TYPES: Record<string, string> = {
  '.css': 'text/css; charset=utf-8',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript; charset=utf-8',
  '.json': 'application/json',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.wasm': 'application/wasm',
  '.webmanifest': 'application/manifest+json',
  '.woff': 'font/woff',
  '.woff2': 'font/woff2',
};

const USAGE = {
  command: 'serve',
  operands: [],
  summary: 'Serve the page on this machine.',
  flags: { port: { type: 'string' }, host: { type: 'string', default: '127.0.0.1' } } as const,
  help: `
  --port N                  Default: $PORT, or 8080. With 0, any free port.
  --host ADDRESS            Default: 127.0.0.1, which no other machine can reach.
`,
};

/** Files by the path of their address. A request is only looked up here, never joined to a path. */
function listSite(): Map<string, string> {
  if (!existsSync(join(SITE, 'index.html'))) {
    throw new Error('the site is missing: run ./build.sh package');
  }
  const files = new Map([['/', join(SITE, 'index.html')]]);
  for (const name of readdirSync(SITE, { recursive: true, encoding: 'utf8' })) {
    const file = join(SITE, name);
    if (statSync(file).isFile()) files.set(`/${encodeURI(name.replaceAll(sep, '/'))}`, file);
  }
  return files;
}

function solverFile(): string {
  return createRequire(import.meta.url).resolve('z3-solver/build/z3-built.wasm');
}

function respond(site: Map<string, string>, request: IncomingMessage, response: ServerResponse) {
  if (request.method !== 'GET' && request.method !== 'HEAD') {
    return response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  }
  const [path = ''] = (request.url ?? '').split('?');
  const file = site.get(path) ?? (SOLVER_PATH.test(path) ? solverFile() : undefined);
  const size = file && statSync(file, { throwIfNoEntry: false })?.size;
  if (!file || size === undefined) return response.writeHead(404).end('Not found\n');
  response.writeHead(200, {
    'Content-Type': TYPES[extname(file)] ?? 'text/plain; charset=utf-8',
    'Content-Length': size,
    // Only files under assets/ have their content's hash in their name.
    'Cache-Control': path.startsWith('/assets/') ? 'max-age=31536000, immutable' : 'no-cache',
    'X-Content-Type-Options': 'nosniff',
  });
  if (request.method === 'HEAD') return response.end();
  // The only failure is a visitor who leaves.
  return pipeline(createReadStream(file), response, () => {});
}

export async function serve(args: string[]): Promise<number> {
  const flags = readArguments(args, USAGE)?.values;
  if (!flags) return 0;
  const port = readWhole('--port', flags.port ?? (process.env.PORT || '8080'), 0, 65535);
  // Node would take an empty host to mean every address.
  if (!flags.host) throw new Refusal('--host is empty', 'leave it out to serve on 127.0.0.1');
  const site = listSite();
  const server = createServer((request, response) => respond(site, request, response));
  try {
    await once(server.listen(port, flags.host), 'listening');
  } catch (error) {
    throw new Refusal(`cannot serve: ${messageOf(error)}`, 'choose another --port or --host');
  }
  const bound = server.address() as AddressInfo;
  const host = isIPv6(bound.address) ? `[${bound.address}]` : bound.address;
  process.stdout.write(`Serving the page at http://${host}:${bound.port}/\n`);
  return 0;
}
