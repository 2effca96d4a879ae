"""Tournaments of a made-up game, in which the right answers are known."""

import numpy as np
import pytest

from kortspill.eval.runner import Outcomes
from kortspill.eval.statistics import SHARE, ratio
from kortspill.eval.tournament.ratings import POINTS_PER_LOGIT, fit_ratings
from kortspill.eval.tournament.schedule import Schedule
from kortspill.eval.tournament.tally import Tally, sum_up


def made_up_sums(strengths, players, games, seed, only_winner=False):
    """Each seat performs at its bot's strength plus Gumbel luck, so the order follows the Plackett-Luce model.

    A deal's luck is the same in all its rotations. It goes with the seat in some deals, and with the bot in others.
    """
    schedule, random = Schedule(len(strengths), players, games, seed, 10**9), np.random.default_rng(seed)
    vars(schedule)["deals_in_batch"] = schedule.deals
    seating, deals = schedule.batch(0)
    turned = (np.arange(len(deals)) % players) * (random.random(schedule.deals) < 0.5)[deals]
    luck = random.gumbel(size=(schedule.deals, players))[
        deals[:, None], (np.arange(players) - turned[:, None]) % players
    ]
    outcomes = Outcomes(len(deals), players, len(strengths))
    order = np.argsort(-(np.array(strengths)[seating] / POINTS_PER_LOGIT + luck)).argsort()
    outcomes.places[:], outcomes.first[:] = order.clip(max=1) if only_winner else order, order == 0
    return Tally.empty(schedule).plus(sum_up(outcomes, seating, schedule.sample_of(deals), len(strengths))).sums


@pytest.mark.parametrize("only_winner", [False, True])
@pytest.mark.parametrize(("bots", "players"), [(2, 5), (4, 4), (7, 2), (7, 3)])
def test_ratings_recover_planted_strengths(bots, players, only_winner):
    strengths = [0, 120, -200, 15, 300, -40, 60][:bots]
    ratings = fit_ratings(made_up_sums(strengths, players, 100_000, 1, only_winner)["ahead"])
    assert [ratings.gap(bot, 0)[0] for bot in range(bots)] == pytest.approx(strengths, abs=10)


@pytest.mark.parametrize(("bots", "players", "games"), [(3, 4, 240), (4, 4, 4000), (6, 2, 600)])
def test_rating_intervals_cover_the_truth_about_95_times_in_100(bots, players, games):
    strengths, covered = [0, 120, -200, 15, 250, -40][:bots], []
    for seed in range(300):
        ratings = fit_ratings(made_up_sums(strengths, players, games, seed)["ahead"])
        intervals = {bot: ratings.gap(bot, 0)[1] for bot in range(1, bots)}
        covered += [low <= strengths[bot] <= high for bot, (low, high) in intervals.items()]
    assert 0.925 <= np.mean(covered) <= 0.975


@pytest.mark.parametrize("games", [160, 4000])
def test_win_rate_intervals_cover_the_truth_about_95_times_in_100(games):
    strengths, covered = np.array([0, 120, -100, 15]), []
    truth = 10 ** (strengths / 400) / (10 ** (strengths / 400)).sum()
    for seed in range(300):
        sums = made_up_sums(strengths, 4, games, seed)
        intervals = np.array([ratio(sums["first"][:, bot], sums["seats"][:, bot], *SHARE)[1] for bot in range(4)])
        covered.append((intervals[:, 0] <= truth) & (truth <= intervals[:, 1]))
    assert 0.925 <= np.mean(covered) <= 0.975


def test_an_unbeaten_bot_has_a_finite_rating_and_two_wins_prove_nothing():
    def gap(samples):
        return fit_ratings(np.tile([[0.0, 1], [0, 0]], (samples, 1, 1))).gap(0, 1)

    assert gap(2)[1][0] < 0 < gap(400)[1][0] < gap(400)[1][1] < 2000


def test_bots_that_never_met_cannot_be_told_apart():
    ahead = np.zeros((400, 4, 4))
    ahead[:, 0, 1], ahead[:, 1, 0], ahead[:, 2, 3], ahead[:, 3, 2] = 9, 1, 5, 5
    low, high = fit_ratings(ahead).gap(0, 2)[1]
    assert low < 0 < high


@pytest.mark.parametrize(("bots", "players"), [(2, 2), (2, 3), (3, 4), (4, 4), (5, 4), (8, 2), (32, 10)])
def test_every_bot_gets_every_seat_equally_often_and_meets_all_others(bots, players):
    schedule = Schedule(bots, players, 3000, 0, 100)
    seating, deals = map(np.concatenate, zip(*map(schedule.batch, range(schedule.batches)), strict=True))
    assert 3000 <= len(seating) == schedule.games < 3000 + bots * players
    assert (np.bincount(deals) == players).all()
    assert {count for seat in seating.T for count in np.bincount(seat, minlength=bots)} == {len(seating) // bots}
    assert {len(set(table)) for table in seating.tolist()} == {min(bots, players)}
    assert len({(left, right) for left, right in seating[:, :2].tolist() if left != right}) > 0.9 * bots * (bots - 1)
