import copy
import pickle

import pytest

import kortspill
from kortspill.server.messages import EXAMPLE_VIEW


class Cycling:
    moves = 0

    def act(self, view):
        self.moves += 1
        return view["legal"][self.moves % len(view["legal"])]


@pytest.mark.parametrize("name", ["random", "greedy", "expert", "easy", "search@16:random", f"{__name__}:Cycling"])
def test_a_copy_of_a_bot_goes_on_as_the_original_does(name):
    view = {**EXAMPLE_VIEW, "rules": {"max_turns": 2}}
    bot = kortspill.load_bot(name, "uno", seed=1)
    bot.name = "as a host calls it"
    bot.act(view)
    bots = [copy.deepcopy(bot), pickle.loads(pickle.dumps(bot)), bot]
    assert len({(one.name, one.game, *(one.act(view) for _ in range(8))) for one in bots}) == 1
