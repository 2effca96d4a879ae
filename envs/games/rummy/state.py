"""The records of contract rummy."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Annotated, Any, ClassVar, get_args

import numpy as np

from kortspill.envs import spec
from kortspill.envs.games.rummy import options
from kortspill.envs.games.rummy.cards import CARDS, CLUBS, RANKS_AND_JOKER, TWO, rank_bits
from kortspill.envs.games.rummy.contract import Contract
from kortspill.envs.games.rummy.melds import MELDS, MOST_PLAYERS
from kortspill.envs.games.rummy.moves import LARGEST_BUY, TARGETS
from kortspill.envs.games.rummy.notation import CONTRACTS, Contracts
from kortspill.envs.games.rummy.options import MOST_HELD, MOST_JOKERS, MOST_POINTS, MOST_ROUNDS, RummyOptions
from kortspill.envs.rulekit import rule, whole
from kortspill.envs.spec import NONE, Cards, Flag, Ints, Name, Names, Number, NumberByName, Numbers, Seat, Shown, Stored

LARGEST_PACK = 3 * 52 + MOST_JOKERS
CUT_BONUS = -50
SCORE = Number(low=(CUT_BONUS - MOST_POINTS) * MOST_ROUNDS)


class Phase(IntEnum):
    DRAW = 0
    BUY = 1  # a seat is offered the discard
    CONSENT = 2  # a seat is asked to let another buy
    PLAY = 3
    OPEN = 4  # the next meld of a contract that is being laid by hand
    MELD = 5  # the next card of the last meld
    PLACE = 6  # the card for `target`


ASSISTED, FULL = range(2)
NO_EXCHANGE, TO_HAND, LAY_AGAIN, TO_HAND_ANY_TIME = range(4)
LEFT, RIGHT, FEWEST_BUYS, FASTEST = range(4)


def _derived(kind: spec.Kind, doc: str, **details: Any) -> Shown:
    return Shown(kind, doc, derived=True, **details)


def _by_depth(doc: str, **details: Any) -> Shown:
    return _derived(NumberByName(), doc, of="depths", **details)


class RummyTable(spec.Table):
    vocabularies: ClassVar[Mapping[str, spec.Vocabulary]] = {
        "cards": CARDS,
        "ranks": RANKS_AND_JOKER,
        "phases": spec.Vocabulary(phase.name.lower() for phase in Phase),
        "targets": TARGETS,
        "depths": spec.Vocabulary(str(depth) for depth in range(1, LARGEST_BUY + 1)),
        "masks": spec.Vocabulary(get_args(options.MaskName)),
        "limits": spec.Vocabulary(get_args(options.JokerLimit)),
        "exchanges": spec.Vocabulary(get_args(options.Exchange)),
        "priorities": spec.Vocabulary(get_args(options.Priority)),
        "contracts": CONTRACTS,
    }
    max_seats: ClassVar[int] = MOST_PLAYERS

    rules: RummyOptions
    mask: Annotated[int, spec.house_rule(Name(), of="masks")]
    joker_limit: Annotated[int, spec.house_rule(Name(), of="limits")]
    exchange: Annotated[int, spec.house_rule(Name(), of="exchanges")]
    max_buy: Annotated[int, spec.house_rule(Number(word="any"))]
    buying_priority: Annotated[int, spec.house_rule(Name(), of="priorities")]
    points: Annotated[Ints, spec.house_rule(NumberByName(), of="ranks")]

    round_number: Annotated[int, Shown(Number(MOST_ROUNDS, low=1), "The round, from 1.")]
    sets: Annotated[int, _derived(Number(), "Sets in this round's contract.")]
    runs: Annotated[int, _derived(Number(), "Runs in this round's contract.")]
    run_length: Annotated[int, _derived(Number(), "The least length of a run in this round.")]
    at_once: Annotated[bool, _derived(Flag(), "Whether the whole hand must be laid at once.")]
    phase: Annotated[int, Shown(Name(), "What must be decided now.", of="phases")]
    melds: Annotated[
        Ints,
        Shown(
            MELDS,
            'The melds in the order laid, as in `{"seat": 1, "run": "5H", "cards": ["5H", "joker", "7H", "8H"]}`. '
            "A run goes from low to high, and `run` is what its first card stands for. A set has its rank as `set`. "
            "Both may be left out of a finished meld.",
            of="cards",
            default=[],
        ),
    ]
    down: Annotated[Ints, _derived(Flag(), "Whether the seat has laid its contract.", by_seat=True)]
    owed: Annotated[int, Shown(Number(MOST_HELD), "Freed jokers that the seat in turn must lay again.", default=0)]
    target: Annotated[
        int, Shown(Name(nullable=True), "In the phase `place`: what `onto` named.", of="targets", default=None)
    ]
    taken: Annotated[
        int, Shown(Name(nullable=True), "The discard that the seat in turn has just taken.", of="cards", default=None)
    ]
    buys: Annotated[Ints, Shown(Number(MOST_HELD), "The seat's buys in this round.", by_seat=True, default=0)]
    passed: Annotated[
        Ints, Shown(Flag(), "Whether the seat discarded the top card, or has declined it.", by_seat=True, default=False)
    ]
    request: Annotated[
        Ints,
        Shown(
            Number(LARGEST_BUY),
            "In the phase `consent`, and while the fastest buyer is sought: the cards that the seat asks for.",
            by_seat=True,
            default=0,
        ),
    ]
    consented: Annotated[Ints, Shown(Flag(), "Whether the seat has consented to that.", by_seat=True, default=False)]
    scores: Annotated[Ints, Shown(SCORE, "Penalty points so far.", by_seat=True, default=0)]
    sheet: Annotated[
        Ints, Shown(Numbers(SCORE, MOST_ROUNDS), "The seat's points in each finished round.", by_seat=True, default=[])
    ]
    stock_size: Annotated[int, Shown(Number(LARGEST_PACK), "Cards in the stock.", memory=True)]
    known_cards: Annotated[
        Ints,
        Shown(
            Cards(), "Cards that all saw go into the seat's hand, and not out.", of="cards", by_seat=True, memory=True
        ),
    ]


class RummyState(RummyTable, spec.State):
    # By round number. A round that is not played has no cards dealt.
    schedule: Annotated[Ints, Stored((MOST_ROUNDS + 2, len(options.Round._fields)), np.int8)]
    cut_chance: Annotated[spec.Floats, spec.house_rule(spec.Real())]
    pack: Annotated[Ints, Stored(("cards",), np.int8)]
    hands: Annotated[Ints, Stored((MOST_PLAYERS, "cards"), np.int8)]
    pile_size: int
    # So many cards at the bottom of the pile were made up for a view that forgot them.
    made_up: int
    # The top card of each is the last.
    pile_cards: Annotated[Ints, Stored((LARGEST_PACK,), np.int8)]
    stock: Annotated[Ints, Stored((LARGEST_PACK,), np.int8)]
    # In microseconds, for each seat that has shouted for the discards.
    shout_times: Annotated[Ints, Stored((MOST_PLAYERS,), bookkeeping=True)]

    # `prepare` makes the schedule and the pack of these.
    rounds: Annotated[Ints, spec.house_rule(Numbers(Number(), MOST_ROUNDS))]
    contracts: Annotated[Ints, spec.house_rule(Contracts(MOST_ROUNDS), of="contracts")]
    hand_size: Annotated[Ints, spec.house_rule(Numbers(Number(), MOST_ROUNDS))]
    jokers: Annotated[int, spec.house_rule(Number(word="two-a-pack"))]


_SEEN = ("discards", "known_cards")


class RummyKnowledge(RummyTable, spec.Knowledge):
    pile: Annotated[
        Ints,
        Shown(Names(LARGEST_BUY + 1), "The top discards, uppermost first: up to one more than `max_buy`.", of="cards"),
    ]
    discards: Annotated[Ints, Shown(Cards(), "The discards under those, in any order.", of="cards", memory=True)]
    top: Annotated[int, _derived(Name(nullable=True), "The first card of `pile`, or null.", of="cards")]
    asked: Annotated[int, _derived(Seat(), "Who decides now.")]
    packs: Annotated[int, _derived(Number(), "Packs in play.")]
    jokers_in_play: Annotated[int, _derived(Number(), "Jokers in those packs, beside any wild twos.")]
    melded: Annotated[Ints, _derived(Cards(), "The cards in `melds`.", of="cards")]
    fits: Annotated[Ints, _derived(Cards(), "Each card that could be laid off on a meld.", of="cards")]
    frees: Annotated[Ints, _derived(Cards(), "Each card that a joker in a run can be exchanged for.", of="cards")]
    hand_points: Annotated[int, _derived(Number(), "What the hand would cost.")]
    wilds: Annotated[int, _derived(Number(), "Jokers in the hand, wild twos included.")]
    to_buy: Annotated[int, _derived(Number(), "By how many cards the hand, with its draw, is too small to go down.")]
    short: Annotated[int, _derived(Number(), "The fewest cards that the hand must get to hold the contract's melds.")]
    gaps: Annotated[int, _derived(Number(), "The places that a best plan has no natural card for.")]
    used: Annotated[Ints, _derived(Cards(), "Each natural card that some best plan holds.", of="cards")]
    needed: Annotated[Ints, _derived(Cards(), "Each card that cannot be discarded without a new gap.", of="cards")]
    wanted: Annotated[Ints, _derived(Cards(), "Each natural card that would fill a gap.", of="cards")]
    wanted_count: Annotated[int, _derived(Number(), "The length of `wanted`.")]
    gains: Annotated[
        Ints,
        _by_depth(
            "For each number of discards up to `max_buy`: the jokers and the different `wanted` cards among them."
        ),
    ]

    outs: Annotated[
        int, _derived(Number(), "The copies of `wanted` cards that the viewer has not seen.", recalls=_SEEN)
    ]
    unseen_wilds: Annotated[int, _derived(Number(), "The jokers and wild twos that it has not seen.", recalls=_SEEN)]
    outs_lost: Annotated[
        Ints,
        _derived(
            NumberByName(),
            "When a hand that is `short` must discard: the `outs` that go with each `used` card that is not `needed`.",
            of="cards",
            recalls=_SEEN,
        ),
    ]
    cards_added: Annotated[
        Ints,
        _by_depth(
            "For each number of discards that the viewer is asked about before it is down: the cards that the hand "
            "would gain, with the penalty cards."
        ),
    ]
    points_added: Annotated[Ints, _by_depth("The points of those discards.")]
    wilds_added: Annotated[Ints, _by_depth("The jokers that they would bring.")]
    deadwood_added: Annotated[Ints, _by_depth("About how many of them would be of no use to a plan or a meld.")]
    nearer: Annotated[Ints, _by_depth("By how much they would lower `short`, at least.")]
    outs_after: Annotated[Ints, _by_depth("About how many `outs` the hand would have then.", recalls=_SEEN)]


@rule
def most_bought(t: RummyTable) -> int:
    """The most discards in one buy."""
    return LARGEST_BUY if t.max_buy == NONE else whole(t.max_buy)


@rule
def cards_kept(t: RummyTable) -> int:
    """1 if the last card must be discarded."""
    return whole(t.rules.last_discard != 0 and t.at_once == 0)


@rule
def contract_of(t: RummyTable) -> Contract:
    ranks = CLUBS & ~rank_bits(TWO) if t.rules.wild_twos else CLUBS
    limit = whole(t.joker_limit)
    return Contract(whole(t.sets), whole(t.runs), whole(t.run_length), whole(t.at_once), limit, ranks, cards_kept(t))
