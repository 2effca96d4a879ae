"""The house rules that every game has."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar

from pydantic import Field

from kortspill.common.errors import KortspillError
from kortspill.common.settings import Settings

Chance = Annotated[float, Field(ge=0, le=1)]  # for a house rule that is a probability
Seconds = Annotated[float, Field(gt=0, le=60)]
DealCap = Annotated[int, Field(ge=1, le=10_000)]  # for a house rule `max_deals`
TurnCap = Annotated[int, Field(ge=1, le=1_000_000)]  # for `max_turns`, where a game gives it another default


class Options(Settings):
    """Compiled rules read each flag and whole number as `s.rules.<name>`. See `house_rule` for the others."""

    # The fields of a state that `prepare` writes.
    prepared: ClassVar[tuple[str, ...]] = ("slip", "reaction")
    # The house rules that leave good play as it is, so that a trained bot need not have met their values.
    neutral: ClassVar[tuple[str, ...]] = ("max_turns", "max_deals", "slip", "reaction")

    max_turns: TurnCap = 1000
    """Turns after which a stalled deal is stopped."""
    slip: Chance | list[Chance] = 0.0
    """A bot's chance to slip in table manners, such as to forget a call. One value, or one for each seat."""
    reaction: Seconds | list[Seconds] = 0.5
    """A bot's mean reaction time in seconds, for games with a race. One value, or one for each seat."""

    @property
    def plays_for_points(self) -> bool:
        """Whether the table's `scores` decide a match, so that a deal is worth the points that it brings.

        The search compiles this and the next as rules, so they may read only house rules that are numbers or flags.
        """
        return False

    @property
    def has_penalty_points(self) -> bool:
        """Whether those `scores` count against a seat, in a game where other house rules have them count for it."""
        return False

    @property
    def offers_by_hand_moves(self) -> bool:
        """Whether the mask ever holds the game's `by_hand_moves`."""
        return False

    def remarks(self) -> Iterable[str]:
        """Sentences on what a user may not expect of these house rules."""
        return ()

    def prepare(self, s: Any, players: int) -> None:
        """Write into a blank state what is neither a cell of `rules` nor a `house_rule` field."""
        s.slip[:players], s.reaction[:players] = self.slip, self.reaction

    def check(self, players: int) -> None:
        """Refuse options that cannot work together or at this table."""
        for name, values in (("slip", self.slip), ("reaction", self.reaction)):
            if isinstance(values, list) and len(values) != players:
                raise KortspillError(
                    f"The house rule {name!r} lists {len(values)} seats, but the table has {players}. "
                    "Give one value, or one for each seat."
                )
