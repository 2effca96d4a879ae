"""The moves that look absurd in any game with Uno's deck.

Each such game numbers its plays first, and then `draw`, `pass` and `accept`.
"""

from collections.abc import Callable
from typing import Any

from kortspill.agents.games.uno import outlook
from kortspill.agents.games.uno.going_out import goes_out
from kortspill.agents.games.uno.outlook import lets_next_out, moves_hand, size_after_moving, size_of
from kortspill.agents.games.uno.traits import HONEST_FOURS, LONG_DRAWS, SPECIAL_LAST, STACKS, WAITING_PAYS, has
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import card_played, colour_played, face_of, is_number, is_wild, wild_move
from kortspill.envs.games.uno.play import count_colour
from kortspill.envs.games.uno.state import ColourKnowledge
from kortspill.envs.rulekit import best_scoring, copy, rule, scratch, total
from kortspill.envs.spec import Ints, Mask

MOST_MOVES = len(cards.MOVES)
MARKED = 2  # in a mask, for a moment

BAD_TRADE = 3  # cards more in a new hand
LAST_SPECIALS = 2  # so few special cards are not to be left without a number, where only a number goes out
# Cards in a hand that draws by choice, or keeps a drawn card that fits.
MOST_TO_WAIT, MOST_WHERE_WAITING_PAYS = 7, 14
MOST_TO_SEEK = 9  # the same, in search of a card that stops the next player
# Cards in the next hand, against which no card is saved for later.
NEARLY_OUT, NEARLY_OUT_WHERE_WAITING_PAYS = 2, 1


@rule
def restrain_colours(k: ColourKnowledge, mask: Ints, traits: int) -> None:
    draw = wild_move(len(k.hand), 0)
    if not _keep_sure_wins(k, mask, draw, traits):
        if k.pending > 0:
            _restrain_accepting(k, mask, draw)
        elif k.laid > 0 and mask[draw + 1]:
            _restrain_adding(k, mask, draw, traits)
        else:
            _restrain_playing(k, mask, draw, traits)
    for card in range(cards.WILD, len(k.hand)):
        # Swap Hands gives the colours that the player holds to another.
        if k.hand[card] > 0 and card != cards.SWAP:
            name_held_colour(k, mask, wild_move(card, 0))


@rule
def name_held_colour(k: ColourKnowledge, mask: Ints, first: int) -> None:
    """Among the four moves from `first`, one for each colour."""
    held = 0
    for colour in range(cards.COLOUR_COUNT):
        held |= int(mask[first + colour] > 0 and count_colour(k.hand, colour) > 0) << colour
    for colour in range(cards.COLOUR_COUNT):
        if held and not held >> colour & 1:
            mask[first + colour] = 0


@rule
def _keep_sure_wins(k: ColourKnowledge, mask: Ints, draw: int, traits: int) -> bool:
    wins = False
    for move in range(draw):
        if mask[move] and goes_out(k, move, traits):
            mask[move], wins = MARKED, True
    if wins:
        for move in range(len(mask)):
            mask[move] = mask[move] == MARKED
    return wins


@rule
def _restrain_accepting(k: ColourKnowledge, mask: Ints, draw: int) -> None:
    """A stack is passed on, unless that would spend a Draw Four on two cards."""
    for move in range(draw):
        if mask[move] and (k.pending > 2 or not is_wild(card_played(move))):
            mask[draw + 2] = 0


@rule
def _backfires(k: ColourKnowledge, move: int, traits: int) -> bool:
    """Whether the play fetches a much larger hand, leaves no card to go out on, or plainly lets the next player out."""
    card, size = card_played(move), size_of(k, 0)
    if moves_hand(card, traits):
        return size_after_moving(k, card, traits) >= size + BAD_TRADE
    if is_number(card):
        if not has(traits, SPECIAL_LAST) and size <= LAST_SPECIALS + 1 and outlook.count_numbers(k) == 1:
            return True
        return outlook.together(k, card, traits) == 1 and lets_next_out(k, card, colour_played(move), traits)
    return card in (cards.WILD, cards.BLANK) and lets_next_out(k, card, colour_played(move), traits)


@rule
def _restrain_adding(k: ColourKnowledge, mask: Ints, draw: int, traits: int) -> None:
    """After a card of a number, a player needs a reason to hold back another."""
    must_add = False
    for card in range(cards.WILD):
        if not mask[card]:
            continue
        if outlook.rotates(card, traits):
            gain = outlook.size_after_zeros(k, 0) - size_after_moving(k, card, traits)
            mask[card] = gain > -BAD_TRADE
            must_add = gain >= BAD_TRADE
        elif _backfires(k, card, traits):
            mask[card] = 0
        elif not moves_hand(card, traits):
            colour = card // cards.FACES
            loses_colour = colour != k.colour and count_colour(k.hand, colour) == k.hand[card]
            must_add = must_add or not (loses_colour and count_colour(k.hand, k.colour) > 0)
    if must_add:
        mask[draw + 1] = 0


@rule
def _is_worth_keeping(k: ColourKnowledge, card: int, traits: int) -> bool:
    """A last wild is. So is a card just drawn that answers a stack, or that would be a bluff."""
    if k.drawn == card:
        if card == cards.DRAW_FOUR and has(traits, HONEST_FOURS) and count_colour(k.hand, k.colour) > 0:
            return True
        if face_of(card) == cards.DRAW_TWO:
            return has(traits, STACKS)
    elif has(traits, LONG_DRAWS):
        return False
    wilds = 0
    for wild in range(cards.WILD, len(k.hand)):
        wilds += k.hand[wild]
    return is_wild(card) and (wilds == 1 or has(traits, WAITING_PAYS))


@rule
def _restrain_playing(k: ColourKnowledge, mask: Ints, draw: int, traits: int) -> None:
    """A play that backfires is a last resort, and a player needs a reason to draw or pass in place of playing."""
    plays = sound = 0
    pays = has(traits, WAITING_PAYS)
    may_wait = size_of(k, 0) <= (MOST_WHERE_WAITING_PAYS if pays else MOST_TO_WAIT)
    seeks_a_stop = pays and size_of(k, 1) == 1 and size_of(k, 0) <= MOST_TO_SEEK and mask[draw] > 0
    may_save = size_of(k, 1) > (NEARLY_OUT_WHERE_WAITING_PAYS if pays else NEARLY_OUT)
    for move in range(draw):
        if mask[move]:
            plays += 1
            if _backfires(k, move, traits):
                mask[move] = MARKED
            else:
                sound += 1
                card = card_played(move)
                is_kept = may_save and _is_worth_keeping(k, card, traits)
                may_wait = may_wait and (is_kept or (seeks_a_stop and is_number(card)))
    # Passing and declining cost nothing, but drawing does.
    is_spared = sound > 0 or total(mask[draw + 1 :]) > 0
    for move in range(draw):
        if mask[move] == MARKED:
            mask[move] = not is_spared
    if not may_wait and (sound > 0 or (plays > 0 and not is_spared)):
        mask[draw] = mask[draw + 1] = 0


def best_restrained(
    restrain: Callable[[Any, Ints], None], score: Callable[[Any, int], float]
) -> Callable[[Any, Mask, Ints], int]:
    """The strategy that makes the move with the highest `score(k, move)` among those that `restrain` leaves."""
    best_move: Callable[[Any, Any, Ints], int] = best_scoring(score)

    @rule
    def best_restrained_move(k: ColourKnowledge, mask: Mask, rng: Ints) -> int:
        left = scratch(1, MOST_MOVES)[0][: len(mask)]
        copy(mask, left)
        restrain(k, left)
        return best_move(k, left, rng)

    return best_restrained_move
