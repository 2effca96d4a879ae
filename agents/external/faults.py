"""What is said when a user's bot fails."""

import json

from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.envs.views.view import View


class MisbehaviourError(Exception):
    """What a bot did wrong, as a sentence that lacks only the bot's name."""


class BotError(KortspillError):
    """A user's bot raised, hung or made an illegal move. Give it `view` to see that again."""

    bot: str
    view: View | None = None  # what the bot was given
    seed: int | None = None  # the seed of the match, simulation or tournament
    game_number: int | None = None  # which of its games, counted from 1
    row: int | None = None  # the game's row in its batch
    kept: str | None = None  # a sentence on where the finished games are

    def __str__(self) -> str:
        lines = [super().__str__()]
        if self.seed is not None:
            game = "a search's rollout" if self.game_number is None else f"game {self.game_number:,}"
            lines.append(f"It happened in {game} with seed {self.seed}.")
        if self.kept:
            lines.append(self.kept)
        if self.view is not None:
            lines.append(f"The view of {self.bot}:\n{json.dumps(self.view)}")
        return "\n".join(lines)


class IllegalBotMoveError(BotError, IllegalMoveError):
    pass
