"""How a trained bot plays below its best, in the ways that a person does. All levels lie on one dial of skill."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from kortspill.common.errors import KortspillError, quote
from kortspill.envs.jit.compiler import rule
from kortspill.envs.spec import Floats
from kortspill.envs.spec.options import Chance

LevelName = Literal["beginner", "easy", "medium", "hard"]
SKILLS: dict[LevelName, float] = {"beginner": 0.0, "easy": 0.4, "medium": 0.7, "hard": 1.0}
LEVEL_NAMES = tuple(SKILLS)
# Every file stores these, and the first release knows no others.
FIRST_LEVELS = LEVEL_NAMES[1:]
DIAL = "skill@"
DEFAULT_MARGIN = 6.0
# The margin of `beginner` in those of `easy`, for a bot that stores none.
BEGINNER_MARGINS = 2.0


class Level(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The chance that a move is made with no memory of earlier play.
    lapse: Chance = 0
    # The chance that it is any one of the moves whose logit is within `margin` of the best.
    near_miss: Chance = 0
    margin: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0


class Setting(NamedTuple):
    """A point on the dial."""

    skill: float
    lapse: float
    near_miss: float
    margin: float
    # The chance that a bot which learned without the game's restraint keeps to it. It shares the lapse's random number.
    restraint: float


SKILL, LAPSE, NEAR_MISS, MARGIN, RESTRAINT, WIDTH = range(len(Setting._fields) + 1)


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


def dial_of(levels: Mapping[LevelName, Level], restrained: bool) -> Floats:
    """The settings of the named levels, one after the other."""
    every = {"beginner": _beginner(BEGINNER_MARGINS * levels["easy"].margin), **levels}
    settings: list[Setting] = []
    for name, skill in SKILLS.items():
        level = every[name]
        # With no near misses its margin means nothing, and sinking to it would flatten that end of the dial.
        margin = settings[-1].margin if settings and not level.near_miss else level.margin
        # A wide margin would otherwise let a beginner make absurd moves.
        settings.append(Setting(skill, level.lapse, level.near_miss, margin, skill == 0 and not restrained))
    return np.array(settings, np.float64).ravel()


@rule
def on_dial(dial: Floats, skill: float, which: int) -> float:
    """One number of a `Setting`, on the straight line between the two nearest levels."""
    low = 0
    while low + 2 * WIDTH < len(dial) and skill >= dial[low + WIDTH + SKILL]:
        low += WIDTH
    high = low + WIDTH
    share = (skill - dial[low + SKILL]) / (dial[high + SKILL] - dial[low + SKILL])
    return float((1 - share) * dial[low + which] + share * dial[high + which])


def setting_at(dial: Floats, skill: float) -> Setting:
    return Setting(*(on_dial(dial, skill, which) for which in range(WIDTH)))
