"""What a play leads to, in a game with Uno's deck, as far as the player can tell."""

from kortspill.agents.games.uno.traits import SEVEN_SWAPS, SEVERAL, SPECIAL_LAST, ZERO_ROTATES, has
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import face_of, is_number, is_wild
from kortspill.envs.games.uno.play import next_seat
from kortspill.envs.games.uno.state import ColourKnowledge
from kortspill.envs.rulekit import rule, total, whole


@rule
def size_of(k: ColourKnowledge, steps: int) -> int:
    """Of the hand so many seats on from the viewer."""
    return whole(k.hand_sizes[next_seat(k, k.seat, steps)])


@rule
def fewest_cards(k: ColourKnowledge) -> int:
    """Among the other players."""
    fewest = size_of(k, 1)
    for steps in range(2, k.players):
        fewest = min(fewest, size_of(k, steps))
    return fewest


@rule
def count_face(k: ColourKnowledge, face: int) -> int:
    count = 0
    for colour in range(cards.COLOUR_COUNT):
        count += whole(k.hand[colour * cards.FACES + face])
    return count


@rule
def count_numbers(k: ColourKnowledge) -> int:
    count = 0
    for face in range(cards.SKIP):
        count += count_face(k, face)
    return count


@rule
def together(k: ColourKnowledge, card: int, traits: int) -> int:
    """How many cards can go in a play that starts with this one."""
    return count_face(k, face_of(card)) if has(traits, SEVERAL) and is_number(card) and k.seat == k.turn else 1


@rule
def rotates(card: int, traits: int) -> bool:
    return face_of(card) == 0 and has(traits, ZERO_ROTATES)


@rule
def moves_hand(card: int, traits: int) -> bool:
    swaps = card == cards.SWAP or (face_of(card) == 7 and has(traits, SEVEN_SWAPS))
    return swaps or card == cards.SHUFFLE or rotates(card, traits)


@rule
def size_after_zeros(k: ColourKnowledge, zeros: int) -> int:
    """Of the hand that the viewer holds once it has played so many more 0s, and the hands have moved."""
    steps = (k.laid + zeros) % k.players
    return size_of(k, -steps) if steps else size_of(k, 0) - zeros


@rule
def size_after_moving(k: ColourKnowledge, card: int, traits: int) -> int:
    """Of the smallest hand that the viewer can get with a card that moves hands."""
    if card == cards.SHUFFLE:
        return (total(k.hand_sizes) - 1) // whole(k.players)
    if not rotates(card, traits):
        return fewest_cards(k)
    smallest = size_after_zeros(k, 1)
    for zeros in range(2, together(k, card, traits) + 1):
        smallest = min(smallest, size_after_zeros(k, zeros))
    return smallest


@rule
def lets_next_out(k: ColourKnowledge, top: int, colour: int, traits: int) -> bool:
    """Whether the next player's last card is known, and matches this top card or colour."""
    if size_of(k, 1) != 1:
        return False
    known = k.known_cards[next_seat(k, k.seat, 1)]
    for card in range(cards.WILD):
        if known[card] > 0 and (is_number(card) or has(traits, SPECIAL_LAST)):
            return card // cards.FACES == colour or (not is_wild(top) and face_of(card) == face_of(top))
    return False
