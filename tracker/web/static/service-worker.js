// Opens the pads with no server. The route that serves this file puts OFFLINE in front of it.
const CACHE = `rollbook-${OFFLINE.version}`;

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldCaches()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (OFFLINE.assets.includes(pathname) || OFFLINE.shells.includes(pathname)) {
    event.respondWith(caches.match(pathname, { ignoreVary: true }).then((kept) => kept ?? fetch(request)));
  } else if (request.mode === "navigate") {
    event.respondWith(fetch(request).catch(() => Response.redirect(`${OFFLINE.shells[0]}?away`)));
  }
});

async function install() {
  const cache = await caches.open(CACHE);
  const shells = OFFLINE.shells.map((url) => new Request(url, { cache: "reload" }));
  await cache.addAll([...OFFLINE.assets, ...shells]);
  await self.skipWaiting();
}

async function dropOldCaches() {
  const old = (await caches.keys()).filter((name) => name.startsWith("rollbook-") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}
