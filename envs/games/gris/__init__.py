"""Gris."""

from importlib.resources import files

from kortspill.envs.games.gris import events, hidden, rules, state
from kortspill.envs.games.gris.families import FAMILIES
from kortspill.envs.games.gris.wording import WORDING
from kortspill.envs.spec import Block, Form, Game, OlderSpaces

RELEASED_BLOCKS = (
    Block("players.v1", "players", Form.SCALED, cap=state.MOST_PLAYERS),
    Block("hand.v1", "hand", Form.SCALED),
    Block("hand-suits.v1", "hand", Form.BY_SUIT, cap=6),
    Block("from-right.v1", "from_right", Form.SCALED),
    Block("from-right-suits.v1", "from_right", Form.BY_SUIT, cap=6),
    Block("has-from-right.v1", "from_right", Form.REMEMBERED),
    *(Block(f"passed-{turns}-ago.v1", "passed", Form.BY_SUIT, cap=4, least=turns) for turns in range(8)),
    Block("has-passed.v1", "passed", Form.REMEMBERED),
    *(Block(f"shown-{depth}-deep.v1", "shown", Form.BY_SUIT, cap=6, least=depth) for depth in (0, 4, 22)),
    Block("has-shown.v1", "shown", Form.REMEMBERED),
    Block("received.v1", "received", Form.SCALED, cap=8),
    Block("last-card.v1", "last_card", Form.ONE_HOT),
    Block("player-count.v1", "players", Form.ONE_HOT, cap=state.MOST_PLAYERS),
    Block("early-turns.v1", "turns", Form.ONE_HOT, cap=5),
    Block("turns.v1", "turns", Form.SCALED, cap=20),
    Block("long-deal.v1", "turns", Form.SCALED, cap=200),
    Block("letters.v1", "letters", Form.SCALED, cap=4, seats=(0, 1, 2, -1)),
    Block("hand-size.v1", "rules.hand_size", Form.SCALED, cap=6),
    Block("goal.v1", "rules.goal", Form.ONE_HOT),
)
BLOCKS = (
    *RELEASED_BLOCKS,
    Block("which-hand-size.v1", "rules.hand_size", Form.ONE_HOT, cap=state.FULL_HAND),
    Block("losing-letters.v1", "rules.letters", Form.SCALED, cap=state.MOST_LETTERS),
    Block("cards-short.v1", "cards_short", Form.ONE_HOT, cap=4),
    Block("ranks-held.v1", "ranks_held", Form.ONE_HOT, cap=3),
    Block("ranks-passed.v1", "ranks_passed", Form.ONE_HOT, cap=3),
    Block("ranks-received.v1", "ranks_received", Form.ONE_HOT, cap=3),
)

GAME = Game(
    name="gris",
    title="Gris",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(3, state.MOST_PLAYERS + 1),
    default_players=4,
    state=state.GrisState,
    knowledge=state.GrisKnowledge,
    moves=state.MOVES,
    events=events.EVENTS,
    blocks=BLOCKS,
    older_spaces=(OlderSpaces(blocks=RELEASED_BLOCKS, moves=len(state.MOVES)),),
    families=FAMILIES,
    info=("letters",),
    has_loser=True,
    shapes_rewards=True,
    simultaneous=True,
    refusals=rules.REFUSALS,
    wording=WORDING,
    check=rules.check,
    deal=rules.deal,
    legal=rules.legal,
    apply=rules.apply,
    know=hidden.know,
    derive=hidden.derive,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=hidden.count_cards,
)
