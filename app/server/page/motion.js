// Moving cards. The table is redrawn whole, and each card then slides in from where it was.

import { cardArt } from "./art.js";
import { h } from "./dom.js";
import { pace } from "./waiting.js";

const MOST_FLYING = 4;

/** @typedef {{card: string, zone: string, box: DOMRect, element: HTMLElement}} Placed */

/** Where each face-up card lies. @param {HTMLElement} root @returns {Placed[]} */
export function survey(root) {
  return [...root.querySelectorAll("[data-zone] [data-card]")].map((element) => ({
    card: element.getAttribute("data-card") ?? "",
    zone: element.closest("[data-zone]")?.getAttribute("data-zone") ?? "",
    box: element.getBoundingClientRect(),
    element: /** @type {HTMLElement} */ (element),
  }));
}

/** @param {DOMRect} from @param {DOMRect} to */
const offset = (from, to) =>
  `${from.x + from.width / 2 - to.x - to.width / 2}px ${from.y + from.height / 2 - to.y - to.height / 2}px`;

/** @param {HTMLElement} root @param {Placed[]} earlier @param {Change} change */
export function animate(root, earlier, { seat, verb, before, view }) {
  if (pace() === 0 || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const timing = { duration: Math.min(380, pace() * 0.7), easing: "cubic-bezier(.2,.7,.3,1)" };
  /** @param {string} selector */
  const boxOf = (selector) => root.querySelector(selector)?.getBoundingClientRect();
  const source = boxOf(`[data-zone=${verb === "take" || verb === "buy" ? "pile" : "stock"}]`);

  const left = view.deals === before.deals ? [...earlier] : [];
  /** @param {(placed: Placed) => boolean} fits */
  const claim = (fits) => (left.some(fits) ? left.splice(left.findIndex(fits), 1)[0].box : undefined);
  const cards = survey(root);
  const stayed = cards.map(({ card, zone }) => claim((one) => one.card === card && one.zone === zone));
  cards.forEach(({ card, zone, box, element }, index) => {
    const owner = element.closest("[data-from]")?.getAttribute("data-from") ?? seat;
    const origin = zone === "hand" ? source : boxOf(`[data-seat="${owner}"]`);
    const from = stayed[index] ?? claim((one) => one.card === card && one.zone !== "pile") ?? origin;
    if (from) element.animate({ translate: [offset(from, box), "0 0"] }, timing);
  });

  view.hand_sizes.forEach((size, other) => {
    const [from, to] = [source ?? boxOf(".centre"), boxOf(`[data-seat="${other}"]`)];
    if (other === view.seat || !from || !to) return;
    for (let index = 0; index < Math.min(size - before.hand_sizes[other], MOST_FLYING); index++) {
      const place = { "--x": `${to.x + to.width / 2}px`, "--y": `${to.y + to.height / 2}px` };
      const ghost = root.appendChild(h(".flying", place, cardArt(null)));
      const frames = { translate: [offset(from, to), "0 0"], scale: [1, 0.5], opacity: [1, 1, 0.2] };
      ghost.animate(frames, { ...timing, delay: index * 70, fill: "backwards" }).onfinish = () => ghost.remove();
    }
  });
}
