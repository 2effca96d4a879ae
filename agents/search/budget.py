"""How much a search may spend on one move."""

import re
from dataclasses import dataclass
from typing import Self

from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.search.core import MOST_STEPS, REDEAL_STEPS, Settings
from kortspill.agents.search.race import FEWEST_REDEALS
from kortspill.common.errors import KortspillError, quote
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.spec import NONE, Game

DEFAULT_ROLLOUTS, FEWEST_ROLLOUTS, MOST_ROLLOUTS = 500, 16, 1_000_000
SHORTEST, LONGEST = 0.001, 600
BUDGET = re.compile(r"(?P<rollouts>[0-9]{1,9})|(?P<time>[0-9]*\.?[0-9]+)(?P<unit>m?s)")

# The choices in all of `master`'s rollouts for a move, unless the game's `MASTER_STEPS` says how many fit in 50 ms.
MASTER_STEPS = 6000
# That is for a network of up to so many weights. A rule-based bot is several times as quick.
USUAL_WEIGHTS, RULE_BASED_FACTOR = 40_000, 3
MASTER_DEPTH, MASTER_CHALLENGERS = 32, 5


def _masters_steps(game: Game) -> int:
    declared = for_bots(game, "MASTER_STEPS")
    return (declared.get(game.name) if isinstance(declared, dict) else declared) or MASTER_STEPS


@dataclass(frozen=True)
class Budget:
    rollouts: int = DEFAULT_ROLLOUTS
    seconds: float | None = None
    # Whether it counts the choices in the rollouts, which take the same time early and late in a deal.
    is_masters: bool = False

    @classmethod
    def parse(cls, text: str | None) -> Self:
        if text is None:
            return cls()
        if found := BUDGET.fullmatch(text.casefold()):
            if found["rollouts"] and FEWEST_ROLLOUTS <= int(found["rollouts"]) <= MOST_ROLLOUTS:
                return cls(int(found["rollouts"]))
            seconds = float(found["time"] or 0) / (1000 if found["unit"] == "ms" else 1)
            if SHORTEST <= seconds <= LONGEST:
                return cls(MOST_ROLLOUTS, seconds)
        raise KortspillError(
            f"The budget for a move is {FEWEST_ROLLOUTS} to {MOST_ROLLOUTS:,} rollouts, as in search@500:expert, "
            f"or a time from 1ms to {LONGEST}s, as in search@200ms:expert. It cannot be {quote(text)}."
        )

    @property
    def in_python(self) -> "Budget":
        """For a bot that only Python can run, whose pace is its own."""
        return Budget() if self.is_masters else self

    @property
    def challengers(self) -> int:
        return self.rollouts // FEWEST_REDEALS - 1

    def settings(self, game: Game, player: BotMetadata | int) -> Settings:
        """For rollouts by a network, or by the strategy with this number."""
        steps, unlimited = _masters_steps(game), self.rollouts * (MOST_STEPS + REDEAL_STEPS)
        if isinstance(player, int):
            steps = steps * RULE_BASED_FACTOR if self.is_masters else unlimited
            return Settings(player, 0, False, False, MOST_STEPS, self.rollouts, steps, self.challengers)
        # A network has never seen what follows from such a move, and its value can be far off there.
        tries_absurd = bool(for_bots(game, "SEARCHES_PAST_RESTRAINT"))
        network = NONE, player.temperature, "value" in player.shapes, tries_absurd
        if self.is_masters:
            steps = steps * USUAL_WEIGHTS // max(player.weight_count, USUAL_WEIGHTS)
            return Settings(*network, MASTER_DEPTH, self.rollouts, steps, MASTER_CHALLENGERS)
        # The default number of rollouts then takes as long as `master`. Each goes on to the seat's next choice.
        depth = max(steps // DEFAULT_ROLLOUTS - game.default_players, 1)
        return Settings(*network, depth, self.rollouts, unlimited, self.challengers)


MASTERS_BUDGET = Budget(2000, is_masters=True)
