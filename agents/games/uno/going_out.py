"""The plays that surely win a deal, in a game with Uno's deck."""

from kortspill.agents.games.uno.outlook import moves_hand, size_of, together
from kortspill.agents.games.uno.traits import HONEST_FOURS, JUMP_IN, REVERSE_SKIPS, SEVERAL, SPECIAL_LAST, STACKS, has
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import card_played, colour_played, face_of, is_number, is_wild
from kortspill.envs.games.uno.play import cards_to_draw
from kortspill.envs.games.uno.state import ColourKnowledge
from kortspill.envs.rulekit import count_bits, fill, rule, scratch
from kortspill.envs.spec import NONE, Ints

# The most cards of a sequence. With no more, a Draw Four can always name a colour that makes the next one honest.
LONGEST = 6
SUBSETS = 1 << LONGEST


@rule
def goes_out(k: ColourKnowledge, move: int, traits: int) -> bool:
    """Whether this legal play empties the hand, or starts a sequence that does before anyone else can play."""
    card, size = card_played(move), size_of(k, 0)
    if size == together(k, card, traits):
        return True
    if size > LONGEST or k.seat != k.turn:
        return False
    if is_number(card):
        return bool(k.hand[card] == size) and _jumps_in_on_itself(card, traits)
    return k.players == 2 and _has_sequence(k, card, colour_played(move), traits)


@rule
def _jumps_in_on_itself(card: int, traits: int) -> bool:
    return has(traits, JUMP_IN) and not moves_hand(card, traits)


@rule
def _has_sequence(k: ColourKnowledge, first_card: int, first_colour: int, traits: int) -> bool:
    """With two players. A set of cards is a bit for each place in `held`."""
    held, size, first = scratch(1, LONGEST)[0], 0, 0
    for card in range(len(k.hand)):
        for _ in range(min(k.hand[card], LONGEST - size)):
            held[size], first = card, size if card == first_card else first
            size += 1
    everything = (1 << size) - 1
    if not _keeps_turn(k, held, everything, first, k.colour, traits):
        return False
    # For each set of cards that are left: those that can be on top, with the viewer to play again.
    tops = scratch(1, SUBSETS)[0]
    fill(tops, 0)
    tops[everything ^ 1 << first] = 1 << first
    for left in range(everything, 0, -1):
        for top in range(size):
            if tops[left] >> top & 1:
                # After a later Draw Four, the colour is whichever is needed.
                colour = first_colour if top == first else NONE if is_wild(held[top]) else held[top] // cards.FACES
                for at in range(size):
                    if left >> at & 1 and _follows(held[at], held[top], colour):
                        if _is_last_play(held, left, at, traits):
                            return True
                        if _keeps_turn(k, held, left, at, colour, traits):
                            tops[left ^ 1 << at] |= 1 << at
    return False


@rule
def _follows(card: int, top: int, colour: int) -> bool:
    return is_wild(card) or colour in (NONE, card // cards.FACES) or face_of(card) == face_of(top)


@rule
def _is_last_play(held: Ints, left: int, at: int, traits: int) -> bool:
    card, count = held[at], count_bits(left)
    if not is_number(card):
        return count == 1 and has(traits, SPECIAL_LAST)
    twins = of_face = 0
    for other in range(LONGEST):
        if left >> other & 1:
            twins += int(held[other] == card)
            of_face += int(face_of(held[other]) == face_of(card))
    by_twins = twins == count and (count == 1 or _jumps_in_on_itself(card, traits))
    return by_twins or (of_face == count and has(traits, SEVERAL))


@rule
def _keeps_turn(k: ColourKnowledge, held: Ints, left: int, at: int, colour: int, traits: int) -> bool:
    """Whether the other player surely misses a turn when this card is played on this colour."""
    card = held[at]
    if cards_to_draw(card) == 0:
        return face_of(card) == cards.SKIP or (face_of(card) == cards.REVERSE and has(traits, REVERSE_SKIPS))
    may_answer, bluffs = size_of(k, 1) > 1 or has(traits, SPECIAL_LAST), False
    for other in range(size_of(k, 0)):
        if left >> other & 1:
            bluffs = bluffs or (not is_wild(held[other]) and bool(held[other] // cards.FACES == colour))
        elif cards_to_draw(held[other]) > 0:
            may_answer = True
    if card == cards.DRAW_FOUR and bluffs and has(traits, HONEST_FOURS):
        return False
    return not (may_answer and has(traits, STACKS))
