"""What goes into a kit: a game at its default table, and the bots."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kortspill.agents.heuristic.bot import best_strategy, strategies
from kortspill.agents.naming import MASTER, has_master, masters_file, shipped_file
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.levels import LEVEL_NAMES
from kortspill.agents.neural.restraint import has_restraint
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Game
from kortspill.envs.spec.records import shown_fields


@dataclass(frozen=True)
class Kit:
    # What a deal has unless the app says otherwise.
    variant: Variant
    # The bot that plays unless the app names another: a strategy, or a level of the network.
    bot: str
    checkpoint: Checkpoint | None = None
    # Whether that bot plays with `master`'s search, where it can.
    searches: bool = False

    @property
    def game(self) -> Game:
        return self.variant.game

    @property
    def network(self) -> Checkpoint | None:
        """What the core runs. It cannot run a user's own module, which the kit has only as ONNX."""
        return None if self.checkpoint is None or self.checkpoint.metadata.own_network else self.checkpoint

    @cached_property
    def levels(self) -> list[str]:
        """The network's named ones, after the point on the dial that was exported, if it is another."""
        if not self.network:
            return []
        exported = self.network.metadata.level
        return [*([] if exported in LEVEL_NAMES else [exported]), *LEVEL_NAMES]

    @cached_property
    def bots(self) -> list[str]:
        return list(dict.fromkeys([*strategies(self.game), *self.levels, *[MASTER] * self.has_master]))

    @property
    def has_master(self) -> bool:
        return has_master(self.game)

    @property
    def default_bot(self) -> str:
        return MASTER if self.searches else self.bot

    @cached_property
    def masters_network(self) -> Checkpoint | None:
        """The shipped `master`'s own for the default rules, in a kit of the shipped `hard`."""
        if not (self.network and masters_file(self.game).exists()):
            return None
        own, shipped = self.network.weights, Checkpoint.load(shipped_file(self.game)).weights
        is_shipped = own.keys() == shipped.keys() and all(np.array_equal(own[name], shipped[name]) for name in own)
        return Checkpoint.load(masters_file(self.game)).in_16_bits() if is_shipped else None

    @property
    def masters_strategy(self) -> str | None:
        """What `master` searches over, or None for the network."""
        return None if self.network else self.bot if self.searches else best_strategy(self.game)

    @property
    def has_dial(self) -> bool:
        """Whether it takes `skill@X`. In a game with no choices that is a strategy, as the levels are."""
        return bool(self.network) or (not self.game.has_choices and "hard" in self.bots)

    @property
    def seat_counts(self) -> range:
        """The numbers of players that a view for the bot may have."""
        return range(min(2, self.game.players[0]), self.game.knowledge.max_seats + 1)

    @cached_property
    def fields_read(self) -> set[str]:
        """By the network. A rule-based bot may read any."""
        if self.checkpoint:
            return {block.field for block in self.checkpoint.metadata.layout.blocks}
        return set(shown_fields(self.game.knowledge))

    @cached_property
    def fields_to_give(self) -> list[str]:
        """The derived fields that the bot reads, and that the game has no rule to work out from a view."""
        derived = [name for name, field in shown_fields(self.game.knowledge).items() if field.shown.derived]
        is_read = set(derived) if has_restraint(self.game) else self.fields_read
        return [] if self.game.derive else [name for name in derived if name in is_read]
