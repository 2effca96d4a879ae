"""The contract between a game and the engine."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from kortspill.common.errors import KortspillError
from kortspill.envs.spec.events import Events
from kortspill.envs.spec.families import Families
from kortspill.envs.spec.features import Block, Layout
from kortspill.envs.spec.fields import Vocabulary
from kortspill.envs.spec.moves import Moves
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import Floats, Ints
from kortspill.envs.spec.spaces import OlderSpaces, Spaces
from kortspill.envs.spec.table import Knowledge, State
from kortspill.envs.spec.wording import Wording

Mask = NDArray[np.int8]  # a cell for each move: 1 if it is legal, else 0


@dataclass(frozen=True, kw_only=True)
class Hints:
    """What keeps a game's conformance tests quick."""

    # House rules that make a match a single deal.
    one_deal: Mapping[str, Any] = field(default_factory=dict)
    # For some house rules, the only values that the tests of random tables use.
    values: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    # Whether random games are long. Each kind of move is then as likely, and only a sample of positions is tested.
    is_long: bool = False


@dataclass(frozen=True)
class Preview:
    """A function of a view in an exported `bot.mjs`. It has the name of a field, and returns that field."""

    field: str  # of the view
    # rule(k, s, numbers): as `Game.derive`, but it writes this field. The view may lack any field.
    rule: Callable[[Any, Any, Ints], int]
    doc: str  # for the module's types and the export's README


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Game:
    """In the functions, `s` is a record of `state` and `k` one of `knowledge`.

    `check`, `prepare`, `deal`, `legal`, `apply`, `pay`, `know`, `derive` and `redeal` are compiled, so they and all
    they call are `@rule`s.
    """

    name: str
    title: str
    # Goes up when the same seed and moves would play out differently.
    version: int
    # Markdown, with the sections Rules, Rulings, Moves and Payoff.
    guide: str
    players: range
    default_players: int
    state: type[State]
    knowledge: type[Knowledge]
    # `Moves`, or only their names. Read them through `typed_moves`.
    moves: Vocabulary
    events: Events = field(default_factory=Events)
    # The observation of today. A block that a release has used stays in one of these three, unchanged.
    blocks: tuple[Block, ...]
    retired_blocks: tuple[Block, ...] = ()
    # The earlier values of `env_version`, from 0. `blocks` and `moves` are the newest.
    older_spaces: tuple[OlderSpaces, ...] = ()
    # The tables that `train --any-rules` learns.
    families: Families | None = None
    # The view's fields that are also in the environments' info.
    info: tuple[str, ...] = ()
    # Whether the last share -1 and the rest +1. Otherwise the first share +1 and the rest -1.
    has_loser: bool = False
    # Whether the table has `scores` by seat that are penalty points, so that results show their mean.
    has_penalty_points: bool = False
    # Whether a seat ever has more than one move.
    has_choices: bool = True
    # Whether `apply` adds to `s.training_rewards`. Training then learns from those, with each deal as an episode.
    # They may depend on hidden cards, since no bot is shown them.
    shapes_rewards: bool = False
    # Moves that do step by step what another does at once. Bots leave them to people.
    by_hand_moves: range = range(0)
    # Whether all seats choose at once. They then move one by one, each unseen by the others, the last move
    # resolves the turn, and `legal` works for any of them as the actor.
    simultaneous: bool = False
    # The view's fields that hold the cards which a seat can move.
    held_in: tuple[str, ...] = ("hand",)
    # What `check` and `derive` can answer. Braces take their numbers by position, and `players` and rules by name.
    refusals: tuple[str, ...] = ()
    wording: Wording = field(default_factory=Wording)
    hints: Hints = field(default_factory=Hints)
    # More functions of a view for an exported `bot.mjs`.
    previews: tuple[Preview, ...] = ()

    # check(s, numbers): NONE, or which of `refusals` keeps this table from being played, with up to 8 numbers for it.
    # `s` is a blank state that holds the players and the rules.
    check: Callable[[Any, Ints], int] | None = None
    # prepare(s): work out in that state, once it has passed, what follows from the rules.
    prepare: Callable[[Any], None] | None = None
    # deal(s): start the game in a blank state that holds the players, the rules and an origin.
    deal: Callable[[Any], None]
    # legal(s, mask): set the moves of `s.actor` to 1 in a mask of zeros.
    legal: Callable[[Any, Mask], None]
    # apply(s, move): make a legal move. At the end, call `finish`, which records the result.
    apply: Callable[[Any, int], None]
    # know(s, seat, k): write each of the seat's private fields. The engine copies the public ones.
    know: Callable[[Any, int, Any], None]
    # derive(k, s, numbers): write the `derived` fields of an app's view, for `bot.mjs`, and answer as `check` does.
    # `s` is a state before the deal. Without this rule the app must give those fields.
    derive: Callable[[Any, Any, Ints], int] | None = None
    # redeal(s, seat): shuffle all that the seat cannot know, with `s.rng`.
    redeal: Callable[[Any, int], None]
    # restore(k, s): put the private cards of a view, and the unseen ones anywhere, in a state that has
    # the public fields. Raises KortspillError if no state fits.
    restore: Callable[[Any, Any], None]
    # count_cards(s): how many of each card there are, wherever they lie. Play must never change it.
    count_cards: Callable[[Any], Ints]
    # penalise(s, seat, cards): charge for a slip that a person noticed.
    penalise: Callable[[Any, int, int], None] | None = None
    # pay(s, payoffs): write payoffs from -1 to 1 that sum to zero, where they do not follow from the places alone.
    pay: Callable[[Any, Floats], None] | None = None
    # explain(s, move): why an illegal move is so, as a sentence.
    explain: Callable[[Any, int], str | None] | None = None

    def __post_init__(self) -> None:
        # A feature block that cannot work is refused where it is declared.
        _ = self.spaces

    def __repr__(self) -> str:
        return f"<game {self.name}>"

    @cached_property
    def options(self) -> type[Options]:
        options: type[Options] = get_type_hints(self.state)["rules"]
        return options

    @cached_property
    def layout(self) -> Layout:
        """The current observation."""
        return Layout(self.knowledge, self.blocks)

    @cached_property
    def spaces(self) -> tuple[Spaces, ...]:
        """By `env_version`."""
        older = [(Layout(self.knowledge, one.blocks), one.moves) for one in self.older_spaces]
        return tuple(Spaces(version, *own) for version, own in enumerate([*older, (self.layout, len(self.moves))]))

    @cached_property
    def known_blocks(self) -> dict[str, Block]:
        """Each block that a trained bot may name."""
        known: dict[str, Block] = {}
        for block in (*self.blocks, *self.retired_blocks, *(one for old in self.older_spaces for one in old.blocks)):
            if known.setdefault(block.name, block) != block:
                raise KortspillError(f"Two different feature blocks are named {block.name!r}.")
        return known

    @cached_property
    def cards(self) -> Vocabulary:
        return self.knowledge.vocabularies["cards"]

    @cached_property
    def typed_moves(self) -> Moves:
        return self.moves if isinstance(self.moves, Moves) else Moves.parse(self.moves, self.cards)

    def with_choices(self) -> "Game":
        """This game, if a bot can be trained for it."""
        if not self.has_choices:
            raise KortspillError(
                f"{self.title} has no choices: the only move is {self.moves.names[0]!r}, so all bots play alike and "
                f"there is nothing to learn or to export. Try: kortspill simulate {self.name}"
            )
        return self
