"""The bots that a table offers a person: their order of strength, and a line about each."""

from collections.abc import Iterable

from kortspill.agents.neural.levels import DIAL, SKILLS, skill_of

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
DIAL_LINE = "A point on the dial from beginner, which is 0, to hard, which is 1."
NO_CHOICES = "This game has no choices, so all bots play alike."


def weakest_first(names: Iterable[str]) -> list[str]:
    return sorted(names, key=_rank)


def line_about(name: str, has_choices: bool) -> str:
    return LINES.get(name, DIAL_LINE if name.startswith(DIAL) else OTHER_LINE) if has_choices else NO_CHOICES


def _rank(name: str) -> float:
    if name in LINES:
        return list(LINES).index(name)
    if not name.startswith(DIAL):
        return _rank(OTHERS_RANK_WITH)
    return 0.5 + max(_rank(point) for point in (*SKILLS, *LISTED_SKILLS) if skill_of(point) <= skill_of(name))
