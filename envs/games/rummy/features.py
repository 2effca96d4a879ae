"""The observation. A block of 53 cells has one for each card."""

from kortspill.envs.games.rummy.contract import MOST_MELDS
from kortspill.envs.games.rummy.hidden import know_without_outlook
from kortspill.envs.games.rummy.melds import MOST_PLAYERS
from kortspill.envs.games.rummy.moves import DEEP_BUY, LARGEST_BUY, LARGEST_CAP
from kortspill.envs.games.rummy.options import MOST_JOKERS, RummyOptions
from kortspill.envs.spec import Block, Form, OlderSpaces

NEAR_SEATS = (1, 2, -1)
OTHER_SEATS = tuple(range(1, MOST_PLAYERS))

RELEASED_BLOCKS = (
    Block("hand.v1", "hand", Form.SCALED, cap=2),
    Block("used.v1", "used", Form.SCALED),
    Block("needed.v1", "needed", Form.SCALED),
    Block("wanted.v1", "wanted", Form.SCALED),
    Block("fits.v1", "fits", Form.SCALED),
    Block("frees.v1", "frees", Form.SCALED),
    Block("melded.v1", "melded", Form.SCALED, cap=2),
    Block("discards.v1", "discards", Form.SCALED, cap=2),
    Block("known-cards.v1", "known_cards", Form.SCALED, seats=NEAR_SEATS),
    Block("top.v1", "top", Form.ONE_HOT),
    Block("points.v1", "rules.points", Form.SCALED, cap=50),
    Block("has-discards.v1", "discards", Form.REMEMBERED),
    Block("has-known-cards.v1", "known_cards", Form.REMEMBERED),
    Block("players.v1", "players", Form.SCALED, cap=MOST_PLAYERS),
    Block("turn.v1", "turn", Form.PLACE, cap=3),
    Block("phase.v1", "phase", Form.ONE_HOT),
    Block("sets.v1", "sets", Form.ONE_HOT, cap=3),
    Block("runs.v1", "runs", Form.ONE_HOT, cap=3),
    Block("run-length.v1", "run_length", Form.SCALED, cap=13),
    Block("at-once.v1", "at_once", Form.SCALED),
    Block("short.v1", "short", Form.ONE_HOT, cap=6),
    Block("gaps.v1", "gaps", Form.SCALED, cap=8),
    Block("wanted-count.v1", "wanted_count", Form.SCALED, cap=24),
    Block("wilds.v1", "wilds", Form.SCALED, cap=4),
    Block("to-buy.v1", "to_buy", Form.SCALED, cap=3),
    Block("hand-points.v1", "hand_points", Form.SCALED, cap=300),
    Block("gains.v1", "gains", Form.SCALED, cap=4, names=range(LARGEST_CAP)),
    Block("request.v1", "request", Form.SCALED, cap=8, seats=OTHER_SEATS),
    Block("owed.v1", "owed", Form.SCALED),
    Block("down.v1", "down", Form.SCALED, seats=(0, *OTHER_SEATS)),
    Block("hand-sizes.v1", "hand_sizes", Form.SCALED, cap=24, seats=(0, *OTHER_SEATS)),
    Block("few-cards.v1", "hand_sizes", Form.INVERSE, cap=12, seats=(0, *OTHER_SEATS)),
    Block("buys.v1", "buys", Form.SCALED, cap=6),
    Block("stock-size.v1", "stock_size", Form.SCALED, cap=72),
    Block("turns.v1", "turns", Form.SCALED, cap=100),
    Block("wild-twos.v1", "rules.wild_twos", Form.SCALED),
    Block("joker-limit.v1", "rules.joker_limit", Form.SCALED, names=range(2)),
    Block("exchange.v1", "rules.exchange", Form.ONE_HOT, names=range(3)),
    Block("consent.v1", "rules.consent", Form.SCALED),
    Block("buy-limit.v1", "rules.buy_limit", Form.SCALED, cap=6),
    Block("liverpool-call.v1", "rules.liverpool_call", Form.SCALED),
)
BLOCKS = (
    *RELEASED_BLOCKS,
    Block("sets.v2", "sets", Form.SCALED, cap=MOST_MELDS),
    Block("runs.v2", "runs", Form.SCALED, cap=MOST_MELDS),
    Block("packs.v1", "packs", Form.SCALED, cap=3),
    Block("jokers-in-play.v1", "jokers_in_play", Form.SCALED, cap=MOST_JOKERS),
    Block("deep-gains.v1", "gains", Form.SCALED, cap=4, names=range(LARGEST_CAP, LARGEST_BUY)),
    Block("others-buys.v1", "buys", Form.SCALED, cap=6, seats=OTHER_SEATS),
    Block("joker-limit.v2", "rules.joker_limit", Form.ONE_HOT),
    Block("exchange.v2", "rules.exchange", Form.ONE_HOT),
    # `any` is an empty cell, and so the 0 that a rising cap tends to.
    Block("max-buy.v1", "rules.max_buy", Form.INVERSE, cap=LARGEST_CAP),
    Block("buy-when-down.v1", "rules.buy_when_down", Form.SCALED),
    Block("buying-priority.v1", "rules.buying_priority", Form.ONE_HOT),
    Block("last-discard.v1", "rules.last_discard", Form.SCALED),
    Block("out-bonus.v1", "rules.out_bonus", Form.SCALED, cap=100),
    Block("outs.v1", "outs", Form.SCALED, cap=24),
    Block("unseen-wilds.v1", "unseen_wilds", Form.SCALED, cap=8),
    Block("outs-lost.v1", "outs_lost", Form.SCALED, cap=8),
    Block("cards-added.v1", "cards_added", Form.SCALED, cap=20),
    Block("points-added.v1", "points_added", Form.SCALED, cap=120),
    Block("wilds-added.v1", "wilds_added", Form.SCALED, cap=2),
    Block("deadwood-added.v1", "deadwood_added", Form.SCALED, cap=8),
    Block("nearer.v1", "nearer", Form.SCALED, cap=4),
    Block("outs-after.v1", "outs_after", Form.SCALED, cap=24),
)


def _lacks(players: int, options: RummyOptions) -> str | None:
    return f"a buy of more than {LARGEST_CAP} discards" if options.max_buy == "any" else None


OLDER_SPACES = (OlderSpaces(blocks=RELEASED_BLOCKS, moves=DEEP_BUY, lacks=_lacks, know=know_without_outlook),)
