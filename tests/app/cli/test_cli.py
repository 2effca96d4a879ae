import json
import sys
import tomllib

import pytest

import kortspill
from kortspill.cli.arguments import assignments
from kortspill.envs.engine.registry import LISTINGS
from kortspill.training.config.resolve import resolve_config
from tests.conftest import SMALL_RUN
from tests.support.playing import command, run_python
from tests.support.tools import ROOT


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())

    def run(line, *more, status=0):
        ended_with = command(monkeypatch, line, *more)
        out, err = capsys.readouterr()
        assert ended_with == status, err
        return err if status else out

    return run


def test_games_and_rules(run, game):
    assert [entry["name"] for entry in json.loads(run("games --json"))] == [listing.name for listing in LISTINGS]
    assert game.name in run("games")
    text = run("rules", game.name.upper())
    assert all(f"{option} = " in text for option in game.options.model_fields)
    assert json.loads(run("rules --json", game.name))["options"].keys() == game.options.model_fields.keys()


def test_a_second_rules_file_is_refused(run, tmp_path):
    (tmp_path / "house.toml").write_text("stacking = true")
    assert "--rules takes one file" in run("rules uno --rules house.toml --rules=house.toml", status=2)


@pytest.mark.parametrize("line", ["rules {}", "simulate {}", "games --game {}", "train {}", "tournament {} a b"])
@pytest.mark.parametrize("game", ["mine.py:GAME", "games/mine.py"])
def test_a_game_that_is_named_by_its_file_is_given_its_module(run, line, game):
    assert "write mine:GAME." in run(line.format(game), status=2)


def test_one_game_is_counted_as_one_and_its_folder_is_no_record(run):
    assert ", 1 game, " in run("simulate uno --games 1 --record saved")
    assert "saved is a folder. Give one game record, such as saved" in run("replay saved", status=2)


def test_simulate_and_match_print_their_fixed_fields(run):
    simulated = json.loads(run("simulate uno --games 50 --json"))
    assert {"games", "mean_turns", "median_turns", "capped", "decisions_per_second"} <= simulated.keys()
    played = json.loads(run("match uno expert random --games 100 --players 2 --seed 3 --json"))
    assert {"games", "win_rate", "loss_rate", "payoff", "payoff_ci", "capped"} <= played.keys()
    assert played["payoff"] == kortspill.match("uno", "expert", "random", games=100, players=2, seed=3).payoff
    assert "expert is stronger than random" in run("match uno expert random --games 100")
    assert "the dealer" in run("simulate olsen --games 50")


@pytest.mark.parametrize("header", ["deck = 112\n", "game = 'uno'\nplayers = 3\n[rules]\n"])
def test_rules_come_from_a_file_and_then_from_the_line(run, tmp_path, header):
    (tmp_path / "house.toml").write_text(f"{header}stacking = true\njump_in = true")
    rules = json.loads(run("simulate uno --games 1 --json --rules house.toml --rule jump-in=off --rule deck=108"))[
        "rules"
    ]
    assert (rules["stacking"], rules["jump_in"], rules["deck"]) == (True, False, 108)


@pytest.mark.parametrize("text", ["players = 2\n[rules]\n", "Game = 'UNO'\nPlayers = '2'\n", "[rules]\nplayers = 2\n"])
@pytest.mark.parametrize(
    "line",
    [
        "rules uno",
        "simulate uno --games 1",
        "match uno greedy greedy --games 2",
        "tournament uno greedy random --games 2 --workers 1",
    ],
)
def test_a_rules_file_gives_the_players_unless_the_line_does(run, tmp_path, text, line):
    (tmp_path / "house.toml").write_text(text + "max_turns = 4")
    assert json.loads(run(line, "--json", "--rules=house.toml"))["players"] == 2
    assert json.loads(run(line, "--json", "--rules=house.toml", "--players=3"))["players"] == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = 'glass'\n[rules]", "house.toml has the game 'glass', but this command is for uno"),
        ("game = 'os:getcwd'", "Unknown game"),
        ("seed = 3\n[rules]", "house.toml has 'seed', but --rules takes only"),
        ("[rules]\n[ppo]\nclip = 0.1", "house.toml has 'ppo'"),
        ("[rules]\n[mine]\nstacking = true", "Unknown uno house rule 'mine'"),
        ("Stacking = false\n[rules]\nstacking = true", "gives 'stacking' twice"),
        ("[rules]\njump_in = false\njump-in = true", "given twice"),
        ("players = 11\n[rules]", "from 2 to 10"),
        ("[rules]\ntarget = 1.000", "ambiguous"),
    ],
)
@pytest.mark.parametrize(
    "line",
    [
        "rules uno",
        "play uno",
        "simulate uno",
        "tournament cup.toml",
        "train uno",
        "train run.toml",
        "exploit uno greedy",
    ],
)
def test_no_key_of_a_rules_file_is_ignored(run, tmp_path, line, text, message):
    (tmp_path / "house.toml").write_text(text)
    (tmp_path / "cup.toml").write_text("game = 'uno'\nbots = ['greedy', 'random']")
    (tmp_path / "run.toml").write_text("game = 'uno'")
    assert message in run(line, "--rules=house.toml", status=2)


@pytest.mark.parametrize(
    "line",
    [
        *(
            f"{start} --{flag} "
            for start in ("simulate uno", "tournament uno greedy random")
            for flag in ("games", "seed")
        ),
        *(
            f"train uno {flag}"
            for flag in ("--decisions ", "--seed ", "--set ppo.games=", "--rule target=", "--players ")
        ),
        "exploit uno greedy --games ",
        "play uno --seed ",
        "serve --port ",
    ],
)
@pytest.mark.parametrize("number", ["10.000", "1,000"])
def test_a_number_that_countries_read_differently_is_refused(run, line, number):
    assert f"{number} is ambiguous" in run(line + number, status=2)


def test_a_closed_input_is_an_empty_one(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "The view is empty" in run("advise -", status=2)
    monkeypatch.setattr(sys, "stdin", None)
    assert "You left the game" in run("play uno --bot random")


def test_such_a_number_is_refused_in_files_too(run, tmp_path):
    (tmp_path / "cup.toml").write_text("game = 'uno'\nbots = ['greedy', 'random']\ngames = 10.000")
    assert "Write 10000 or 10_000" in run("tournament cup.toml", status=2)
    (tmp_path / "cup.toml").write_text("game = 'uno'\nbots = ['greedy', 'random']\nrules.target = 1.000")
    assert "Write 1000 or 1_000" in run("tournament cup.toml", status=2)
    (tmp_path / "run.toml").write_text("game = 'uno'\n[[other_rules]]\ntarget = 1.000")
    assert "run.toml, line 3" in run("train run.toml", status=2)


@pytest.mark.parametrize("number", ["1e1", "1_0", "10.0"])
def test_a_whole_number_may_be_written_in_any_clear_way(run, number):
    assert json.loads(run("simulate uno --rule max_turns=2 --json --games", number))["games"] == 10


@pytest.mark.parametrize(("typed", "players"), [("3", 3), ("2,3", [2, 3]), ("2, 3", [2, 3]), ("[2, 2, 4]", [2, 2, 4])])
def test_one_bot_is_trained_for_several_player_counts(run, monkeypatch, typed, players):
    def train(config, out, **given):
        assert given["players"] == players
        raise kortspill.KortspillError("Trained.")

    monkeypatch.setattr(kortspill, "train", train)
    assert "Trained." in run("train uno --players", typed, status=2)


def test_entries_of_one_table_that_are_set_apart_all_count():
    points = resolve_config("remi", assignments(["rules.points.A=5", "Rules.Points.k=3"])).rules["points"]
    assert (points["A"], points["K"]) == (5, 3)


def test_rules_are_shown_as_the_table_plays_them(run, tmp_path):
    (tmp_path / "family.toml").write_text("players = 2\n[powers]\n7 = 'Lower'")
    text = " ".join(run("rules idioten --rules family.toml --rule swap=off").split())
    assert 'powers = {7 = "lower"}, changed from {2 = "reset", 10 = "burn"}' in text
    assert (
        'At this table 2 players. These house rules go over the text above: swap = false powers = {7 = "lower"}' in text
    )
    shown = json.loads(run("rules idioten --rules family.toml --json"))
    assert (shown["changed"], shown["house_rules"]["swap"]) == ({"powers": {"7": "lower"}}, True)
    (remark,) = shown["remarks"]
    assert remark in text


def test_a_game_of_ones_own_is_named_by_its_module(tmp_path):
    (tmp_path / "mine.py").write_text(
        "print('loading')\n" + (ROOT / "tests/released/kuhn_poker/kuhn_poker.py").read_text()
    )
    (tmp_path / "house.toml").write_text("game = 'kuhn'")
    (tmp_path / "view.json").write_text(
        '{"game": "kuhn", "players": 2, "seat": 0, "hand": ["k"], "hand_sizes": [1, 1]}'
    )

    def run(line):
        result = run_python("-m", "kortspill", *line.split(), "--json", cwd=tmp_path, NUMBA_DISABLE_JIT="1")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)

    assert run("games --game mine:GAME")[-1]["name"] == "kuhn"
    assert run("rules mine:GAME --rules house.toml")["game"] == "kuhn"
    assert run("advise view.json --game mine:GAME")["move"] in ("pass", "bet")
    run("simulate mine:GAME --games 1 --record games")
    recipe = run_python("-m", "kortspill", "recipe", "mine:GAME", cwd=tmp_path, NUMBA_DISABLE_JIT="1").stdout
    assert "game" in tomllib.loads(recipe)
    assert run("replay games/game-0001.json --game mine:GAME")["game"] == "kuhn"


def test_train_match_and_export(run):
    settings = [f"--set={key}={value}" for key, value in SMALL_RUN.items()]
    assert "kortspill export 'min [bold]bot'" in run(
        "train uno --players 3 --decisions 2e3 --out", "min [bold]bot", *settings
    )
    assert json.loads(run("export --out app --json", "min [bold]bot"))["game"] == "uno"
    assert "min [bold]bot against app: Uno, 3 players" in run("match uno --games 9", "min [bold]bot", "app")


def test_a_users_bot_may_print_beside_json(run, tmp_path):
    (tmp_path / "chatty.py").write_text(
        "print('hi')\nclass Bot:\n def act(self, view):\n  print(view)\n  return view['legal'][0]"
    )
    assert json.loads(run("match uno chatty:Bot greedy --games 4 --json"))["bot"] == "chatty:Bot"


def test_a_bot_that_prints_from_below_python_in_a_worker_spoils_no_json(tmp_path):
    (tmp_path / "noisy.py").write_text(
        "import ctypes, os\nctypes.CDLL(None).puts(b'from C')\n"
        "class Bot:\n def act(self, view):\n  os.write(1, b'raw')\n  print('plain')\n  return view['legal'][0]"
    )
    line = "-m kortspill tournament uno noisy:Bot greedy --games 8 --rule max_turns=4 --workers 2 --json"
    result = run_python(*line.split(), cwd=tmp_path)
    assert json.loads(result.stdout)["games"] == 8
    assert all(text in result.stderr for text in ("from C", "raw", "plain"))


def test_a_tournament_from_the_line_or_a_file(run, tmp_path):
    text = run("tournament uno expert random --games 200 --workers 1 --out cup")
    assert "expert is the strongest." in text
    assert "cup/report.html" in text
    (tmp_path / "cup.toml").write_text("game = 'uno'\nbots = ['expert', 'random']\ngames = 200")
    assert run("tournament cup.toml --out cup --resume") == text


def test_a_recorded_game_is_replayed(run, tmp_path):
    run("match uno expert greedy --players 2 --games 2 --record games")
    record = kortspill.replay(tmp_path / "games" / "game-0002.json")
    text = run("replay games/game-0002.json")
    assert f"player_1 (expert) is dealt {' '.join(record.view(0, 1)['hand'])}" in text
    assert f"{len(record.steps) - 1}. player_{record.steps[-1].seat}" in text
    assert run("replay games/game-0002.json --seat 1").count("as player_1 sees it") == len(record.steps)
    assert json.loads(run("replay games/game-0002.json --seat 0 --json"))["steps"][3]["view"] == record.view(3, 0)
    assert "from 0 to 1" in run("replay games/game-0002.json --seat 2", status=2)
    assert "nothing is overwritten" in run("simulate uno --games 1 --record games", status=2)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("rules ono", "Did you mean 'uno'"),
        ("match uno expert gredy", "Did you mean 'greedy'"),
        ("match uno expert greedy --games 0", "from 1 to 2,000,000"),
        ("match uno expert greedy --seed -1", "The seed must be"),
        ("match uno expert greedy --record games", "With --record, the number of games"),
        ("tournament uno expert --out cup", "from 2 to 32 bots"),
        ("tournament uno expert gredy --out cup", "Did you mean 'greedy'"),
        ("tournament uno expert greedy --anchor exprt", "Did you mean 'expert'"),
        ("tournament uno expert greedy --games 0", "'games' must be"),
        ("tournament uno expert greedy --workers 0", "number of workers"),
        ("tournament uno expert greedy --resume", "give its folder"),
        ("tournament missing.toml", "Cannot read missing.toml"),
        ("replay missing.json", "no file missing.json"),
        ("simulate uno --players 1", "from 2 to 10"),
        ("simulate uno --rule stacking", "as key=value"),
        ("simulate uno --rules missing.toml", "Cannot read missing.toml"),
        ("simulate uno --player 2", "--players"),
        ("train missing.toml", "Cannot read missing.toml"),
        ("train uno --minutes nan", "'minutes' must be"),
        ("train uno --decisions many", "'decisions' must be"),
        ("export search:expert --game uno --out app", "needs Python"),
        ("export hard --game uno --rule stack=true --out app", "Did you mean 'stacking'"),
        ("train uno --players 2,11", "from 2 to 10"),
        ("train uno --players 2-4", "'players' must be"),
        ("simulate uno --players 2,3", "not a whole number"),
        ("train krig", "Krig has no choices"),
        ("simulate krig --rule teams=true --players 3", "needs 4 players"),
        ("serve --port 65536", "from 0 to 65,535"),
        ("export . --out app", "holds no checkpoint"),
    ],
)
def test_a_mistake_exits_with_2_and_names_the_cause(run, tmp_path, line, message):
    assert message in run(line, status=2)
    assert not list(tmp_path.iterdir())
