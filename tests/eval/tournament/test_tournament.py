import json
import os
import random
import shutil
import tracemalloc

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.external.faults import BotError
from kortspill.common.files import locked
from kortspill.eval.reports.findings import verdicts
from kortspill.eval.tournament.tally import Tally
from tests.support.tools import V1

BOTS = ["expert", "greedy", "random"]


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def play(bots=BOTS, **arguments):
    return kortspill.tournament("uno", bots, **{"players": 2, "games": 200, "workers": 1, **arguments})


class Gambler:
    def act_batch(self, observations, masks):
        return (masks * np.random.uniform(random.random(), 1, masks.shape)).argmax(axis=1)


def test_ratings_order_the_bots_and_say_which_are_alike():
    result = play([*BOTS, "expert"], players=3, games=3000)
    assert [standing.bot for standing in result.standings][2:] == ["greedy", "random"]
    assert [(one.rating, one.rating_ci) for one in result.standings if one.bot == result.anchor] == [(0, (0, 0))]
    assert [{pair.bot, pair.opponent} for pair in result.head_to_head if not pair.told_apart] == [
        {"expert", "expert #2"}
    ]
    assert "cannot tell expert" in verdicts(result)[0]
    assert sum(standing.win_rate * standing.seats for standing in result.standings) == pytest.approx(result.games)


def test_two_bots_at_two_seats_get_the_figures_of_their_match():
    match = kortspill.match("uno", "expert", "greedy", players=2, games=600, seed=4)
    result = play(BOTS[:2], games=600, seed=4)
    best, pair = result.standings[0], result.head_to_head[0]
    assert (best.payoff, *best.payoff_ci) == pytest.approx((match.payoff, *match.payoff_ci))
    assert (pair.ahead, pair.share) == pytest.approx((600 * match.win_rate, match.win_rate))


def test_long_games_count_as_much_as_short_ones(monkeypatch):
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 3)
    table = {"players": 2, "rules": {"max_turns": 40}}
    each_deal_once = kortspill.simulate("uno", "greedy", games=100, **table)
    result = play(["greedy", "greedy"], **table)
    for figure in ("mean_turns", "median_turns", "capped"):
        assert getattr(result, figure) == pytest.approx(getattr(each_deal_once, figure))
    assert [seat.win_rate for seat in result.seats] == pytest.approx(each_deal_once.seat_win_rates)
    assert sum(games for _, games in result.lengths) == 200


def test_the_result_does_not_depend_on_the_workers(uno_run):
    bots, state = [uno_run, Gambler, "greedy"], random.getstate()
    result = play(bots, games=60)
    assert result == play(bots, games=60, workers=3)
    assert result.standings != play(bots, games=60, seed=1).standings
    assert result.rules["stacking"]
    assert random.getstate() == state


def test_ten_times_the_games_take_the_same_memory(monkeypatch):
    monkeypatch.setattr("kortspill.eval.tournament.play._games_in_batch", lambda bot: 256)
    monkeypatch.setattr("kortspill.eval.tournament.schedule.FEWEST_BATCHES", 1)
    peaks = []
    for games in (2, 1024, 10_240):
        tracemalloc.start()
        play(BOTS[:2], games=games, rules={"max_turns": 2})
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.1 * peaks[1]


def test_an_anchor_joins_a_field_that_has_none():
    result = play({"A": Gambler, "B": Gambler}, games=6, rules={"max_turns": 9})
    assert (result.anchor, len(result.standings)) == ("expert-v1", 3)
    assert len(play({"A": Gambler, "B": Gambler}, games=4, anchor="B", rules={"max_turns": 9}).standings) == 2


def interrupted(monkeypatch, **arguments):
    plus = Tally.plus

    def interrupt(tally, batch):
        if tally.batches == 5:
            raise KeyboardInterrupt
        return plus(tally, batch)

    with monkeypatch.context() as patch:
        patch.setattr(Tally, "plus", interrupt)
        with pytest.raises(KeyboardInterrupt) as interruption:
            play(**arguments)
    return str(interruption.value)


def test_an_interrupted_tournament_goes_on_to_the_same_result(monkeypatch):
    assert interrupted(monkeypatch, workers=2).endswith("--out runs/tournament-1 --resume")
    whole, played, plus = play(), [], Tally.plus
    monkeypatch.setattr(Tally, "plus", lambda tally, batch: played.append(tally.batches) or plus(tally, batch))
    assert play(out="runs/tournament-1", resume=True) == whole
    assert played[0] == 5
    assert play(out="runs/tournament-1", resume=True) == whole


def test_only_the_same_tournament_goes_on(monkeypatch, tmp_path):
    interrupted(monkeypatch, out="t")
    for change, message in [
        ({"resume": False}, "Go on with --resume"),
        ({"seed": 1}, "the seed was 0 and is now 1"),
        ({"rules": {"stacking": True}}, "stacking was False"),
        ({"bots": BOTS[:2]}, "the list of bots"),
        ({"bots": dict(zip(BOTS, ["search:expert", *BOTS[1:]], strict=True))}, "of the bot expert was None"),
        ({"games": 999}, "the number of games"),
        ({"out": "other"}, "no tournament to resume"),
    ]:
        with pytest.raises(KortspillError, match=message):
            play(**{"out": "t", "resume": True, **change})
    with locked(tmp_path / "t", "tournament"), pytest.raises(KortspillError, match="Another tournament"):
        play(out="t", resume=True)
    progress = tmp_path / "t" / "progress.npz"
    for data in (progress.read_bytes()[:-99], b"", b"text"):
        progress.write_bytes(data)
        with pytest.raises(KortspillError, match="is damaged"):
            play(out="t", resume=True)
    np.savez(progress, header=json.dumps({"version": 4}))
    with pytest.raises(KortspillError, match="newer kortspill"):
        play(out="t", resume=True)


def test_a_bot_that_was_trained_further_does_not_go_on(uno_run, train_briefly):
    shutil.copytree(uno_run, "run")
    play(["run", "greedy"], games=4, out="t")
    play(["run", "greedy"], games=4, out="t", resume=True)
    shutil.rmtree("run")
    shutil.copytree(train_briefly("uno", 2048, players=2, rules={"stacking": True}).folder, "run")
    with pytest.raises(KortspillError, match="the bot run was"):
        play(["run", "greedy"], games=4, out="t", resume=True)


class Fragile:
    def act(self, view):
        assert "wild-draw4" not in view["hand"] or view["turns"] < 20
        return view["legal"][0]


def test_a_fault_in_a_worker_comes_with_its_view_and_seed():
    faults = []
    for workers in (1, 2):
        with pytest.raises(BotError, match=r"Fragile raised AssertionError(.|\n)*with seed 7") as fault:
            play([Fragile, "greedy"], seed=7, workers=workers)
        faults.append((fault.value.game_number, fault.value.view))
    assert faults[0] == faults[1]
    assert "wild-draw4" in faults[0][1]["hand"]


def test_a_bot_that_ends_its_worker_is_named():
    with pytest.raises(KortspillError, match=r"status 9 .* Crash may have"):
        play([type("Crash", (), {"act": lambda self, view: os._exit(9)}), "greedy"], workers=2)


def test_a_file_gives_the_settings_and_arguments_go_over_them(tmp_path, uno_run):
    shutil.copytree(uno_run, tmp_path / "league" / "mine")
    file = tmp_path / "league" / "Cup.TOML"
    file.write_text(
        "game = 'uno'\ngames = 8\nseed = 3\n[bots]\nMin = 'mine'\nYardstick = 'expert'\n[rules]\ndeck = 108"
    )
    result = kortspill.tournament(str(file), seed=4, rules={"jump-in": True}, workers=1)
    assert ({one.bot for one in result.standings}, result.anchor) == ({"Min", "Yardstick"}, "Yardstick")
    assert (result.games, result.seed, result.players) == (8, 4, 2)
    assert [result.rules[name] for name in ("deck", "jump_in", "stacking")] == [108, True, True]


def test_recorded_games_are_those_that_were_counted(tmp_path):
    result = play(games=12, workers=2, record="games")
    records = [kortspill.replay(path) for path in sorted((tmp_path / "games").iterdir())]
    winners = [record.names[record.view(-1, 0)["places"].index(0)] for record in records]
    assert result == play(games=12)
    assert [winners.count(one.bot) for one in result.standings] == [one.win_rate * 8 for one in result.standings]


def test_resuming_overwrites_no_records_of_another(tmp_path):
    play(games=4, out="t", record="own")
    with pytest.raises(KortspillError, match="the folder for records"):
        play(games=4, out="t", record="other", resume=True)


def test_a_full_disk_names_the_file_and_leaves_the_folder_usable(monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", full)
        with pytest.raises(OSError, match="progress"):
            play(games=4, out="t")
    assert play(games=4, out="t").games >= 4


def test_a_file_with_too_many_bots_is_refused_before_any_is_looked_for(tmp_path, monkeypatch):
    monkeypatch.setattr("kortspill.eval.tournament.config.numbered", None)
    (tmp_path / "cup.toml").write_text(f"game = 'uno'\nbots = {['hard'] * 1000}")
    with pytest.raises(KortspillError, match="2 to 32 bots, not 1,000"):
        kortspill.tournament("cup.toml")


def test_any_path_names_a_bot_in_results_progress_and_reports(tmp_path):
    paths = ["two\nlines", "bl\udce5"]
    for path in paths:
        shutil.copytree(V1 / "export", path)
    settings = {"games": 4, "rules": {"max_turns": 2}, "out": "b\udce6r"}
    result = play([*paths, "greedy"], **settings)
    assert {one.bot for one in result.standings} == {r"two\nlines", r"bl\udce5", "greedy"}
    assert play([*paths, "greedy"], resume=True, **settings) == result
    (tmp_path / "cup.toml").write_text(f"game = 'uno'\nbots = {json.dumps([paths[0], 'greedy'])}")
    assert kortspill.tournament("cup.toml", games=1, rules={"max_turns": 2}, workers=1).games == 4


@pytest.mark.parametrize(("games", "widest"), [(6, 1), (300, 0.05)])
def test_ties_alone_do_not_prove_the_seats_equal(games, widest):
    options = {"players": 3, "rules": {"max_turns": 1}, "games": games, "workers": 1}
    result = kortspill.tournament("idioten", ["greedy", "random", "expert"], **options)
    assert not any(pair.ahead or pair.behind for pair in result.head_to_head)
    for seat in result.seats:
        low, high = seat.win_rate_ci
        assert low < 1 / 3 < high
        assert widest / 2 < high - low <= widest
        assert seat.payoff_ci[0] < 0 < seat.payoff_ci[1]
