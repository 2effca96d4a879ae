"""After a deal: the moves where `master` would have gained most over the person's."""

from typing import Any

from kortspill.agents.loading import load_shipped
from kortspill.agents.naming import MASTER, has_master
from kortspill.agents.search.bot import SearchBot
from kortspill.agents.search.game_rules import gain_unit
from kortspill.common.errors import KortspillError
from kortspill.envs.hosting.choices import MOST_FINDINGS
from kortspill.envs.views.view import read_view
from kortspill.server.lobby import HostedTable


def review(table: HostedTable) -> dict[str, Any]:
    """It starts from the person's views, so it knows only what they knew then."""
    game, findings = table.game, []
    # With a seed of its own, so that asking again gives the same review.
    master = load_shipped(MASTER, game, seed=0) if has_master(game) else None
    if not isinstance(master, SearchBot):
        raise KortspillError(f"{game.title} has no reviews.")
    for view, move in table.choices.of_finished_deal(table.session.view):
        better, gain = master.appraise(read_view(view), move)
        if gain > 0:
            findings.append((gain, view, game.moves.names[move], game.moves.names[better]))
    findings.sort(key=lambda found: -found[0])
    moves = [{"view": view, "move": move, "better": better, "gain": gain} for gain, view, move, better in findings]
    return {"unit": gain_unit(table.session.tables.variant), "moves": moves[:MOST_FINDINGS]}
