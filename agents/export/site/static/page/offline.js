// Starts the service worker. Browsers have one only on https and on loopback, and elsewhere the site needs its host.

const { serviceWorker } = navigator;
let isTouched = false;

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (isTouched = true), { capture: true });

// A newer export has been fetched. One who has begun to play is not interrupted, and gets it at the next visit.
if (serviceWorker?.controller) serviceWorker.oncontrollerchange = () => isTouched || location.reload();

serviceWorker?.register(new URL("../service-worker.js", import.meta.url)).then(
  // Left to itself, a browser looks for a newer export only later. Offline the look fails, and nothing is lost.
  (registration) => registration.update().catch(() => {}),
  (error) => console.warn(`The site will not work offline: ${error.message}`),
);

export {};
