import gc
import json
import shlex
import sys
from pathlib import Path

import psutil
import pytest

import kortspill
from kortspill import BotError, IllegalMoveError, KortspillError
from tests.support import small_runs
from tests.support.tools import ROOT, node

# It makes the first legal move, and writes down its process and each line that it gets.
PROGRAM = """
import json, os, pathlib, subprocess, sys, time
pathlib.Path(f"{os.getpid()}.pid").touch()
for number, line in enumerate(sys.stdin):
    with open(f"{os.getpid()}.lines", "a") as lines:
        lines.write(line)
    FAULT
    print(json.dumps({"move": json.loads(line)["view"]["legal"][0]}), flush=True)
"""
SHORT = {"players": 2, "rules": {"max_turns": 6}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(fault="pass", file="my bot.py"):
    Path(file).write_text(PROGRAM.replace("FAULT", fault))
    return f"exec:{shlex.join([sys.executable, '-S', Path(file).name])}"


def started():
    return [int(path.stem) for path in Path().glob("*.pid")]


def assert_all_ended():
    gc.collect()
    running = [psutil.Process(pid) for pid in started() if psutil.pid_exists(pid)]
    assert [one for one in psutil.wait_procs(running, timeout=5)[1] if one.status() != psutil.STATUS_ZOMBIE] == []


class First:
    def act(self, view):
        return view["legal"][0]


def test_it_plays_as_the_same_bot_in_python_and_ends_with_the_match():
    ours, theirs = (kortspill.match("uno", bot, "greedy", games=12, **SHORT) for bot in (First, program()))
    assert (ours.payoff, ours.payoff_ci) == (theirs.payoff, theirs.payoff_ci)
    assert len(started()) == 1
    assert_all_ended()


def test_each_slot_hears_its_own_seats_events_from_the_start_of_each_game(monkeypatch):
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 2)
    kortspill.simulate("uno", program(), games=4, record="games", **SHORT)
    heard, by_slot = [], {}
    for line in map(json.loads, next(Path().glob("*.lines")).read_text().splitlines()):
        if line["new_game"]:
            by_slot[line["slot"]] = line["view"]["seat"], []
            heard.append(by_slot[line["slot"]])
        seat, events = by_slot[line["slot"]]
        assert (line["version"], line["view"]["seat"]) == (1, seat)
        events += line["events"]
    assert (len(heard), len(by_slot)) == (8, 4)
    records = [kortspill.replay(path) for path in Path("games").iterdir()]
    for seat, events in heard:
        assert events
        assert any(record.events(seat)[: len(events)] == events for record in records)


def test_the_example_in_node_gives_one_result_with_any_number_of_workers():
    bot = f"exec:{shlex.join([node(), str(ROOT / 'examples/program_bot.mjs')])}"
    first, second = (
        kortspill.tournament("uno", {"node": bot, "random": "random"}, players=2, games=64, workers=workers)
        for workers in (1, 2)
    )
    assert first == second
    assert first.standings[0].bot == "node"
    assert first.head_to_head[0].told_apart


@pytest.mark.parametrize(
    ("fault", "kind", "message"),
    [
        ("sys.exit(3)", BotError, "ended with status 3 before it answered"),
        ("os.close(1); time.sleep(60)", BotError, "closed its output"),
        ("print('thinking', flush=True)", BotError, "answered 'thinking', which is not JSON"),
        ("os.write(1, bytes([255, 10]))", BotError, "which is not JSON"),
        ("print('[' * 9999, flush=True)", BotError, "which is not JSON"),
        ("print('x' * 10**6, end='', flush=True)", BotError, "a line of more than 64 KiB"),
        ("print(7, flush=True)", BotError, 'names no move. An answer is like {"move": '),
        ("print(json.dumps({'move': 'fold'}), flush=True)", IllegalMoveError, "'fold' is not legal for exec:"),
    ],
)
def test_a_fault_names_the_bot_and_the_game_and_ends_the_program(fault, kind, message):
    with pytest.raises(kind, match=message) as caught:
        kortspill.match("uno", bot := program(fault), "greedy", games=4)
    assert (caught.value.bot, caught.value.view["game"]) == (bot, "uno")
    assert caught.value.game_number
    assert_all_ended()


def test_a_program_that_hangs_is_ended_with_its_children(monkeypatch):
    monkeypatch.setenv("KORTSPILL_MOVE_SECONDS", "2")
    hang = 'pathlib.Path(f\'{subprocess.Popen(["sleep", "60"]).pid}.pid\').touch(); time.sleep(60)'
    with pytest.raises(BotError, match=r"my bot\.py' gave no answer in 2 seconds\. If it needs longer"):
        kortspill.match("uno", program(hang), "greedy", games=4)
    assert len(started()) == 2
    assert_all_ended()


@pytest.mark.parametrize("workers", [1, 2])
def test_a_tournament_keeps_what_was_finished_and_goes_on_with_the_mended_bot(workers):
    settings = {"games": 128, "workers": workers, **SHORT}
    with pytest.raises(BotError, match=r"[1-9]\d* of 128 games are kept.* --out runs/tournament-1 --resume"):
        kortspill.tournament("uno", [program("assert number < 100"), "greedy"], **settings)
    assert_all_ended()
    bots = [program(), "greedy"]
    resumed = kortspill.tournament("uno", bots, out="runs/tournament-1", resume=True, **settings)
    assert resumed == kortspill.tournament("uno", bots, **settings)


def test_a_match_keeps_the_records_of_its_finished_games(monkeypatch):
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 2)
    with pytest.raises(BotError):
        kortspill.match("uno", program("assert number < 20"), "greedy", games=40, record="games", **SHORT)
    records = [kortspill.replay(path) for path in Path("games").iterdir()]
    assert 0 < len(records) < 40
    assert all(record.view(step=-1, seat=0)["over"] for record in records)


def test_a_file_beside_the_tournaments_file_is_found():
    Path("cup").mkdir()
    Path("cup/cup.toml").write_text(
        f'game = "uno"\ngames = 8\nbots = {json.dumps([program(file="cup/b.py"), "greedy"])}'
    )
    assert kortspill.tournament("cup/cup.toml", workers=1, **SHORT).games == 8


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        ("exec:", "Give a command"),
        ("exec:no-such-program bot.py", "there is no program 'no-such-program'"),
        ("exec:node 'bot", "No closing quotation"),
        ("easy:exec:node bot.mjs", "is a program, with no network and no levels"),
    ],
)
def test_a_bad_command_is_refused_when_it_is_loaded(bot, message):
    with pytest.raises(KortspillError, match=message):
        kortspill.load_bot(bot, "uno")


def test_a_users_module_of_that_name_keeps_it(monkeypatch, caplog):
    monkeypatch.syspath_prepend(Path.cwd())
    Path("exec.py").write_text("class true:\n    def act(self, view): return view['legal'][0]")
    assert kortspill.match("uno", "exec:true", "greedy", games=2, **SHORT).games == 2
    assert "your own path or module" in caplog.text
    del sys.modules["exec"]


def test_a_resumed_run_starts_no_command_that_the_user_has_not_named_again():
    named = {"evaluation.opponents": [program()]}
    small_runs.train("run", named | {"decisions": 200, "evaluation.times": 1})
    for path in Path().glob("*.pid"):
        path.unlink()
    for source, out in (("run", None), ("uno", "run"), ("run/config.toml", "run")):
        with pytest.raises(KortspillError, match=r"never starts one by itself.* --set 'evaluation\.opponents=\["):
            kortspill.train(source, out, resume=True, decisions=400)
    assert started() == []
    assert kortspill.train("run", resume=True, decisions=400, settings=named).decisions >= 400


@pytest.mark.parametrize("key", ["teacher.bot", "opponents.bots"])
def test_nor_one_that_was_edited_into_its_config_under_a_search(key):
    small_runs.train(
        "run", {"decisions": 200, "teacher.weight": 1, "teacher.bot": "random", "opponents.bots": ["hard"]}
    )
    text, old = Path("run/config.toml").read_text(), '"random"' if key == "teacher.bot" else '"hard"'
    Path("run/config.toml").write_text(text.replace(old, json.dumps(f"search:{program()}")))
    with pytest.raises(KortspillError, match=f"never starts one by itself.*{key}"):
        kortspill.train("run", resume=True, decisions=400)
    assert started() == []
