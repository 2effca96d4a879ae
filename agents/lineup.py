"""The bots that a table offers a person: their order of strength, and a line about each."""

from collections.abc import Iterable

from kortspill.agents.neural.levels import DIAL

# The points between the levels that a table lists. Any other can be asked for by name.
LISTED_SKILLS = f"{DIAL}0.2", f"{DIAL}0.55"

# Weakest first, over all the games. In a single game two neighbours may change places: see docs/figures.md.
LINES = {
    "random": "Makes any legal move.",
    "beginner": "Remembers nothing, and often misses the best move.",
    LISTED_SKILLS[0]: "Halfway from beginner to easy.",
    "greedy": "Makes the obvious move, and plans nothing.",
    "easy": "Remembers nothing, and makes small mistakes.",
    LISTED_SKILLS[1]: "Halfway from easy to medium.",
    "medium": "Forgets at times, and makes a few small mistakes.",
    "expert-v1": "The first version of expert, kept as a yardstick.",
    "expert": "Follows a good player's rules of thumb.",
    "hard-v1": "The first version of hard, kept as a yardstick.",
    "hard": "The trained bot at its full strength.",
    "search:expert": "Plays each move out many times, as expert would.",
    "master": "The strongest. It thinks ahead before it moves.",
}
# For a strategy with a name of the game's own.
OTHER_LINE, OTHERS_RANK_WITH = "A rule-based bot of this game.", "greedy"
NO_CHOICES = "This game has no choices, so all bots play alike."


def weakest_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: list(LINES).index(name if name in LINES else OTHERS_RANK_WITH))


def line_about(name: str, has_choices: bool) -> str:
    return LINES.get(name, OTHER_LINE) if has_choices else NO_CHOICES
