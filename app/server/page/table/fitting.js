// The table never scrolls or grows. Where a part of it is too full, its cards shrink.

import { findAll } from "../ui/dom.js";

const ZOOMS = [1, 0.92, 0.84, 0.76, 0.69, 0.62];

/** Past the last zoom, that part scrolls by itself. */
export function shrinkToFit() {
  for (const part of findAll(".seats, .mine, .centre, .fitted")) {
    for (const zoom of getComputedStyle(part).overflowY === "auto" ? ZOOMS : [1]) {
      part.style.setProperty("--zoom", `${zoom}`);
      if (part.scrollHeight <= part.clientHeight + 1 && part.scrollWidth <= part.clientWidth + 1) break;
    }
  }
}

/** For each opponent, from the left: how many cards can be read in its hand, with half of each in sight. */
export const roomInFans = () =>
  findAll(".fan").map((fan) => {
    const { paddingLeft, paddingRight } = getComputedStyle(fan);
    const width = fan.clientWidth - Number.parseFloat(paddingLeft) - Number.parseFloat(paddingRight);
    const cardWidth = fan.querySelector("[data-card]")?.clientWidth;
    return cardWidth ? Math.max(Math.floor((2 * width) / cardWidth) - 1, 1) : Infinity;
  });
