// The exact solver: how far a hand is from a contract, and its best plan. It must choose as envs/games/rummy/solver.py does.
// A slot is a meld without its cards: a rank or a stretch of one suit, a length, and the natural cards that it needs.

import {
  cardAt,
  cardBeyond,
  cardsOfRank,
  contractSize,
  EACH_SUIT,
  JOKER,
  LONGEST_RUN,
  naturalsNeeded,
  PLACES,
  range,
  rankOf,
  SET_LENGTH,
  setRanks,
  sum,
} from "./cards.mjs";

const MOST_COPIES = 3;
// Far enough apart that each criterion outweighs all after it.
const PER_EXTRA = 2 ** 30;
const PER_JOKER = 2 ** 24;
const PER_CARD = 2 ** 18;

/** `gaps` and `lack` are the places, and the needed natural cards, that stay open if it has the hand to itself. */
function slotOf({ naturals }, contract, isSet, suit, start, length) {
  const cards = isSet ? cardsOfRank(start) : range(length, start).map((place) => cardAt(suit, place));
  const copies = isSet ? MOST_COPIES : 1;
  const held = sum(cards.map((card) => Math.min(naturals[card], copies)));
  const need = naturalsNeeded(contract, isSet, length);
  const extra = length - (isSet ? SET_LENGTH : contract.runLength);
  const [gaps, lack] = [Math.max(0, length - held), Math.max(0, need - held)];
  return { isSet, suit, start, length, cards, copies, need, extra, gaps, lack };
}

/**
 * Sliding a run up to its first held card loses nothing. A longer run than the least can only help where jokers
 * bridge the way from one held card to another.
 */
function listRuns(hand, contract, anyLength) {
  const least = contract.runLength;
  const holds = (suit, place) => hand.naturals[cardAt(suit, place)] > 0;
  const canBridge =
    hand.jokers > least - naturalsNeeded(contract, false, least) && !(contract.halfNatural && least === 4);
  const slots = [];
  for (let length = least; length <= (anyLength || canBridge ? LONGEST_RUN : least); length++) {
    for (const suit of EACH_SUIT) {
      for (let start = 0; start + length <= PLACES; start++) {
        const isUseful =
          anyLength || length === least
            ? holds(suit, start) || start + length === PLACES
            : holds(suit, start) && holds(suit, start + length - 1);
        if (isUseful) slots.push(slotOf(hand, contract, false, suit, start, length));
      }
    }
  }
  return slots;
}

function listSets(hand, contract, anyLength) {
  const longest = anyLength ? MOST_COPIES * EACH_SUIT.length + hand.jokers : SET_LENGTH;
  return range(longest + 1 - SET_LENGTH, SET_LENGTH).flatMap((length) =>
    setRanks(contract).map((rank) => slotOf(hand, contract, true, 0, rank, length)),
  );
}

const asked = new Int8Array(JOKER);

/**
 * The plan's gaps, and the natural cards that it lacks, when contested cards go where they help most.
 * By Hall's theorem, each is the most by which some subset of the slots asks for more than the hand can give it.
 */
export function shortfall(naturals, plan) {
  const most = { gaps: 0, lack: 0 };
  for (let subset = 1; subset < 2 ** plan.length; subset++) {
    let [gaps, lack] = [0, 0];
    asked.fill(0);
    for (let index = 0; index < plan.length; index++) {
      if (!((subset >> index) & 1)) continue;
      const { cards, copies, length, need } = plan[index];
      let given = 0;
      for (const card of cards) {
        given += Math.max(0, Math.min(copies, naturals[card] - asked[card]));
        asked[card] += copies;
      }
      gaps += length - given;
      lack += need - given;
    }
    most.gaps = Math.max(most.gaps, gaps);
    most.lack = Math.max(most.lack, lack);
  }
  return most;
}

/**
 * Offers `consider(plan, cost)` each plan that misses at most `most` cards and has room for `owed` jokers, in the
 * order that breaks ties. It returns the cost above which no more are wanted.
 */
function search(hand, contract, owed, most, consider) {
  const anyLength = owed > 0 || contract.atOnce;
  const isNear = ({ gaps, lack }) => Math.max(gaps - hand.jokers, lack) <= most;
  const runs = contract.runs ? listRuns(hand, contract, anyLength).filter(isNear) : [];
  const sets = contract.sets ? listSets(hand, contract, anyLength).filter(isNear) : [];
  const levels = [...Array(contract.runs).fill(runs), ...Array(contract.sets).fill(sets)];
  const [laterGaps, laterLack] = ["gaps", "lack"].map((part) => {
    const least = levels.map((slots) => Math.min(...slots.map((slot) => slot[part])));
    return levels.map((_, level) => sum(least.slice(level + 1)));
  });
  const mustAdd = sum(hand.naturals) + hand.jokers - contractSize(contract);
  const plan = [];
  let ceiling = Infinity;

  function extend(first, before) {
    const level = plan.length;
    const isLast = level === levels.length - 1;
    const isPromising = (gaps, lack) => isNear({ gaps: gaps + laterGaps[level], lack: lack + laterLack[level] });
    for (let index = first; index < levels[level].length; index++) {
      const slot = levels[level][index];
      const extra = before.extra + slot.extra;
      if ((contract.atOnce && extra > mustAdd) || extra * PER_EXTRA > ceiling) return;
      if (contract.atOnce && isLast && extra < mustAdd) continue;
      if (!isPromising(before.gaps + slot.gaps, before.lack + slot.lack)) continue;
      if (slot.isSet && plan.some(({ isSet, start }) => isSet && start === slot.start)) continue;
      plan.push(slot);
      const { gaps, lack } = shortfall(hand.naturals, plan);
      const cost = extra * PER_EXTRA + (gaps + laterGaps[level]) * PER_JOKER;
      const room = before.room + slot.length - slot.need;
      if (isPromising(gaps, lack) && cost <= ceiling) {
        if (!isLast) extend(levels[level + 1] === levels[level] ? index : 0, { extra, gaps, lack, room });
        else if (room >= owed) ceiling = consider(plan, cost);
      }
      plan.pop();
    }
  }

  extend(0, { extra: 0, gaps: 0, lack: 0, room: 0 });
}

/** The fewest cards that the hand must get to hold the contract's melds. `gaps` are those of its survey. */
export function cardsShort(hand, contract, gaps) {
  let isEnough = false;
  for (let short = Math.max(0, gaps - hand.jokers); short < gaps; short++) {
    search(hand, { ...contract, atOnce: false }, 0, short, () => {
      isEnough = true;
      return -1;
    });
    if (isEnough) return short;
  }
  return gaps;
}

/** The slots in which to lay the contract, or undefined if it cannot be laid. `points` are by rank. */
export function bestPlan(hand, contract, owed, points) {
  let [best, lowest] = [undefined, Infinity];
  search(hand, contract, owed, 0, (plan, cost) => {
    const total = contract.atOnce ? -1 : cost + leftOver(hand, plan, points);
    if (total < lowest) [best, lowest] = [[...plan], total];
    return lowest;
  });
  return best;
}

/** The natural cards that stay in the hand, and their points, as one cost. */
function leftOver({ naturals }, plan, points) {
  const left = [...naturals];
  for (const { cards, copies } of plan) for (const card of cards) left[card] = Math.max(0, left[card] - copies);
  for (const run of plan.filter(({ isSet }) => !isSet)) grow({ ...run }, left, () => {});
  return sum(left.map((count, card) => count * (PER_CARD + points[rankOf(card)])));
}

/** Grows a run upward and then downward with what is in `left`, and tells `add(card, end)` of each card. */
export function grow(run, left, add) {
  for (const end of ["high", "low"]) {
    for (let card = cardBeyond(run, end); left[card] > 0; card = cardBeyond(run, end)) {
      left[card] -= 1;
      run.length += 1;
      if (end === "low") run.start -= 1;
      add(card, end);
    }
  }
}
