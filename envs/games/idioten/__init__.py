"""Idioten."""

from importlib.resources import files

from kortspill.envs.games.idioten import derive, events, hidden, opening, rules, spaces, state
from kortspill.envs.games.idioten.families import FAMILIES
from kortspill.envs.games.idioten.moves import MOVES
from kortspill.envs.games.idioten.wording import WORDING
from kortspill.envs.spec import Game

GAME = Game(
    name="idioten",
    title="Idioten",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, state.MOST_PLAYERS + 1),
    default_players=3,
    state=state.IdiotenState,
    knowledge=state.IdiotenKnowledge,
    moves=MOVES,
    events=events.EVENTS,
    blocks=spaces.BLOCKS,
    older_spaces=spaces.OLDER_SPACES,
    families=FAMILIES,
    has_loser=True,
    held_in=("hand", "face_up"),
    refusals=opening.REFUSALS,
    wording=WORDING,
    check=opening.check,
    prepare=opening.prepare,
    deal=opening.deal,
    legal=rules.legal,
    apply=rules.apply,
    know=hidden.know,
    derive=derive.derive,
    redeal=hidden.redeal,
    restore=hidden.restore,
    count_cards=hidden.count_cards,
)
