// Reopens the current game's pad with no connection. Pages always come from the server when it
// answers, and each release has a cache of its own, so no stale code outlives an upgrade.

const RELEASE = {{ release|tojson }};
const CACHE = `scorekeeper-${RELEASE.version}`;
const KEPT_PAD = "/kept-pad";
// A sleeping laptop does not refuse a connection; it just never answers.
const PATIENCE_MS = 3000;

const cached = (url) => caches.match(url, { cacheName: CACHE });
const pathOf = (response) => new URL(response.url).pathname;

self.addEventListener("install", (event) => {
  event.waitUntil(install());
});

self.addEventListener("activate", (event) => {
  event.waitUntil(activate());
});

self.addEventListener("message", (event) => {
  if (event.data?.keep) event.waitUntil(keep(event.data.keep));
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  if (request.method !== "GET") return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (RELEASE.files.includes(pathname)) event.respondWith(file(request));
});

async function install() {
  const earlier = await caches.match(KEPT_PAD);
  await (await caches.open(CACHE)).addAll([...RELEASE.files, RELEASE.offline]);
  if (earlier) await keep(pathOf(earlier));
  await self.skipWaiting();
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function keep(path) {
  const answer = await fetch(path).catch(() => null);
  if (answer?.headers.has("X-Works-Offline")) await (await caches.open(CACHE)).put(KEPT_PAD, answer);
}

async function file(request) {
  return (await cached(request.url)) ?? fetch(request);
}

async function page(request, path) {
  const pad = await cached(KEPT_PAD);
  const isPad = pad && path === pathOf(pad);
  const leadsToPad = pad && path === RELEASE.resume;
  const patience = new Promise((giveUp) => (isPad || leadsToPad) && setTimeout(giveUp, PATIENCE_MS));
  const answer = await Promise.race([fetch(request).catch(() => null), patience]);
  if (answer && answer.status < 500) {
    // The game has ended, or this browser has been locked out of it.
    if (isPad && !answer.headers.has("X-Works-Offline")) await (await caches.open(CACHE)).delete(KEPT_PAD);
    return answer;
  }
  if (isPad) return pad;
  if (leadsToPad) return Response.redirect(pad.url);
  return answer ?? cached(RELEASE.offline);
}
