"""A game's `GUESS`, which shifts the unseen cards of a redeal toward where play tends to leave them."""

from functools import cache

from kortspill.envs.engine.kernels import INDEXES
from kortspill.envs.engine.registry import for_bots
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Ints, Records, dtype_of


@cache
def guesser_of(game: Game) -> Kernel | None:
    guess_one = for_bots(game, "GUESS")
    if guess_one is None:
        return None

    def guess(states: Records, rows: Ints) -> None:
        for row in rows:
            guess_one(states[row], states[row].actor)

    return compile_kernel(guess, (array_of(dtype_of(game.state)), INDEXES), game.name)
