// Keeps a copy of the site, so that it works offline after one visit. The build puts `SITE` above
// this text. A new version waits until the old one's tabs are closed, since they need its files.

const PREFIX = `statewalk:${self.registration.scope}:`;
const CACHE = PREFIX + SITE.version;

async function keepSite() {
  const cache = await caches.open(CACHE);
  // Only files under assets/ have their content's hash in their name.
  const freshness = (file) => (file.startsWith('assets/') ? 'default' : 'no-cache');
  await cache.addAll(SITE.files.map((file) => new Request(file, { cache: freshness(file) })));
}

async function dropOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request) {
  const path = new URL(request.url).pathname;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(path.endsWith('/') ? `${path}index.html` : path, {
    ignoreVary: true,
  });
  if (kept && path.includes('/assets/')) return kept;
  return fetch(request).catch(() => kept ?? Response.error());
}

self.addEventListener('install', (event) => event.waitUntil(keepSite()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldVersions()));
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
