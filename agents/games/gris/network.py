"""The network for Gris when a suit is the goal.

Ranks then mean nothing, and weights for them would only learn noise. So the suits' tower sees counts and the last card
alone. A card's score is its suit's, with one weight more if the card came from the right.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from kortspill.envs.rulekit import CARD_COUNT, suit_of
from kortspill.envs.spec import Builder, Game, Layer, Sizes, members


def network(game: Game, rule_sets: Sequence[Mapping[str, Any]], sizes: Sizes) -> list[Layer] | None:
    if any(rules["goal"] != "suit" for rules in rule_sets):
        return None
    net, layout, width = Builder(), game.layout, sizes.width
    spans = [
        span for name, span in layout.spans.items() if span.stop - span.start < CARD_COUNT or name == "last-card.v1"
    ]
    # Each deal is played for itself, so the letters would be noise too.
    spans.remove(layout.spans["letters.v1"])
    counts = {at for span in spans for at in range(span.start, span.stop)}
    grouped, ungrouped = members(layout.groups)
    suits = net.add("select", "observation", index=[[at for at in group if at in counts] for group in grouped])
    table = net.add("select", "observation", index=[[at for at in ungrouped if at in counts]])
    for _ in range(sizes.depth):
        table = net.add("relu", net.add("linear", net.add("concat", table, net.add("mean", suits)), width=width))
        suits = net.with_context(suits, table, width)

    # A hand that may sign has no other move, so any score serves for that.
    of_moves = [*map(suit_of, range(CARD_COUNT)), 0]
    by_suit = net.add("select", net.add("linear", suits, width=1), index=[of_moves])
    start = layout.spans["from-right.v1"].start
    flags = [[start + card] for card in (*range(CARD_COUNT), 0)]
    from_right = net.add("select", "observation", net.add("select", "observation", index=flags), index=flags)
    net.add("add", by_suit, net.add("concat", net.add("linear", from_right, width=1)), name="logits")
    net.add("linear", net.add("concat", table, net.add("mean", suits)), width=1, name="value")
    return net.layers
