"""Krig."""

from importlib.resources import files

from kortspill.envs.games.krig import events, hidden, rules, state
from kortspill.envs.games.krig.families import FAMILIES
from kortspill.envs.games.krig.wording import WORDING
from kortspill.envs.rulekit import CARD_COUNT
from kortspill.envs.spec import Block, Form, Game, Move, Moves, OlderSpaces

RELEASED_BLOCKS = (
    Block("hand-sizes.v1", "hand_sizes", Form.SCALED, cap=CARD_COUNT, seats=tuple(range(state.MOST_PLAYERS))),
    Block("wars.v1", "wars", Form.SCALED, cap=4),
)
BLOCKS = (
    *RELEASED_BLOCKS,
    Block("face-down.v1", "rules.face_down", Form.SCALED, cap=3),
    Block("short.v1", "rules.short", Form.ONE_HOT),
    Block("pickup.v1", "rules.pickup", Form.ONE_HOT),
    Block("teams.v1", "rules.teams", Form.SCALED),
    Block("war.v1", "rules.war", Form.ONE_HOT),
)

GAME = Game(
    name="krig",
    title="Krig",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, state.MOST_PLAYERS + 1),
    default_players=2,
    state=state.KrigState,
    knowledge=state.KrigKnowledge,
    moves=Moves([Move("flip", "flip")]),
    events=events.EVENTS,
    blocks=BLOCKS,
    older_spaces=(OlderSpaces(blocks=RELEASED_BLOCKS, moves=1),),
    families=FAMILIES,
    has_choices=False,
    simultaneous=True,
    refusals=rules.REFUSALS,
    wording=WORDING,
    check=rules.check,
    deal=rules.deal,
    legal=rules.legal,
    apply=rules.apply,
    know=hidden.know,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=hidden.count_cards,
)
