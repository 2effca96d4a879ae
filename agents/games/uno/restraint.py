"""The moves that a player would call absurd in Uno."""

from kortspill.agents.games.uno.colour_restraint import name_held_colour, restrain_colours
from kortspill.agents.games.uno.outlook import size_of
from kortspill.agents.games.uno.traits import traits_of
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.games.uno.state import Phase, UnoKnowledge
from kortspill.envs.rulekit import rule, total
from kortspill.envs.spec import NONE, Ints

# A Draw Four is doubted only if so many cards of its player could have the colour that it was played on.
LEAST_TO_DOUBT = 5
SWAP_MARGIN = 1  # cards more than the smallest hand


@rule
def restrain(k: UnoKnowledge, mask: Ints) -> None:
    if k.phase == Phase.COLOUR:
        name_held_colour(k, mask, cards.NAME_COLOUR)
    elif k.phase == Phase.SWAP:
        _restrain_swapping(k, mask)
    else:
        restrain_colours(k, mask, traits_of(k))
        if mask[cards.CHALLENGE] and k.colour_before != NONE:
            _restrain_challenging(k, mask)


@rule
def _restrain_swapping(k: UnoKnowledge, mask: Ints) -> None:
    fewest = total(k.hand_sizes)
    for other in range(k.players - 1):
        if mask[cards.SWAP_WITH_NEXT + other]:
            fewest = min(fewest, size_of(k, other + 1))
    for other in range(k.players - 1):
        if size_of(k, other + 1) > fewest + SWAP_MARGIN:
            mask[cards.SWAP_WITH_NEXT + other] = 0


@rule
def _restrain_challenging(k: UnoKnowledge, mask: Ints) -> None:
    accused = next_seat(k, k.seat, -1)
    if count_colour(k.known_cards[accused], k.colour_before) > 0:
        mask[cards.ACCEPT] = 0
        return
    unknown = size_of(k, -1) - total(k.known_cards[accused])
    since_drawing = k.drew_on[accused, k.colour_before]
    if unknown < LEAST_TO_DOUBT or NONE < since_drawing < LEAST_TO_DOUBT:
        mask[cards.CHALLENGE] = total(mask) == 1
