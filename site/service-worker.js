/**
 * Keeps one version of the site for use with no network. A new one is fetched whole in the
 * background, and waits until a page that has not begun to play tells it to take over.
 */

// build.py fills these in.
const version = "VERSION";
const files = ["FILES"];

const worker = /** @type {any} */ (self);
const { scope } = worker.registration;
const folder = `${scope}${version}/`;

worker.addEventListener("install", (/** @type {any} */ event) => {
  event.waitUntil(
    caches.open(folder).then((cache) => cache.addAll(files.map((it) => folder + it))),
  );
});

worker.addEventListener("message", () => worker.skipWaiting());

worker.addEventListener("activate", (/** @type {any} */ event) => {
  const isOld = (/** @type {string} */ name) =>
    name !== folder && /^v-\w+\/$/.test(name.replace(scope, ""));
  const cleared = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((it) => caches.delete(it))));
  event.waitUntil(Promise.all([cleared, worker.clients.claim()]));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const address = event.request.url.split(/[?#]/)[0];
  if (address === scope || address === `${scope}index.html`)
    event.respondWith(kept(`${folder}index.html`));
  else if (address.startsWith(folder)) event.respondWith(kept(address));
});

/** Return a file of this version. One that is fetched on first use is kept from then on. @param {string} address */
async function kept(address) {
  const cache = await caches.open(folder);
  const found = await cache.match(address);
  // A page cannot be given a response that was redirected, as some servers do for index.html.
  if (found) return found.redirected ? new Response(found.body, found) : found;
  const response = await fetch(address);
  if (response.ok) await cache.put(address, response.clone()).catch(() => {});
  return response;
}
