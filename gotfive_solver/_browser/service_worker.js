// Keeps whole releases for use offline, and serves only the one that the player has agreed to.
// A browser puts a new service worker in charge by itself once every tab is closed, so being in
// charge can't mean "agreed": that is written down apart.

// The build puts `RELEASE` above: its `name`, and its `files` as {path: integrity hash}.

const SCOPE = self.registration.scope;
const AGREEMENT = `gotfive agreement ${SCOPE}`;
const PREFIX = `gotfive release ${SCOPE} `;
const OWN = PREFIX + RELEASE.name;

let agreement = null; // Remembered, as every file of a start asks for it.

const agreed = () => (agreement ??= readAgreement());

async function readAgreement() {
  const name = await (await caches.match(SCOPE, { cacheName: AGREEMENT }))?.text();
  return name && (await caches.has(name)) ? name : null;
}

async function agree() {
  await (await caches.open(AGREEMENT)).put(SCOPE, new Response(OWN));
  agreement = null;
}

async function dropOtherReleases() {
  const kept = [OWN, await agreed()];
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && !kept.includes(name)) await caches.delete(name);
  }
}

// Other sites on this origin have caches too, which may hold anything under our addresses.
async function heldCopy(path) {
  for (const cacheName of await caches.keys()) {
    const held = cacheName.startsWith(PREFIX) && (await caches.match(path, { cacheName }));
    if (held) return held;
  }
}

async function download(path, integrity) {
  // Folders are named after their contents, so a copy that is already here will do.
  const isFixed = path.includes("/");
  const held = isFixed && (await heldCopy(path));
  if (held) return held;
  const fresh = () => fetch(path, { integrity, cache: "reload" });
  const response = await (isFixed ? fetch(path, { integrity }).catch(fresh) : fresh());
  // Some hosts redirect index.html, and a response that was redirected can't answer a navigation.
  return response.redirected ? new Response(response.body, response) : response;
}

async function install() {
  const cache = await caches.open(OWN);
  const files = Object.entries(RELEASE.files);
  await Promise.all(files.map(async ([path, hash]) => cache.put(path, await download(path, hash))));
  await self.skipWaiting();
}

async function activate() {
  if (!(await agreed())) await agree();
  await dropOtherReleases();
  await self.clients.claim();
}

async function answer(request) {
  const { origin, pathname } = new URL(request.url);
  const address = origin + pathname + (pathname.endsWith("/") ? "index.html" : "");
  const cacheName = await agreed().catch(() => null);
  return (cacheName && (await caches.match(address, { cacheName }))) || fetch(request);
}

async function status() {
  try {
    // The browser may have cleared the files to make room.
    agreement = null;
    if (!(await agreed())) await install().then(activate);
    return (await agreed()) === OWN ? "current" : "outdated";
  } catch {
    return "lost";
  }
}

async function hear({ data, source }) {
  if (data !== "update") return source.postMessage(await status());
  await agree();
  await dropOtherReleases();
  for (const tab of await self.clients.matchAll()) tab.postMessage("updated");
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => event.waitUntil(hear(event)));
self.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(SCOPE)) event.respondWith(answer(event.request));
});
