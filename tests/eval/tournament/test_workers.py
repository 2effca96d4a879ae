import io
import os
import subprocess
import sys
import threading

import psutil
import pytest

import kortspill
from kortspill.eval.tournament.workers import in_order
from tests.support.playing import run_python

# It has no guard for `__main__`, and its bot exists nowhere else.
SCRIPT = """
import os, pathlib, sys, time
import kortspill
from kortspill.eval.tournament import workers

workers.START_METHOD = sys.argv[1]
print("started")
sys.stdout.flush()

class Mine:
    def act(self, view):
        pathlib.Path(f"{os.getpid()}.pid").touch()
        while os.getpid() != parent and len(list(pathlib.Path().glob("*.pid"))) < 2:
            time.sleep(0.01)
        return view["legal"][0]

def play(workers):
    bots = [Mine, "expert"]
    return kortspill.tournament("uno", bots, players=2, rules={"max_turns": 3}, games=8, workers=workers)

parent = os.getpid()
result = play(2)
assert {int(path.stem) for path in pathlib.Path().glob("*.pid")} - {parent}, "one process played"
assert result == play(1)
"""


@pytest.mark.parametrize("method", ["loky", *["fork"] * (sys.platform == "linux")])
def test_two_processes_play_with_expert_and_a_bot_of_an_unguarded_script(tmp_path, method):
    (tmp_path / "script.py").write_text(SCRIPT)
    result = run_python("script.py", method, cwd=tmp_path, KORTSPILL_MOVE_SECONDS="200")
    assert (result.returncode, result.stdout) == (0, "started\n"), result.stderr


def test_a_bot_that_cannot_be_sent_plays_in_one_process_with_a_warning(monkeypatch, caplog):
    class Locked:
        lock = threading.Lock()

        def act(self, view):
            return view["legal"][0]

    monkeypatch.setattr("kortspill.eval.tournament.workers.START_METHOD", "loky")
    assert kortspill.tournament("uno", [Locked, "greedy"], rules={"max_turns": 2}, games=8, workers=2).games == 8
    assert "One process plays all the games" in caplog.text


def test_results_come_in_order_from_endless_jobs_where_standard_error_is_no_file(monkeypatch):
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setattr("faulthandler.is_enabled", lambda: False)
    with in_order(lambda job: (job, os.getpid()), range(10**12), 2) as results:
        jobs, processes = zip(*(next(results) for _ in range(30)), strict=True)
    assert jobs == tuple(range(30))
    assert not any(map(psutil.pid_exists, processes))


def test_workers_end_when_their_parent_is_killed():
    program = """
import os
from kortspill.eval.tournament.workers import in_order
with in_order(lambda job: os.getpid(), range(99), 2) as results:
    next(results)
    os._exit(0)
"""
    # This returns once nothing holds the pipe open, and the workers do.
    assert subprocess.run([sys.executable, "-c", program], stdout=subprocess.PIPE, timeout=120).returncode == 0
