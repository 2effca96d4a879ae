"""What a site's host is told about its game, so that it works nothing out. `static/host/kit.d.ts` has the same."""

from collections.abc import Mapping
from typing import Any

from kortspill.agents.export.fields import fixed_rules
from kortspill.agents.export.kit import Kit
from kortspill.agents.heuristic.bot import TRIES, strategies
from kortspill.agents.lineup import LISTED_SKILLS, line_about, weakest_first
from kortspill.agents.naming import MASTER
from kortspill.envs.hosting.choices import MOST_CHOICES, MOST_FINDINGS
from kortspill.envs.hosting.manners import OCCASIONS
from kortspill.envs.rulekit.manners import Slip

# Of a manifest, what says which tables the bot learned at.
TRAINING = ("players", "other_players", "rules", "other_rules", "family_rules", "default_rules")


def facts_of(kit: Kit, entry: dict[str, Any], details: dict[str, Any], manifest: Mapping[str, Any]) -> dict[str, Any]:
    trained = list(dict.fromkeys([*kit.levels, *LISTED_SKILLS])) if kit.network else []
    fixed = {name: entry["options"][name] | {"readOnly": True} for name in fixed_rules(kit.game)}
    own = {
        "default_players": kit.variant.players,
        "default_bot": kit.default_bot,
        "options": entry["options"] | fixed,
        "bots": [_bot_entry(kit, name) for name in weakest_first(dict.fromkeys([*kit.bots, *trained]))],
    }
    return {
        "entry": entry | own,
        "details": details,
        "simultaneous": kit.game.simultaneous,
        "slips": {slip.name.lower(): 1 << slip.value for slip in Slip},
        "occasions": {occasion: 1 << trial for trial, occasion in OCCASIONS.items()},
        "trained": trained,
        "training": {key: manifest[key] for key in TRAINING if key in manifest},
        "tries": dict.fromkeys(strategies(kit.game), TRIES),
        "searchesOver": {MASTER: kit.masters_strategy or "hard"} if kit.has_master else {},
        "byHandMoves": list(kit.game.by_hand_moves),
        "mostChoices": MOST_CHOICES,
        "mostFindings": MOST_FINDINGS,
    }


def _bot_entry(kit: Kit, name: str) -> dict[str, Any]:
    """The exported bot brings its table, as a trained one does that the server was started with."""
    table = {"players": kit.variant.players, "rules": kit.variant.rules}
    about = {"name": name, "description": line_about(name, kit.game.has_choices), "is_own": False}
    return about | (table if name == kit.default_bot else dict.fromkeys(table))
