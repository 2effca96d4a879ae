from kortspill.conformance import conformance_tests
from kortspill.conformance.information import hidden_and_future
from kortspill.conformance.playing import dealt, redealt
from kortspill.envs.engine.registry import LISTINGS
from kortspill.envs.engine.variant import Variant

TestOurGames = conformance_tests(*(listing.name for listing in LISTINGS))


def test_no_two_redeals_go_on_alike(game):
    tables = dealt(Variant.of(game), 1)
    assert len({hidden_and_future(redealt(tables, 0, seed), tables) for seed in range(10)}) == 10
