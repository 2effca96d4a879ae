import json
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from scipy import stats

import kortspill
from examples.study import study
from kortspill import KortspillError
from kortspill.training.learner import diverged
from kortspill.training.ppo.learner import Ppo
from kortspill.training.sweep import play
from kortspill.training.sweep.definition import Definition, Range
from kortspill.training.sweep.search import next_points
from tests.support.small_runs import before_call, curves
from tests.support.sweeps import CONFIG, GRID, findings, rows, write
from tests.support.tools import ROOT

SEARCH = """
[sweep]
seeds = [4]
games = 10
trials = 5
together = 2

[sweep.search]
"ppo.learning_rate" = { low = 1e-4, high = 1e-2, log = true }
ppo.epochs = { low = 1, high = 2 }
rules.stacking = [true, false]
"""


@pytest.fixture(scope="module")
def grid(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grid")
    return kortspill.sweep(write(folder), folder / "out", workers=1)


def test_each_run_is_what_train_makes_of_its_setting_and_seed(grid, tmp_path):
    (setting,) = (one for one in grid.settings if one.values == {"ppo.entropy": 0.5})
    (tmp_path / "alone.toml").write_text(CONFIG)
    alone = kortspill.train(tmp_path / "alone.toml", tmp_path / "run", seed=1, settings=setting.values)
    assert (setting.runs[1].folder / "best.safetensors").read_bytes() == alone.checkpoint.read_bytes()
    assert setting.runs[1].payoff == alone.strength[0].payoff
    written = [
        row for row in rows(grid.folder / "curves.csv") if (row["config.ppo.entropy"], row["seed"]) == ("0.5", "1")
    ]
    entropy = [(int(row["decisions"]), float(row["value"])) for row in written if row["curve"] == "ppo/entropy"]
    assert entropy == curves(alone.folder)["ppo/entropy"]


def test_settings_and_curves_have_their_mean_and_interval_across_seeds(grid):
    assert grid.settings[0].score.payoff >= grid.settings[1].score.payoff
    for setting, row in zip(grid.settings, rows(grid.folder / "settings.csv"), strict=True):
        payoffs = [run.payoff for run in setting.runs]
        # Two seeds that happen to tie say nothing of the spread.
        interval = np.clip(stats.ttest_1samp(payoffs, 0).confidence_interval(), -1, 1) if np.ptp(payoffs) else (-1, 1)
        assert [float(row[f"payoff{end}"]) for end in ("", "_low", "_high")] == pytest.approx(
            [np.mean(payoffs), *interval]
        )
        by_seed = [curves(run.folder)["payoff/greedy"] for run in setting.runs]
        means = [
            (float(one["decisions"]), float(one["mean"]))
            for one in rows(grid.folder / "mean-curves.csv")
            if (one["setting"], one["curve"]) == (row["setting"], "payoff/greedy")
        ]
        assert np.allclose(means, np.mean(by_seed, axis=0), atol=0.5 * np.array([1, 1e-6]))
    assert json.loads((grid.folder / "results.json").read_text())["winner"]["payoff"] == grid.winner.payoff


def test_the_winner_is_measured_again_on_deals_that_no_run_was_scored_on(grid):
    matches = [
        kortspill.match("uno", run.folder, "greedy", games=30, seed=seed)
        for run, seed in zip(grid.settings[0].runs, (2, 3), strict=True)
    ]
    assert grid.seeds == [0, 1]
    assert (grid.winner.payoff, grid.winner_games) == (pytest.approx(np.mean([one.payoff for one in matches])), 60)


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_sweep_goes_on_to_the_same_result(grid, tmp_path, number):
    command = [sys.executable, "-m", "kortspill", "sweep", write(tmp_path), "--out", out := tmp_path / "out"]
    with subprocess.Popen([*command, "--workers", "2"], stderr=subprocess.PIPE, text=True) as process:
        while process.poll() is None and not list(out.glob("runs/setting-2/*/latest.safetensors")):
            time.sleep(0.005)
        process.send_signal(number)
        # This returns once the workers, which hold the pipe, have ended too.
        said = process.communicate()[1]
    assert not (out / "results.json").exists()
    assert ("--resume" in said, "Traceback" in said) == (number == signal.SIGINT, False)
    with pytest.raises(KortspillError, match="already holds a sweep"):
        kortspill.sweep(write(tmp_path), out)
    kortspill.sweep(write(tmp_path), out, resume=True, workers=1)
    assert findings(out) == findings(grid.folder)


def test_a_search_stays_in_its_space_and_resumes_to_the_same_result(tmp_path, monkeypatch):
    def stop(*_):
        raise KeyboardInterrupt

    file = write(tmp_path, SEARCH, CONFIG.replace("1500", "300"))
    whole = kortspill.sweep(file, tmp_path / "whole", workers=1)
    values = [one.values for one in whole.settings]
    assert len({one["ppo.learning_rate"] for one in values if 1e-4 <= one["ppo.learning_rate"] <= 1e-2}) == 5
    assert {(type(one["ppo.epochs"]), type(one["rules.stacking"])) for one in values} == {(int, bool)}
    before_call(monkeypatch, Ppo, "__init__", 4, stop)
    with pytest.raises(KeyboardInterrupt, match="3 runs finished"):
        kortspill.sweep(file, tmp_path / "out", workers=1)
    kortspill.sweep(file, tmp_path / "out", workers=1, resume=True)
    assert findings(tmp_path / "out") == findings(tmp_path / "whole")


def test_a_search_closes_in_on_the_best():
    scored = []
    for _ in range(10):
        points = next_points({"x": Range(low=0, high=1)}, scored, 4, 40, 0)
        scored += [(point, -abs(point["x"] - 0.8)) for point in points]
    # Picks at random would miss by 0.34.
    assert np.mean([score for _, score in scored[-16:]]) > -0.17


def test_a_setting_that_diverges_is_reported_and_cannot_win(tmp_path, monkeypatch):
    def fail(*_):
        raise diverged()

    before_call(monkeypatch, Ppo, "update", 1, fail)
    result = kortspill.sweep(write(tmp_path, config=CONFIG.replace("1500", "300")), tmp_path / "out", workers=1)
    assert [(one.number, one.score is None) for one in result.settings] == [(2, False), (1, True)]
    assert "Setting 1 failed. Training diverged" in (result.folder / "report.html").read_text()
    assert [row["payoff"] == "" for row in rows(result.folder / "runs.csv")] == [True, False, False, False]


def test_a_users_text_stays_text(grid, tmp_path):
    name = "=<b>x"
    (tmp_path / name).write_bytes((grid.settings[0].runs[0].folder / "best.safetensors").read_bytes())
    sweep = f'[sweep]\nseeds = 1\ngames = 2\ngrid.start_from = ["{name}"]'
    result = kortspill.sweep(write(tmp_path, sweep, CONFIG.replace("1500", "1")), tmp_path / "out")
    page = (result.folder / "report.html").read_text()
    assert ("<b>" in page, "&lt;b&gt;x" in page, "One seed gives no interval" in page) == (False, True, True)
    assert rows(result.folder / "settings.csv")[0]["config.start_from"] == f"'{name}"


def test_a_varied_key_changes_nothing_else_of_the_file(tmp_path):
    config = 'game = "uno"\nminutes = 3\n[network]\nmodule = "a:B"\narguments = { width = 1, depth = 2 }\n'
    sweep = "[sweep.grid]\nnetwork.arguments.width = [5]\ndecisions = [1e3]\nRules.Jump-In = [true]"
    definition = Definition.read(write(tmp_path, sweep, config))
    found = definition.config(next(definition.grid()))
    assert found.network.arguments == {"width": 5, "depth": 2}
    assert (found.decisions, found.minutes, found.rules["jump_in"]) == (1000, None, True)


@pytest.mark.parametrize(
    ("sweep", "message"),
    [
        ("", r"has no table \[sweep\]"),
        ("[sweep]\nseed = 3", "line 10: Unknown key 'sweep.seed'. Did you mean 'sweep.seeds'"),
        ("[sweep]\nseeds = [1, 1]", "line 10: .*each once"),
        ("[sweep]\ntrials = 3", "is for a search"),
        ("[sweep.grid]\nppo.clip = 0.1", "line 10: Give ppo.clip a list of different values"),
        ("[sweep.grid]\nppo.clip = [0.1, 0.1]", "a list of different values"),
        ("[sweep.grid]\nppo.clip = [0.1]\n'ppo.clip' = [0.2]", "given twice"),
        ("[sweep.grid]\nppo.clip = [0.1, 7]", "with ppo.clip=7: The config key 'ppo.clip' must be"),
        ("[sweep.grid]\nppo.clpi = [0.1]", "Did you mean 'ppo.clip'"),
        ("[sweep.grid]\nseed = [1, 2]", "use sweep.seeds"),
        ("[sweep.grid]\nstart_from = ['hard', 'nobody']", "Unknown bot 'nobody'"),
        (f"[sweep.grid]\nppo.steps = {[*range(40)]}\nppo.games = {[*range(40)]}", "1,600 settings, and the limit"),
        ("[sweep.search]\nppo.clip = { low = 0.3, high = 0.1 }", "needs a low below its high"),
        ("[sweep.search]\nppo.clip = { low = 0.1, high = 3.0 }", "with ppo.clip=3: "),
        ("[sweep.search]\nppo.clip = { low = 0.1 }", "'high' is missing"),
        ("[sweep.search]\nppo.clip = [0.1]\n[sweep.grid]\nppo.epochs = [1]", "not both"),
        ("temperature = -1\n[sweep]", "line 9: The config key 'temperature'"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, sweep, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.sweep(write(tmp_path, sweep), tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("sweep", "change", "message"),
    [
        (GRID.replace("0.5", "0.4"), lambda text: text, "began with other keys or values"),
        (GRID, lambda text: text[:-9], "is damaged"),
        (GRID, lambda text: text.replace('"ppo.entropy": 1', '"ppo.entropy": 9'), "is damaged"),
        (GRID, lambda text: text.replace('"format_version": 1', '"format_version": 2'), "newer kortspill"),
    ],
)
def test_a_folder_that_does_not_fit_is_not_resumed(grid, tmp_path, monkeypatch, sweep, change, message):
    (tmp_path / "out").mkdir()
    (tmp_path / "out" / "progress.json").write_text(change((grid.folder / "progress.json").read_text()))
    monkeypatch.delattr(play, "outcomes_of")
    with pytest.raises(KortspillError, match=message):
        kortspill.sweep(write(tmp_path, sweep), tmp_path / "out", resume=True)


def test_the_study_runs_from_its_sweep_to_its_plot(tmp_path, capsys):
    text = (ROOT / "examples" / "study" / "challenge.toml").read_text()
    small = "decisions = 300\nrules.max_turns = 20\nppo = { games = 16, steps = 16, minibatches = 2 }"
    text = text.replace("decisions = 3e6", small).replace("4000", "20").replace("seeds = 5", "seeds = 2\ngames = 20")
    study.main(tmp_path, write(tmp_path, "", text), games=200)
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["Trained"] * 2 + ["Played"] * 2
    assert (tmp_path / "study.png").read_bytes().startswith(b"\x89PNG")


def test_train_says_what_a_sweeps_file_is_for(tmp_path):
    with pytest.raises(KortspillError, match="Run it with `kortspill sweep`"):
        kortspill.train(write(tmp_path), tmp_path / "run")
