"""Glass, a Swedish Uno with twists."""

from importlib.resources import files

from kortspill.envs.games.glass import events, hidden, rules, state
from kortspill.envs.games.glass.wording import WORDING
from kortspill.envs.games.shedding.piles import count_cards, penalise
from kortspill.envs.games.uno.features import COLOUR_BLOCKS
from kortspill.envs.games.uno.hidden import know
from kortspill.envs.spec import Block, Form, Game

BLOCKS = (
    *COLOUR_BLOCKS,
    Block("previous-known-cards.v1", "known_cards", Form.SCALED, seats=(-1,)),
    Block("large-hand-sizes.v1", "hand_sizes", Form.SCALED, cap=16, seats=(0, 1, -1, -2)),
    Block("draws.v1", "draws", Form.SCALED, cap=2),
    Block("laid.v1", "laid", Form.ONE_HOT, cap=3),
    Block("silent.v1", "silent", Form.SCALED),
    Block("four-on-four.v1", "rules.four_on_four", Form.SCALED),
    Block("reverse-skips.v1", "rules.reverse_skips", Form.SCALED),
)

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
    blocks=BLOCKS,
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
