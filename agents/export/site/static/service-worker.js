// Keeps one export's files in the browser, so that the site works offline.

/** `files` has each one's checksum by its path. The export adds the call. */
// biome-ignore lint/correctness/noUnusedVariables: the last line calls it
function serveOffline(release, files) {
  const worker = /** @type {any} */ (self);
  const { scope } = worker.registration;
  // Several sites may share an origin, and with it the caches.
  const prefix = `kortspill ${scope} `;

  async function keep(path) {
    // The checksum keeps an upload that is half done from being cached. Some hosts add to a page, so that has none.
    const integrity = path === "index.html" ? "" : files[path];
    const reply = await fetch(scope + path, { cache: "reload", integrity });
    if (!reply.ok) throw new Error(`${path} answers ${reply.status}.`);
    // As a new response, since one that a host redirected cannot be given to a navigation.
    const copy = new Response(await reply.blob(), { headers: { "Content-Type": reply.headers.get("Content-Type") } });
    await (await caches.open(prefix + release)).put(scope + path, copy);
  }

  async function dropOlderReleases() {
    const older = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== prefix + release);
    await Promise.all(older.map((name) => caches.delete(name)));
  }

  worker.addEventListener("install", (event) => {
    event.waitUntil(Promise.all(Object.keys(files).map(keep)).then(() => worker.skipWaiting()));
  });
  worker.addEventListener("activate", (event) => {
    event.waitUntil(dropOlderReleases().then(() => worker.clients.claim()));
  });
  worker.addEventListener("fetch", (event) => {
    const [address] = event.request.url.split(/[?#]/);
    const path = address.slice(scope.length) || "index.html";
    if (event.request.method === "GET" && address.startsWith(scope) && Object.hasOwn(files, path)) {
      const kept = caches.match(scope + path, { cacheName: prefix + release });
      event.respondWith(kept.then((reply) => reply ?? fetch(event.request)));
    }
  });
}
