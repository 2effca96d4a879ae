"""Tables as families set them: drawn from a game's `families`, and recognised again."""

from collections.abc import Iterator
from random import Random

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.variant import Rules, Variant
from kortspill.envs.spec import Families, Game

MOST_TRIES = 1000


def families_of(game: Game) -> Families:
    if game.families is None:
        raise KortspillError(f"{game.title} does not say how families vary its rules. Give its Game `families`.")
    return game.families


def family_tables(
    game: Game, random: Random, players: int | None = None, rules: Rules | None = None
) -> Iterator[Variant]:
    """Endless tables that the game accepts. Each has these players and rules, where they are given."""
    families, refused = families_of(game), 0
    fixed = {**(rules or {}), **({} if players is None else {"players": players})}
    while True:
        drawn = families.draw(random, fixed)
        try:
            variant = Variant.of(game, drawn.pop("players"), drawn, quiet=True)
        except KortspillError:
            refused += 1
            if refused == MOST_TRIES:
                raise
        else:
            refused = 0
            yield variant


def unfamiliar_rules(variant: Variant) -> list[str]:
    """The rules that change play and have a value which no table of `family_tables` has."""
    families = families_of(variant.game)
    changed = {name: value for name, value in variant.changed_rules.items() if name not in variant.options.neutral}
    return [name for name, value in changed.items() if not families.covers(name, value)]
