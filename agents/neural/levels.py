"""How a trained bot plays below its best, in the ways that a person does.

The levels lie on a dial of skill. Between two of them, each move is made at one or the other.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from kortspill.common.errors import KortspillError, quote
from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec.options import Chance

LevelName = Literal["beginner", "easy", "medium", "hard"]
SKILLS: dict[LevelName, float] = {"beginner": 0.0, "easy": 0.4, "medium": 0.7, "hard": 1.0}
LEVEL_NAMES, POINTS = tuple(SKILLS), tuple(SKILLS.values())
# Every file stores these, and the first release knows no others.
FIRST_LEVELS = LEVEL_NAMES[1:]
DIAL = "skill@"
DEFAULT_MARGIN = 6.0
# The margin of `beginner` in those of `easy`, for a bot that stores none.
BEGINNER_MARGINS = 3.0


class Level(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The chance that a move is made with no memory of earlier play.
    lapse: Chance = 0
    # The chance that it is any one of the moves whose logit is within `margin` of the best.
    near_miss: Chance = 0
    margin: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0


@dataclass(frozen=True)
class Setting:
    """A level as it is played."""

    lapse: float
    near_miss: float
    margin: float
    restrained: bool


def levels_with(margin: float = DEFAULT_MARGIN, beginner_margin: float | None = None) -> dict[LevelName, Level]:
    """`margin` is `easy`'s. It differs between bots, since some learn to be far surer of their moves than others."""
    levels: dict[LevelName, Level] = {
        "easy": Level(lapse=1, near_miss=0.8, margin=margin),
        "medium": Level(lapse=0.5, near_miss=0.5, margin=0.75 * margin),
        "hard": Level(),
    }
    return levels if beginner_margin is None else levels | {"beginner": _beginner(beginner_margin)}


def _beginner(margin: float) -> Level:
    return Level(lapse=1, near_miss=1, margin=margin)


def skill_of(level: str) -> float:
    """Of a level's name or of `skill@X`, in any letter case."""
    name = level.casefold()
    if name in SKILLS:
        return SKILLS[name]
    with suppress(ValueError):
        if re.fullmatch(rf"{DIAL}[0-9.e+-]+", name) and 0 <= (skill := float(name.removeprefix(DIAL))) <= 1:
            return skill
    raise KortspillError(f"{quote(level)} needs a skill from 0 (beginner) to 1 (hard), as in {DIAL}0.4.")


def level_named(level: str) -> str:
    """The one name of that point on the dial."""
    skill = skill_of(level)
    return next((name for name, own in SKILLS.items() if own == skill), f"{DIAL}{skill!r}")


def settings_of(levels: Mapping[LevelName, Level], restrained: bool) -> list[Setting]:
    """In the order of LEVEL_NAMES. `beginner` is always restrained, since its wide margin would admit absurd moves."""
    every = {"beginner": _beginner(BEGINNER_MARGINS * levels["easy"].margin), **levels}
    return [Setting(**dict(every[name]), restrained=restrained or name == "beginner") for name in LEVEL_NAMES]


@rule
def on_dial(skill: float) -> tuple[int, float]:
    """The number of the level at or below this skill, and the chance that a move is made at the next level instead."""
    level = 0
    while level + 1 < len(POINTS) and skill >= POINTS[level + 1]:
        level += 1
    if skill == POINTS[level]:
        return level, 0.0
    return level, (skill - POINTS[level]) / (POINTS[level + 1] - POINTS[level])
