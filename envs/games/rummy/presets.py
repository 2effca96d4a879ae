"""Making a game of the engine and a set of defaults."""

from collections.abc import Callable
from copy import copy
from importlib.resources import files
from typing import Any

from pydantic import create_model

from kortspill.envs.games.rummy import derive, hidden, house_rules, rounds, rules
from kortspill.envs.games.rummy.events import EVENTS
from kortspill.envs.games.rummy.families import families
from kortspill.envs.games.rummy.features import BLOCKS, OLDER_SPACES
from kortspill.envs.games.rummy.moves import DEEP_BUY, MOVES, OPEN_SET
from kortspill.envs.games.rummy.options import RummyOptions
from kortspill.envs.games.rummy.refusals import explain
from kortspill.envs.games.rummy.restore import restore
from kortspill.envs.games.rummy.state import RummyKnowledge, RummyState
from kortspill.envs.games.rummy.wording import WORDING
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import Game, Hints


def with_defaults(name: str, **defaults: Any) -> type[RummyOptions]:
    fields: dict[str, Any] = {}
    for option, default in defaults.items():
        field = copy(RummyOptions.model_fields[option])
        field.default = default
        fields[option] = field.annotation, field
    return create_model(name, __base__=RummyOptions, **fields)


@rule
def two_packs(players: int) -> int:
    return 2


def preset(
    package: str,
    name: str,
    title: str,
    players: range,
    options: type[RummyOptions],
    packs: Callable[[int], int] = two_packs,
) -> Game:
    """The package's guide.md has the game's own lead, and takes the rest from the engine's."""
    own, shared = (files(one).joinpath("guide.md").read_text(encoding="utf-8") for one in (package, __package__))
    check, prepare = house_rules.check_and_prepare(packs, options.model_fields["hand_size"].default)
    return Game(
        name=name,
        title=title,
        version=2,
        guide=f"{own}\n{shared}",
        players=players,
        default_players=4,
        state=type(f"{options.__name__}State", (RummyState,), {"__annotations__": {"rules": options}}),
        knowledge=RummyKnowledge,
        moves=MOVES,
        events=EVENTS,
        blocks=BLOCKS,
        older_spaces=OLDER_SPACES,
        families=families(players, options()),
        info=("round_number", "scores"),
        has_penalty_points=True,
        shapes_rewards=True,
        by_hand_moves=range(OPEN_SET, DEEP_BUY),
        hints=Hints(one_deal={"rounds": [1]}, values={"rounds": [[1, 2], [2], [3], [4], [6], [7]]}, is_long=True),
        wording=WORDING,
        refusals=house_rules.REFUSALS,
        check=check,
        prepare=prepare,
        deal=rounds.deal,
        legal=rules.legal,
        apply=rules.apply,
        know=hidden.know,
        derive=derive.derive,
        previews=derive.PREVIEWS,
        redeal=hidden.redeal,
        restore=restore,
        count_cards=hidden.count_cards,
        explain=explain,
    )
