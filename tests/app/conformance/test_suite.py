from kortspill.conformance import conformance_tests
from kortspill.conformance.information import futures_after_redeals
from kortspill.envs.engine.registry import LISTINGS

TestOurGames = conformance_tests(*(listing.name for listing in LISTINGS))


def test_no_two_redeals_go_on_alike(game):
    assert futures_after_redeals(game) == 10
