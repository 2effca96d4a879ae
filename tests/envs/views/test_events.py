from kortspill.envs.engine.logged import Logged
from kortspill.envs.engine.registry import find_game
from kortspill.envs.spec import NONE
from kortspill.envs.spec.events import NEW_DEAL, Entry
from kortspill.envs.views.events import sentences


def test_the_word_you_gets_a_capital_and_a_name_stays_as_it_is():
    log = [Logged(Entry(NEW_DEAL, seat, *[NONE] * 5), ()) for seat in range(2)]
    assert list(sentences(find_game("uno"), log, 0, lambda seat: "young-bot")) == ["You deal.", "young-bot deals."]
