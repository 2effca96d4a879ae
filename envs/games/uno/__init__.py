"""Uno."""

from importlib.resources import files

from kortspill.envs.games.shedding.piles import count_cards, penalise
from kortspill.envs.games.uno import cards, events, features, hidden, legal, rules, state
from kortspill.envs.games.uno.families import FAMILIES
from kortspill.envs.games.uno.wording import WORDING
from kortspill.envs.spec import Game

GAME = Game(
    name="uno",
    title="Uno",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, 11),
    default_players=4,
    state=state.UnoState,
    knowledge=state.UnoKnowledge,
    moves=cards.MOVES,
    events=events.EVENTS,
    blocks=features.BLOCKS,
    older_spaces=features.OLDER_SPACES,
    families=FAMILIES,
    info=("scores",),
    refusals=rules.REFUSALS,
    wording=WORDING,
    check=rules.check,
    deal=rules.deal,
    legal=legal.legal,
    apply=rules.apply,
    know=hidden.know,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=count_cards,
    penalise=penalise,
)
