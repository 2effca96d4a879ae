"""A trained bot's description, as checkpoints and exports both store it."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from kortspill.agents.neural.levels import (
    FIRST_LEVELS,
    Level,
    LevelName,
    Setting,
    level_named,
    levels_with,
    settings_of,
)
from kortspill.agents.neural.own_network import OwnNetwork
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.families import unfamiliar_rules
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.network import Layer, Shape, shapes_of, weight_shapes

# The fields that no cached property reads. Training changes them often.
UNCACHED_FIELDS = {"temperature", "decisions", "levels", "level"}


def _oldest_format(fields: Mapping[str, Any]) -> int:
    """The format of the first release that plays such a bot rightly. An older one would pass over the new fields."""
    levels = {fields.get("level", "hard"), *fields.get("levels", ())}
    if fields.get("restrained") or fields.get("any_rules") or not levels.issubset(FIRST_LEVELS):
        return 3
    return 2 if fields.get("own_network") else 1


def _complete(levels: dict[LevelName, Level]) -> dict[LevelName, Level]:
    if missing := [name for name in FIRST_LEVELS if name not in levels]:
        raise ValueError(f"it lacks {missing[0]}")
    return levels


class _Stamp(BaseModel):
    format: str
    format_version: int


class BotMetadata(_Stamp):
    FORMAT: ClassVar[str] = "kortspill-checkpoint"
    VERSION: ClassVar[int] = 3

    game: str
    game_version: int
    players: int
    rules: dict[str, Any]
    moves: tuple[str, ...]
    blocks: tuple[str, ...]
    layers: tuple[Layer, ...]
    temperature: float = Field(ge=0, allow_inf_nan=False)
    decisions: int  # that it was trained on
    # What it learned besides `players` and `rules`. It learned each count with each set of rules.
    other_players: tuple[int, ...] = ()
    other_rules: tuple[dict[str, Any], ...] = ()
    # Whether it also learned the tables of the game's `families`.
    any_rules: bool = False
    # Whether it sees, and chooses among, only the moves that the game's `RESTRAINT` leaves.
    restrained: bool = False
    # `beginner` may be left out, and then follows from `easy`.
    levels: Annotated[dict[LevelName, Level], AfterValidator(_complete)] = Field(default_factory=levels_with)
    # A level's name, or `skill@X`.
    level: Annotated[str, AfterValidator(level_named)] = "hard"
    # In place of `layers`.
    own_network: OwnNetwork | None = None

    @classmethod
    def of(cls, **fields: Any) -> Self:
        return cls(**{**fields, "format": cls.FORMAT, "format_version": _oldest_format(fields)})

    @classmethod
    def new(
        cls, variants: Sequence[Variant], layers: Sequence[Layer], blocks: Sequence[str] = (), moves: int | None = None
    ) -> Self:
        """For a bot that is yet to learn. By default it has the game's newest feature blocks and all its moves."""
        home, game = variants[0], variants[0].game
        return cls.of(
            game=game.name,
            game_version=game.version,
            players=home.players,
            rules=home.rules,
            moves=game.moves.names[:moves],
            blocks=blocks or [block.name for block in game.blocks],
            layers=layers,
            temperature=0,
            decisions=0,
            other_players=sorted({variant.players for variant in variants} - {home.players}),
            other_rules=[variant.rules for variant in variants[1:] if variant.players == home.players],
        )

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """pydantic also copies what the cached properties hold, which an update can make stale."""
        copy = super().model_copy(update=update, deep=deep)
        copy.format_version = _oldest_format(vars(copy))
        if not UNCACHED_FIELDS.issuperset(update or ()):
            for name in vars(copy).keys() - type(self).model_fields.keys():
                del vars(copy)[name]
        return copy

    def playing(self, temperature: float, margin: float, beginner_margin: float | None = None) -> Self:
        return self.model_copy(update={"temperature": temperature, "levels": levels_with(margin, beginner_margin)})

    def at_level(self, level: str) -> Self:
        return self.model_copy(update={"level": level_named(level)})

    @classmethod
    def read(cls, text: str | bytes, source: Path) -> Self:
        """Parse stored metadata, and check that this release can play it."""
        try:
            stamp = _Stamp.model_validate_json(text)
            if stamp.format != cls.FORMAT:
                raise KortspillError(f"it is no {cls.FORMAT}")
            if stamp.format_version > cls.VERSION:
                raise KortspillError(f"it has the newer format {stamp.format_version}. Upgrade kortspill")
            metadata = cls.model_validate_json(text)
            metadata._check()
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, problem["loc"])) or "its description"
            raise KortspillError(f"Cannot load {source}: {where} is damaged ({problem['msg']}).") from None
        except ValueError as error:
            raise KortspillError(f"Cannot load {source}: {str(error).rstrip('.')}.") from None
        return metadata

    def _check(self) -> None:
        game = self.variant.game
        if self.game_version > game.version:
            raise KortspillError(f"it plays the newer version {self.game_version} of {game.name}. Upgrade kortspill")
        if self.moves not in (game.moves.names[: spaces.moves] for spaces in game.spaces):
            raise KortspillError(f"its moves are not those of {game.name}")
        self.shapes, self._trained_on  # noqa: B018 (working them out checks the blocks, the layers and the rules)

    def untrained(self, variant: Variant) -> list[str]:
        """What this variant has that the nearest one of its training had not."""
        if self.any_rules:
            newer = [name for name in variant.changed_rules if name not in (*self.rules, *variant.options.neutral)]
            home = self.variant.rules
            unmet = [name for name in unfamiliar_rules(variant) if variant.rules[name] != home[name]]
            return [f"this setting of {name}" for name in dict.fromkeys(newer + unmet)]
        counts = [] if variant.players in (self.players, *self.other_players) else [f"{variant.players} players"]
        rules = {name: value for name, value in variant.rules.items() if name not in variant.options.neutral}
        learned = (own.rules for own in self._trained_on)
        changes = ([name for name, value in rules.items() if own[name] != value] for own in learned)
        return counts + [f"this setting of {name}" for name in min(changes, key=len)]

    @property
    def settings(self) -> list[Setting]:
        return settings_of(self.levels, self.restrained)

    @property
    def env_version(self) -> int:
        """The oldest whose spaces have all its blocks and moves, or else the newest."""
        every = self.variant.game.spaces
        fits = (one for one in every if one.moves == len(self.moves) and one.layout.spans.keys() >= set(self.blocks))
        return next(fits, every[-1]).version

    @property
    def unlearned_moves(self) -> slice:
        """The moves that are made by hand, unless its training offered them."""
        by_hand = self.variant.game.by_hand_moves
        is_learned = any(variant.options.offers_by_hand_moves for variant in self._trained_on)
        return slice(0, 0) if is_learned else slice(by_hand.start, by_hand.stop)

    @property
    def weight_count(self) -> int:
        return sum(map(math.prod, self.weight_shapes.values()))

    @property
    def weight_shapes(self) -> dict[str, tuple[int, ...]]:
        return self.own_network.weights if self.own_network else weight_shapes(self.layers, self.shapes)

    @cached_property
    def _trained_on(self) -> list[Variant]:
        """One for each set of rules. A rule that is newer than the bot has its default."""
        home = self.variant
        return [home, *(Variant.of(home.game, home.players, home.rules | rules) for rules in self.other_rules)]

    @cached_property
    def variant(self) -> Variant:
        return Variant.of(self.game, self.players, self.rules)

    @cached_property
    def layout(self) -> Layout:
        """The observation that the bot learned on, which need not be the game's current one."""
        game = self.variant.game
        known = game.known_blocks
        for name in self.blocks:
            if name not in known:
                raise KortspillError(f"it needs the feature block {name!r}. Upgrade kortspill")
        return Layout(game.knowledge, [known[name] for name in self.blocks])

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        if self.own_network:
            return {"observation": Shape(1, self.layout.size), "mask": Shape(1, len(self.moves))}
        return shapes_of(self.layers, self.layout.size, len(self.moves))
