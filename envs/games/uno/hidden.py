"""What a seat knows in a game with Uno's deck, and how the rest is shuffled or filled in."""

from kortspill.envs.games.shedding.hidden import redeal_hands, restore_cards
from kortspill.envs.games.shedding.piles import can_draw
from kortspill.envs.games.uno import cards
from kortspill.envs.games.uno.cards import face_of, is_number, is_wild
from kortspill.envs.games.uno.play import count_colour, next_seat, offer_jump_in
from kortspill.envs.games.uno.rules import deck_of
from kortspill.envs.games.uno.state import ColourKnowledge, ColourState, Phase, UnoKnowledge, UnoState
from kortspill.envs.rulekit import below, copy, fill, rule
from kortspill.envs.spec import NONE, Ints, KortspillError


@rule
def know(s: ColourState, seat: int, k: ColourKnowledge) -> None:
    copy(s.hands[seat], k.hand)
    k.drawn = s.drawn_card if seat == s.turn else NONE
    for holder in range(s.players):
        copy(s.seen[seat, holder], k.known_cards[holder])


@rule
def _any_unseen_card(s: ColourState, viewer: int, holder: int) -> int:
    """A random one of the holder's cards that the viewer has not seen, or NONE."""
    chosen, count = NONE, 0
    for card in range(len(s.discards)):
        for _ in range(s.hands[holder, card] - s.seen[viewer, holder, card]):
            count += 1
            if below(s.rng, count) == 0:
                chosen = card
    return chosen


@rule
def redeal_colours(s: ColourState, seat: int, offers_open: bool) -> None:
    """Redeal the hands and the drawn card. `offers_open` says whether a jump-in can be on offer now."""
    redeal_hands(s, seat, s.seen[seat])
    for viewer in range(s.players):
        for holder in range(s.players):
            # The others' memories of the old hands would give those away.
            if viewer != seat:
                fill(s.seen[viewer, holder], 0)
    if s.drawn_card != NONE and seat != s.turn:
        s.drawn_card = _any_unseen_card(s, seat, s.turn)
    if offers_open and s.actor != seat and s.hands[seat, s.top] == 0:
        offer_jump_in(s)
        if s.actor == seat:
            _hand_out_twin(s, seat)
            offer_jump_in(s)


@rule
def _hand_out_twin(s: ColourState, seat: int) -> None:
    """The seat is in turn and waits, so another must hold the twin that the redeal left in the stock."""
    first = below(s.rng, s.players)
    for steps in range(s.players):
        holder = next_seat(s, first, steps)
        card = NONE if holder == seat else _any_unseen_card(s, seat, holder)
        for index in range(s.stock_size):
            if card != NONE and s.stock[index] == s.top:
                s.stock[index] = card
                s.hands[holder, card] -= 1
                s.hands[holder, s.top] += 1
                return


@rule
def _guess_bluff(s: UnoState) -> bool:
    return s.colour_before != NONE and count_colour(s.hands[next_seat(s, s.turn, -1)], s.colour_before) > 0


@rule
def redeal(s: UnoState, seat: int) -> None:
    redeal_colours(s, seat, s.phase == Phase.PLAY and s.rules.jump_in == 1)
    if seat != next_seat(s, s.turn, -1):
        s.bluffed = _guess_bluff(s)


def restore_colours(
    k: ColourKnowledge, s: ColourState, record: type[ColourKnowledge], pack: Ints, offers_open: bool
) -> None:
    restore_cards(k, s, record, pack, k.known_cards)
    if (k.known_cards[k.seat] > k.hand).any():
        raise KortspillError("The view's 'known_cards' give the viewer a card that is not in 'hand'.")
    s.seen[k.seat] = k.known_cards
    s.seen[k.seat, k.seat] = 0
    s.drawn_card = k.drawn
    if k.drawn != NONE and not k.hand[k.drawn]:
        raise KortspillError(f"The view's 'drawn' is {cards.CARDS.names[k.drawn]!r}, which is not in 'hand'.")
    if k.drawn != NONE and k.seat != k.turn:
        raise KortspillError("The view has a 'drawn' card, but it is another seat's 'turn'.")
    if not k.over and not k.hand_sizes[: k.players].all():
        raise KortspillError("The view's 'hand_sizes' has a seat with no cards, but the game is not 'over'.")
    if not is_wild(k.top) and k.colour != k.top // cards.FACES:
        colour = cards.COLOURS.names[k.top // cards.FACES]
        raise KortspillError(f"The view's 'top' is {cards.CARDS.names[k.top]!r}, so 'colour' must be {colour!r}.")
    if k.to_move and k.seat != k.turn and not (offers_open and is_number(k.top) and k.hand[k.top]):
        raise KortspillError("The view's 'to_move' is true out of turn, but the seat cannot jump in.")
    if k.drawn != NONE and k.phase != Phase.DRAWN:
        raise KortspillError("The view has a 'drawn' card, so its 'phase' must be 'drawn'.")
    if k.phase == Phase.DRAWN and k.drawn == NONE and can_draw(s):
        if k.seat == k.turn:
            raise KortspillError("In the phase 'drawn', the view must say which card was 'drawn'.")
        s.drawn_card = int(s.hands[k.turn].argmax())
    if (k.pending > 0) != (k.phase == Phase.PENALTY):
        raise KortspillError("The view's 'pending' must be above 0 in the phase 'penalty', and only then.")
    if k.pending > 0 and k.top != cards.DRAW_FOUR and face_of(k.top) != cards.DRAW_TWO:
        raise KortspillError("The view has cards 'pending', but its 'top' is no Draw Two or Draw Four.")


def check_phase(k: ColourKnowledge, names_colour: bool, adds_more: bool) -> None:
    """For the phases `colour` and `more`, which each game numbers in its own way."""
    if (k.colour == NONE) != names_colour:
        raise KortspillError("The view's 'colour' must be null in the phase 'colour', and only then.")
    if adds_more and not (is_number(k.top) and k.laid > 0):
        raise KortspillError("In the phase 'more', the view's 'top' must be a number and 'laid' at least 1.")


def restore(k: UnoKnowledge, s: UnoState) -> None:
    restore_colours(k, s, UnoKnowledge, cards.PACKS[deck_of(k)], k.phase == Phase.PLAY and k.rules.jump_in)
    check_phase(k, k.phase == Phase.COLOUR, k.phase == Phase.MORE)
    if k.phase == Phase.MORE and not k.rules.several_at_once:
        raise KortspillError("The view's 'phase' is 'more', which needs the house rule 'several_at_once'.")
    if k.laid and k.phase != Phase.MORE:
        raise KortspillError("The view's 'laid' must be 0 outside the phase 'more'.")
    if k.phase == Phase.SWAP and k.top != cards.SWAP and not (k.rules.seven_zero and face_of(k.top) == 7):
        raise KortspillError("The view's 'phase' is 'swap', but its 'top' swaps no hands.")
    if (k.colour_before != NONE) != (k.top == cards.DRAW_FOUR and k.pending == 4 and k.rules.challenge):
        raise KortspillError("The view needs 'colour_before' while a Draw Four can be challenged, and only then.")
    s.bluffed = _guess_bluff(s)
