// Keeps a copy of the site, so that it works offline after one visit. The build puts `SITE` above
// this text. A new version waits until the old one's tabs are closed, since they need its files.

const PREFIX = `statewalk:${self.registration.scope}:`;
const CACHE = PREFIX + SITE.version;

// The solver is large, so the page keeps it here itself, and only once a check has needed it.
const SOLVER_CACHE = `statewalk-solver:${self.registration.scope}`;

async function keep(files) {
  const cache = await caches.open(CACHE);
  // Only files under assets/ have their content's hash in their name.
  const freshness = (file) => (file.startsWith('assets/') ? 'default' : 'no-cache');
  await cache.addAll(files.map((file) => new Request(file, { cache: freshness(file) })));
}

// What only TLA+ needs is kept for those who have used it, here or in an earlier version.
const TLA_MARK = SITE.tla.find((file) => !file.startsWith('assets/'));

async function keepSite() {
  await keep(
    (await caches.match(TLA_MARK, { ignoreVary: true }))
      ? [...SITE.files, ...SITE.tla]
      : SITE.files,
  );
}

async function keepTla() {
  if (!(await caches.match(TLA_MARK, { cacheName: CACHE, ignoreVary: true }))) await keep(SITE.tla);
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  const solver = await caches.open(SOLVER_CACHE);
  const isOld = ({ url }) => !SITE.solver.some((file) => url.endsWith(file));
  const kept = await solver.keys();
  if (kept.some(isOld)) await Promise.all(kept.map((request) => solver.delete(request)));
  await self.clients.claim();
}

async function respond(request) {
  const path = new URL(request.url).pathname;
  const cache = await caches.open(path.includes('/assets/z3-') ? SOLVER_CACHE : CACHE);
  const kept = await cache.match(path.endsWith('/') ? `${path}index.html` : path, {
    ignoreVary: true,
  });
  if (kept && path.includes('/assets/')) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}

self.addEventListener('install', (event) => event.waitUntil(keepSite()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldVersions()));
self.addEventListener('message', (event) => {
  if (event.data === 'keep-tla') event.waitUntil(keepTla());
});
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
