"""Idioten."""

from importlib.resources import files

from kortspill.envs.games.idioten import events, hidden, rules, state
from kortspill.envs.games.idioten.wording import WORDING
from kortspill.envs.rulekit import RANK_COUNT
from kortspill.envs.spec import Block, Form, Game

ALL_SEATS = tuple(range(state.MOST_PLAYERS))

BLOCKS = (
    Block("players.v1", "players", Form.SCALED, cap=state.MOST_PLAYERS),
    Block("turn.v1", "turn", Form.PLACE, cap=2),
    Block("phase.v1", "phase", Form.ONE_HOT),
    Block("hand.v1", "hand", Form.TALLY, cap=RANK_COUNT),
    Block("face-up.v1", "face_up", Form.TALLY, cap=RANK_COUNT, seats=(0, 1, 2)),
    Block("known-cards.v1", "known_cards", Form.TALLY, cap=RANK_COUNT, seats=(0, 1, 2)),
    Block("has-known-cards.v1", "known_cards", Form.REMEMBERED),
    Block("pile.v1", "pile", Form.TALLY, cap=RANK_COUNT),
    Block("burnt.v1", "burnt", Form.TALLY, cap=RANK_COUNT),
    Block("has-burnt.v1", "burnt", Form.REMEMBERED),
    Block("to-beat.v1", "to_beat", Form.ONE_HOT),
    Block("matching.v1", "matching", Form.ONE_HOT, cap=2),
    Block("hand-sizes.v1", "hand_sizes", Form.SCALED, cap=24, seats=ALL_SEATS),
    Block("near-hand-sizes.v1", "hand_sizes", Form.ONE_HOT, cap=4, seats=(0, 1, 2)),
    Block("face-down.v1", "face_down", Form.ONE_HOT, cap=3, seats=ALL_SEATS),
    Block("stock-size.v1", "stock_size", Form.SCALED, cap=34),
    Block("low-stock.v1", "stock_size", Form.ONE_HOT, cap=4),
    Block("turns.v1", "turns", Form.SCALED, cap=300),
    Block("chance.v1", "rules.chance", Form.SCALED),
    Block("powers.v1", "rules.powers", Form.ONE_HOT, cap=len(state.Power) - 1),
    Block("no-finish.v1", "rules.no_finish", Form.SCALED),
)

GAME = Game(
    name="idioten",
    title="Idioten",
    version=1,
    guide=files(__name__).joinpath("guide.md").read_text(encoding="utf-8"),
    players=range(2, state.MOST_PLAYERS + 1),
    default_players=3,
    state=state.IdiotenState,
    knowledge=state.IdiotenKnowledge,
    moves=state.MOVES,
    events=events.EVENTS,
    blocks=BLOCKS,
    has_loser=True,
    held_in=("hand", "face_up"),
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
