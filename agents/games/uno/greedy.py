"""The beginner: a random playable card, never a bluff or a challenge, and the colour it holds most."""

from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.play import count_colour, next_seat
from kortspill.envs.games.uno.state import ColourKnowledge, Phase, UnoKnowledge
from kortspill.envs.rulekit import any_move, below, rule
from kortspill.envs.spec import NONE, Ints, Mask


@rule
def longest_colour(hand: Ints, rng: Ints) -> int:
    """Ties go to a random one."""
    best, most, ties = 0, -1, 0
    for colour in range(cards.COLOUR_COUNT):
        count = count_colour(hand, colour)
        if count > most:
            most, ties = count, 0
        if count == most:
            ties += 1
            best = colour if below(rng, ties) == 0 else best
    return best


@rule
def random_play(k: ColourKnowledge, mask: Mask, rng: Ints, held_back: int) -> int:
    """The move for a random playable card other than `held_back`, or NONE."""
    move, count, colour = NONE, 0, longest_colour(k.hand, rng)
    for card in range(len(k.hand)):
        play = cards.wild_move(card, colour) if cards.is_wild(card) else card
        if mask[play] and card != held_back:
            count += k.hand[card]
            move = play if below(rng, count) < k.hand[card] else move
    return move


@rule
def greedy(k: UnoKnowledge, mask: Mask, rng: Ints) -> int:
    if k.phase == Phase.COLOUR and mask[cards.NAME_COLOUR]:
        return cards.NAME_COLOUR + longest_colour(k.hand, rng)
    if k.phase == Phase.SWAP:
        steps = 1
        for other in range(2, k.players):
            if k.hand_sizes[next_seat(k, k.seat, other)] < k.hand_sizes[next_seat(k, k.seat, steps)]:
                steps = other
        if mask[cards.SWAP_WITH_NEXT + steps - 1]:
            return cards.SWAP_WITH_NEXT + steps - 1
    would_bluff = k.colour != NONE and count_colour(k.hand, k.colour) > 0
    move = random_play(k, mask, rng, cards.DRAW_FOUR if would_bluff else NONE)
    if move != NONE:
        return move
    for fallback in (cards.DRAW, cards.PASS, cards.ACCEPT, cards.DECLINE):
        if mask[fallback]:
            return fallback
    return any_move(k, mask, rng)
