// Cards in flight. Each deed says which places its cards leave and enter, and the layouts mark those with `data-zone`.

import { cardArt } from "../cards/art.js";
import { find, h, range, render } from "../ui/dom.js";
import { pace } from "../ui/header.js";
import { holderOf } from "./story.js";

const [MOST_FROM_A_DEED, MOST_FROM_A_BEAT] = [4, 24];

/** The narrowest zone that the screen has for one end of a deed. @param {Deed} deed @param {string} place */
function zoneOf(deed, place) {
  const holder = holderOf(deed, place);
  const names = [`${place} ${deed.meld ?? deed.seat}`, place === "stock_size" ? "stock" : place];
  const selectors = (holder === undefined ? names : [`hand ${holder}`]).map(
    (name) => `[data-zone="${CSS.escape(name)}"]`,
  );
  return [...selectors, `[data-seat="${holder}"]`].map(find).find((zone) => zone?.offsetWidth);
}

/** @param {HTMLElement | undefined} zone @param {string | null} card */
const cardIn = (zone, card) =>
  card === null ? undefined : [...(zone?.querySelectorAll(`[data-card="${CSS.escape(card)}"]`) ?? [])].at(-1);

/** @param {Element} element @returns {{x: number, y: number, width: number}} its middle, and a card's width there */
function spot(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2, width: Math.min(width, height / 1.4) };
}

/**
 * Call it before the table is redrawn, and call what it returns afterwards.
 * @param {Deed[]} deeds
 */
export function prepareFlights(deeds) {
  if (pace() === 0 || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const flights = deeds.flatMap((deed) => {
    const { leaves, enters } = deed;
    if (!leaves || !enters) return [];
    const cards = deed.cards ?? range(deed.count ?? 0).map(() => null);
    return cards.slice(-MOST_FROM_A_DEED).map((card) => {
      const zone = zoneOf(deed, leaves);
      return { deed, leaves, enters, card, from: zone && spot(cardIn(zone, card) ?? zone) };
    });
  });
  return () => {
    const duration = Math.min(400, pace() * 0.5);
    const gap = Math.min(duration / 3, (duration * 1.5) / flights.length);
    flights.slice(0, MOST_FROM_A_BEAT).forEach(({ deed, leaves, enters, card, from }, index) => {
      const [source, target] = [zoneOf(deed, leaves), zoneOf(deed, enters)];
      const start = from ?? (source && spot(source));
      if (start && target) fly(card, start, target, { duration, delay: index * gap });
    });
  };
}

/**
 * @param {string | null} card @param {ReturnType<typeof spot>} from @param {HTMLElement} zone
 * @param {{duration: number, delay: number}} timing
 */
function fly(card, from, zone, timing) {
  const landed = cardIn(zone, card);
  const to = spot(landed ?? zone);
  const carrier = find("#air").appendChild(document.createElement("div"));
  const place = { "--x": `${to.x - to.width / 2}px`, "--y": `${to.y - to.width * 0.7}px`, "--card": `${to.width}px` };
  render(carrier, h(".flying.unseen", place, cardArt(card)));
  const frames = {
    translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"],
    scale: [from.width / to.width, 1],
    opacity: landed ? [1, 1] : [1, 1, 1, 0],
  };
  const flight = carrier.children[0].animate(frames, { ...timing, easing: "cubic-bezier(.3,.6,.3,1)" });
  flight.onfinish = () => carrier.remove();
  landed?.animate({ opacity: [0, 0] }, timing.delay + timing.duration);
}
