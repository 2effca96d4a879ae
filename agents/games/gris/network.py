"""The network for Gris.

No rank is better than another, and weights for each would only learn noise. So the suits' tower sees counts and the
last card alone. A card's score is its suit's, plus a weighted sum of facts about the card that all cards share. Those
about its rank are blank unless the goal is four of a kind.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, rank_of, suit_of
from kortspill.envs.spec import Builder, Game, Layer, Sizes, members


def _card_cells(game: Game, card: int, *blocks: str) -> list[int]:
    """Where these blocks tell of the card, or of how many there are of its rank."""
    cells: list[int] = []
    for name in blocks:
        span = game.layout.spans[name]
        if name.startswith("ranks-"):
            width = (span.stop - span.start) // RANK_COUNT
            first = span.start + width * rank_of(card)
            # A rank with no card is left out of the view, so the cell for 0 is never set.
            cells += range(first + 1, first + width)
        else:
            cells.append(span.start + card)
    return cells


def network(game: Game, rule_sets: Sequence[Mapping[str, Any]], sizes: Sizes) -> list[Layer] | None:
    # A tower for the ranks is the general network's.
    if sizes.rank_width and any(rules["goal"] != "suit" for rules in rule_sets):
        return None
    net, layout, width = Builder(), game.layout, sizes.width
    spans = [
        span for name, span in layout.spans.items() if span.stop - span.start < CARD_COUNT or name == "last-card.v1"
    ]
    # Each deal is played for itself, so the letters would be noise too.
    for name in ("letters.v1", "losing-letters.v1"):
        spans.remove(layout.spans[name])
    counts = {at for span in spans for at in range(span.start, span.stop)}
    grouped, ungrouped = members(layout.groups)
    suits = net.add("select", "observation", index=[[at for at in group if at in counts] for group in grouped])
    table = net.add("select", "observation", index=[[at for at in ungrouped if at in counts]])
    for _ in range(sizes.depth):
        table = net.add("relu", net.add("linear", net.add("concat", table, net.add("mean", suits)), width=width))
        suits = net.with_context(suits, table, width)

    # A hand that may sign has no other move, so any score serves for that.
    cards = [*range(CARD_COUNT), 0]
    by_suit = net.add("select", net.add("linear", suits, width=1), index=[list(map(suit_of, cards))])
    gating = "from-right.v1", "ranks-held.v1"
    gate = net.add("select", "observation", index=[_card_cells(game, card, *gating) for card in cards])
    seen = *gating, "ranks-passed.v1", "ranks-received.v1", "last-card.v1"
    facts = net.add("select", "observation", gate, index=[_card_cells(game, card, *seen) for card in cards])
    net.add("add", by_suit, net.add("concat", net.add("linear", facts, width=1)), name="logits")
    net.add("linear", net.add("concat", table, net.add("mean", suits)), width=1, name="value")
    return net.layers
