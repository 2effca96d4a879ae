"""Vri åtter."""

from importlib.resources import files

from kortspill.envs.games.shedding.piles import count_cards, penalise
from kortspill.envs.games.vri_atter import cards, events, features, hidden, rules, setup, state
from kortspill.envs.games.vri_atter.families import FAMILIES
from kortspill.envs.games.vri_atter.wording import WORDING
from kortspill.envs.spec import Game

GAME = Game(
    name="vri-atter",
    title="Vri åtter",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, 7),
    default_players=4,
    state=state.VriAtterState,
    knowledge=state.VriAtterKnowledge,
    moves=cards.MOVES,
    events=events.EVENTS,
    blocks=features.BLOCKS,
    older_spaces=features.OLDER_SPACES,
    families=FAMILIES,
    info=("scores",),
    shapes_rewards=True,
    refusals=setup.REFUSALS,
    wording=WORDING,
    check=setup.check,
    prepare=setup.prepare,
    deal=setup.deal,
    legal=rules.legal,
    apply=rules.apply,
    know=hidden.know,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=count_cards,
    penalise=penalise,
)
