// Where the person is, kept in the address as #place or #place/panel. Back and a reload then work by themselves.

const changes = new EventTarget();

export function here() {
  const [place, panel = ""] = location.hash.slice(1).split("/");
  return { place: place || "games", panel };
}

let lastPlace = here().place;

/** @param {"place" | "panel"} what */
function announce(what) {
  lastPlace = here().place;
  changes.dispatchEvent(new Event(what));
}

addEventListener("popstate", () => announce(here().place === lastPlace ? "panel" : "place"));

/** @param {"place" | "panel"} what @param {() => void} listener @param {AbortSignal=} signal */
export const onRoute = (what, listener, signal) => changes.addEventListener(what, listener, { signal });

/** Going to the same place starts it afresh. @param {string} place */
export function go(place, isDetour = false) {
  if (place === here().place) return redirect(place);
  history.pushState({ isDetour }, "", `#${place}`);
  announce("place");
}

/** Go on, and leave no step for Back. @param {string} place */
export function redirect(place) {
  history.replaceState(null, "", `#${place}`);
  announce("place");
}

/** End a detour from this place. @param {string} place */
export const returnTo = (place) => (history.state?.isDetour ? history.back() : redirect(place));

/** @param {string} panel */
export function openPanel(panel) {
  history.pushState({ isDetour: true }, "", `#${here().place}/${panel}`);
  announce("panel");
}

export function closePanel() {
  const wasOpenedHere = history.state?.isDetour;
  // At once, since going back takes a while.
  history.replaceState(null, "", `#${here().place}`);
  if (wasOpenedHere) history.back();
  announce("panel");
}
