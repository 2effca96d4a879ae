"""What is said when a user's bot fails."""

import json

from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.envs.views.view import View


class BotError(KortspillError):
    """A user's bot raised, hung or made an illegal move. Give it `view` to see that again."""

    bot: str
    view: View | None = None
    # In a match, simulation or tournament: its seed, and the game's number from 1.
    seed: int | None = None
    game_number: int | None = None
    row: int | None = None  # at the `Tables` where it happened

    def __str__(self) -> str:
        lines = [super().__str__()]
        if self.seed is not None:
            game = "a search's rollout" if self.game_number is None else f"game {self.game_number:,}"
            lines.append(f"It happened in {game} with seed {self.seed}.")
        if self.view is not None:
            lines.append(f"The view of {self.bot}:\n{json.dumps(self.view)}")
        return "\n".join(lines)


class IllegalBotMoveError(BotError, IllegalMoveError):
    pass
