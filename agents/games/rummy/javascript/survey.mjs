// Which plans for a contract hold the most of a hand's natural cards. A plan names a rank for each set and the places
// of each run, all at their least length. Its gaps are the places for which the hand has no natural card.

import {
  cardAt,
  cardsOfRank,
  contractSize,
  EACH_SUIT,
  JOKER,
  PLACES,
  RANKS,
  range,
  rankOf,
  SET_LENGTH,
  setRanks,
  sum,
} from "./cards.mjs";

/** The sets take the ranks that are held most often. */
function gapsInSets(byRank, sets) {
  let gaps = 0;
  for (let least = 1; sets && least <= SET_LENGTH; least++) {
    let ranks = 0;
    for (const count of byRank) if (count >= least) ranks += 1;
    gaps += Math.max(0, sets - ranks);
  }
  return gaps;
}

/** Marks what the sets make of the cards that the runs leave. Where several ranks tie for the last, each may be it. */
function markSets(left, byRank, contract, best) {
  const ranks = setRanks(contract);
  const heldAtLeast = (least) => ranks.filter((rank) => byRank[rank] >= least).length;
  const possibleFrom = contract.sets ? [3, 2, 1, 0].find((least) => heldAtLeast(least) >= contract.sets) : Infinity;
  const isTie = heldAtLeast(possibleFrom) > contract.sets;
  for (const rank of ranks) {
    const count = byRank[rank];
    const isPossible = count >= possibleFrom;
    const isCertain = isPossible && !(isTie && Math.min(count, SET_LENGTH) === possibleFrom);
    for (const card of cardsOfRank(rank)) {
      best.used[card] ||= isPossible && left[card] > 0;
      best.spare[card] ||= left[card] > 0 && !(isCertain && count <= SET_LENGTH);
      best.wanted[card] ||= isPossible && count < SET_LENGTH;
    }
  }
}

/** Each possible run, the fullest first. */
function listWindows(naturals, length) {
  const windows = EACH_SUIT.flatMap((suit) =>
    range(PLACES + 1 - length).map((start) => range(length, start).map((place) => cardAt(suit, place))),
  );
  return windows
    .map((cards) => ({ cards, gaps: cards.filter((card) => !naturals[card]).length }))
    .sort((one, other) => one.gaps - other.gaps);
}

export function blankSurvey(gaps) {
  const [used, spare, wanted] = range(3).map(() => Array(JOKER).fill(false));
  return { gaps, used, spare, wanted };
}

/** The fewest gaps, and for each card whether some such plan holds it, leaves a copy over, or has a gap for it. */
export function survey({ naturals }, contract) {
  // Below zero for a card that the runs so far ask for in vain.
  const left = [...naturals];
  const byRank = RANKS.map((_, rank) => sum(cardsOfRank(rank).map((card) => naturals[card])));
  const windows = contract.runs ? listWindows(naturals, contract.runLength) : [];
  const leastInSets = gapsInSets(byRank, contract.sets);
  let best = blankSurvey(contractSize(contract));

  function addSets(gapsInRuns) {
    const gaps = gapsInRuns + gapsInSets(byRank, contract.sets);
    if (gaps > best.gaps) return;
    if (gaps < best.gaps) best = blankSurvey(gaps);
    for (let card = 0; card < JOKER; card++) {
      best.used[card] ||= naturals[card] > Math.max(0, left[card]);
      best.wanted[card] ||= left[card] < 0;
      best.spare[card] ||= !contract.sets && left[card] > 0;
    }
    if (contract.sets) markSets(left, byRank, contract, best);
  }

  function addRuns(runs, first, gapsSoFar) {
    if (runs === 0) return addSets(gapsSoFar);
    for (let index = first; index < windows.length; index++) {
      const { cards, gaps } = windows[index];
      if (gapsSoFar + runs * gaps + leastInSets > best.gaps) break;
      let ownGaps = 0;
      for (const card of cards) {
        if (left[card]-- > 0) byRank[rankOf(card)] -= 1;
        else ownGaps += 1;
      }
      addRuns(runs - 1, index, gapsSoFar + ownGaps);
      for (const card of cards) if (++left[card] > 0) byRank[rankOf(card)] += 1;
    }
  }

  addRuns(contract.runs, 0, 0);
  return best;
}
