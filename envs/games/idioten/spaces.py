"""Idioten's observations: the feature blocks of today, and those of `env_version` 0."""

from dataclasses import replace

from kortspill.envs.games.idioten.cards import CARDS, JOKER, MOST_JOKERS, MOST_OF_RANK, MOST_PACKS
from kortspill.envs.games.idioten.moves import RELEASED_MOVES
from kortspill.envs.games.idioten.options import IdiotenOptions, Power
from kortspill.envs.games.idioten.state import MOST_PLAYERS, MOST_WITH_ONE_PACK, ROW, Effect, Phase
from kortspill.envs.rulekit import CARD_COUNT, RANK_COUNT, SUIT_COUNT
from kortspill.envs.spec import Block, Form, OlderSpaces

STANDARD_CARDS, STANDARD_RANKS = range(CARD_COUNT), range(RANK_COUNT)
NEAR_SEATS, FIVE_SEATS, ALL_SEATS = (tuple(range(count)) for count in (3, MOST_WITH_ONE_PACK, MOST_PLAYERS))

RELEASED_BLOCKS = (
    Block("players.v1", "players", Form.SCALED, cap=MOST_WITH_ONE_PACK),
    Block("turn.v1", "turn", Form.PLACE, cap=2),
    Block("phase.v1", "phase", Form.ONE_HOT, names=range(Phase.FOLLOW)),
    Block("hand.v1", "hand", Form.TALLY, cap=RANK_COUNT, names=STANDARD_CARDS),
    Block("face-up.v1", "face_up", Form.TALLY, cap=RANK_COUNT, names=STANDARD_CARDS, seats=NEAR_SEATS),
    Block("known-cards.v1", "known_cards", Form.TALLY, cap=RANK_COUNT, names=STANDARD_CARDS, seats=NEAR_SEATS),
    Block("has-known-cards.v1", "known_cards", Form.REMEMBERED),
    Block("pile.v1", "pile", Form.TALLY, cap=RANK_COUNT, names=STANDARD_CARDS),
    Block("burnt.v1", "burnt", Form.TALLY, cap=RANK_COUNT, names=STANDARD_CARDS),
    Block("has-burnt.v1", "burnt", Form.REMEMBERED),
    Block("to-beat.v1", "to_beat", Form.ONE_HOT, names=STANDARD_RANKS),
    Block("matching.v1", "matching", Form.ONE_HOT, cap=2),
    Block("hand-sizes.v1", "hand_sizes", Form.SCALED, cap=24, seats=FIVE_SEATS),
    Block("near-hand-sizes.v1", "hand_sizes", Form.ONE_HOT, cap=4, seats=NEAR_SEATS),
    Block("face-down.v1", "face_down", Form.ONE_HOT, cap=3, seats=FIVE_SEATS),
    Block("stock-size.v1", "stock_size", Form.SCALED, cap=34),
    Block("low-stock.v1", "stock_size", Form.ONE_HOT, cap=4),
    Block("turns.v1", "turns", Form.SCALED, cap=300),
    Block("chance.v1", "rules.chance", Form.SCALED),
    Block("powers.v1", "rules.powers", Form.ONE_HOT, cap=len(Power) - 1, names=STANDARD_RANKS),
    Block("no-finish.v1", "rules.no_finish", Form.SCALED, names=STANDARD_RANKS),
)

_RELEASED = {block.name: block for block in RELEASED_BLOCKS}

# Each has a feature for each rank but the joker, which its twin in JOKER_TALLIES shows.
TALLIES = (
    *(_RELEASED[name] for name in ("hand.v1", "face-up.v1", "known-cards.v1", "pile.v1")),
    replace(_RELEASED["burnt.v1"], name="burnt.v2", packs=MOST_PACKS),
)
JOKER_TALLIES = tuple(
    Block(
        f"jokers-{block.name}",
        block.field,
        Form.SCALED,
        MOST_JOKERS * block.packs,
        block.seats,
        names=range(JOKER, CARDS),
    )
    for block in TALLIES
)
# These have equally many features for each rank, the joker too.
BY_RANK = (
    Block("to-beat.v2", "to_beat", Form.ONE_HOT),
    Block("powers.v2", "rules.powers", Form.ONE_HOT, cap=len(Power) - 1),
    Block("no-finish.v2", "rules.no_finish", Form.SCALED),
    Block("unseen.v1", "unseen", Form.SCALED, cap=MOST_OF_RANK - 2),
    Block("next-face-up.v1", "next_face_up", Form.SCALED, cap=ROW),
    Block("next-known.v1", "next_known", Form.SCALED, cap=SUIT_COUNT),
)
# And so have these, which tell something only of a rank at hand.
BY_RANK_AT_HAND = (
    Block("at-hand.v1", "at_hand", Form.SCALED, cap=MOST_OF_RANK),
    Block("few-at-hand.v1", "at_hand", Form.ONE_HOT, cap=SUIT_COUNT),
    Block("effects.v1", "effects", Form.ONE_HOT, cap=len(Effect) - 1),
    Block("own-answers.v1", "own_answers", Form.SCALED, cap=8),
    Block("few-own-answers.v1", "own_answers", Form.INVERSE, cap=8),
    Block("unseen-answers.v1", "unseen_answers", Form.SCALED, cap=100),
    Block("stuck-chances.v1", "stuck_chances", Form.SCALED, cap=100),
)
OF_THE_TABLE = (
    Block("players.v2", "players", Form.ONE_HOT, cap=MOST_PLAYERS),
    # It is always 1, and lets a network tell each rank its place in the order.
    Block("one.v1", "players", Form.SCALED),
    Block("seats-in.v1", "seats_in", Form.ONE_HOT, cap=5),
    Block("phase.v2", "phase", Form.ONE_HOT),
    *(_RELEASED[name] for name in ("turn.v1", "matching.v1", "has-known-cards.v1", "has-burnt.v1", "turns.v1")),
    *(_RELEASED[name] for name in ("near-hand-sizes.v1", "stock-size.v1", "low-stock.v1", "chance.v1")),
    Block("large-stock.v1", "stock_size", Form.SCALED, cap=90),
    Block("hand-sizes.v2", "hand_sizes", Form.SCALED, cap=24, seats=ALL_SEATS),
    Block("face-down.v2", "face_down", Form.SCALED, cap=ROW, seats=ALL_SEATS),
    Block("own-face-down.v1", "face_down", Form.ONE_HOT, cap=ROW),
    Block("cards-left.v1", "cards_left", Form.SCALED, cap=40, seats=ALL_SEATS),
    Block("few-cards-left.v1", "cards_left", Form.INVERSE, cap=40, seats=ALL_SEATS),
    Block("next-hand-size.v1", "next_hand_size", Form.ONE_HOT, cap=4),
    Block("next-cards-left.v1", "next_cards_left", Form.SCALED, cap=30),
    Block("few-next-cards-left.v1", "next_cards_left", Form.ONE_HOT, cap=2 * ROW + 1),
    Block("pile-size.v1", "pile_size", Form.SCALED, cap=24),
    Block("small-pile.v1", "pile_size", Form.INVERSE, cap=24),
    Block("fit-chance.v1", "fit_chance", Form.SCALED, cap=100),
    Block("chosen-takes.v1", "chosen_takes", Form.SCALED, cap=3),
    Block("swap.v1", "rules.swap", Form.SCALED),
    Block("take-when-able.v1", "rules.take_when_able", Form.SCALED),
    Block("play-drawn.v1", "rules.play_drawn", Form.SCALED),
    Block("stack-face-up.v1", "rules.stack_face_up", Form.SCALED),
    Block("jokers.v1", "rules.jokers", Form.SCALED, cap=MOST_JOKERS),
    Block("packs.v1", "rules.packs", Form.SCALED, cap=MOST_PACKS),
)
BLOCKS = (*OF_THE_TABLE, *TALLIES, *JOKER_TALLIES, *BY_RANK, *BY_RANK_AT_HAND)


def _lacks(players: int, options: IdiotenOptions) -> str | None:
    needs = {
        f"more than {MOST_WITH_ONE_PACK} players": players > MOST_WITH_ONE_PACK,
        "two packs": options.packs > 1,
        "jokers": options.jokers > 0,
        "the move 'pass'": options.play_drawn or (options.stack_face_up and options.swap),
    }
    return next((what for what, is_needed in needs.items() if is_needed), None)


OLDER_SPACES = (OlderSpaces(blocks=RELEASED_BLOCKS, moves=len(RELEASED_MOVES), lacks=_lacks),)
