"""Glass, a Swedish Uno with twists."""

from importlib.resources import files

from kortspill.envs.games.glass import events, features, hidden, rules, state
from kortspill.envs.games.glass.families import FAMILIES
from kortspill.envs.games.glass.wording import WORDING
from kortspill.envs.games.shedding.piles import count_cards, penalise
from kortspill.envs.games.uno.hidden import know
from kortspill.envs.spec import Game

GAME = Game(
    name="glass",
    title="Glass",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, 11),
    default_players=4,
    state=state.GlassState,
    knowledge=state.GlassKnowledge,
    moves=state.MOVES,
    events=events.EVENTS,
    blocks=features.BLOCKS,
    older_spaces=features.OLDER_SPACES,
    families=FAMILIES,
    wording=WORDING,
    deal=rules.deal,
    legal=rules.legal,
    apply=rules.apply,
    know=know,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=count_cards,
    penalise=penalise,
)
