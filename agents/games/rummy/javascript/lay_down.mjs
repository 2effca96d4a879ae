// The melds that `lay-down` lays: those of the best plan, and then the natural cards that go on them.

import { CARDS, cardAt, handOf, RANKS, range, sum, wildCards } from "./cards.mjs";
import { bestPlan, grow, shortfall } from "./solver.mjs";

/** The natural cards for the plan's first slot: from low to high, each that the later ones can do without. */
function claimRun(naturals, [first, ...later]) {
  const { gaps } = shortfall(naturals, [first, ...later]);
  let run = first;
  return first.cards.filter((card) => {
    run = { ...run, cards: run.cards.slice(1) };
    if (!naturals[card]) return false;
    const filled = { ...run, length: run.length - 1, need: run.need - 1 };
    naturals[card] -= 1;
    const after = shortfall(naturals, [filled, ...later]);
    const isClaimed = after.gaps === gaps && after.lack === 0;
    if (isClaimed) run = filled;
    else naturals[card] += 1;
    return isClaimed;
  });
}

/** As a view's `melds` lists them, but for the seat. */
export function layDown(cards, contract, owed, points) {
  const hand = handOf(cards, contract);
  const plan = bestPlan(hand, contract, owed, points);
  if (!plan) throw new Error("The view's 'hand' does not hold this round's contract.");
  const [unclaimed, left] = [[...hand.naturals], [...hand.naturals]];
  const wilds = wildCards(contract).flatMap((wild) => cards.filter((card) => card === wild));
  const leftOfSet = (set) => set.cards.flatMap((card) => Array(left[card]).fill(card));
  const take = (card) => {
    left[card] -= 1;
    return card;
  };

  // Owed jokers that no gap asks for go in place of natural cards, in the first melds that allow it.
  let surplus = Math.max(0, owed - shortfall(unclaimed, plan).gaps);
  const laid = plan.map((slot, index) => {
    const claimed = slot.isSet ? leftOfSet(slot) : claimRun(unclaimed, plan.slice(index));
    const held = slot.isSet ? Math.min(slot.length, sum(slot.cards.map((card) => unclaimed[card]))) : claimed.length;
    const naturals = claimed.slice(0, Math.max(held - surplus, slot.need)).map(take);
    surplus -= held - naturals.length;
    const naturalAt = (place) => (slot.isSet ? naturals[place] : naturals.find((card) => card === slot.cards[place]));
    return { slot: { ...slot }, cards: range(slot.length).map((place) => naturalAt(place) ?? wilds.shift()) };
  });

  for (const meld of laid.filter(({ slot }) => slot.isSet)) meld.cards.push(...leftOfSet(meld.slot).map(take));
  for (const meld of laid.filter(({ slot }) => !slot.isSet)) {
    grow(meld.slot, left, (card, end) => (end === "low" ? meld.cards.unshift(card) : meld.cards.push(card)));
  }
  return laid.map(({ slot, cards }) => ({
    ...(slot.isSet ? { set: RANKS[slot.start] } : { run: CARDS[cardAt(slot.suit, slot.start)] }),
    cards: cards.map((card) => CARDS[card]),
  }));
}
