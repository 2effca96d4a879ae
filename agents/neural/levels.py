"""How a trained bot plays below its best, in the ways that a person does."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

from kortspill.envs.spec.options import Chance

LevelName = Literal["easy", "medium", "hard"]
LEVEL_NAMES: tuple[LevelName, ...] = get_args(LevelName)
DEFAULT_MARGIN = 6.0


class Level(BaseModel):
    model_config = ConfigDict(frozen=True)

    # The chance that a move is made with no memory of earlier play.
    lapse: Chance = 0
    # The chance that it is any one of the moves whose logit is within `margin` of the best.
    near_miss: Chance = 0
    margin: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 0


def levels_with(margin: float = DEFAULT_MARGIN) -> dict[LevelName, Level]:
    """`margin` is `easy`'s. It differs between bots, since some learn to be far surer of their moves than others."""
    return {
        "easy": Level(lapse=1, near_miss=0.8, margin=margin),
        "medium": Level(lapse=0.5, near_miss=0.5, margin=0.75 * margin),
        "hard": Level(),
    }
