import json
import shlex
import shutil
import socket
import sys
import time

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.eval import cluster
from tests.support import sweeps
from tests.support.hosts import finish, two_hosts
from tests.support.playing import run_python
from tests.support.tools import ROOT, node

RAY = "-m", "ray.scripts.scripts"
# On the second node it plays for a while, says so in a folder that the test sees, and waits there to be killed.
BOT = """
import os, pathlib, time

class Stalling:
    calls = 0

    def act_batch(self, observations, masks):
        Stalling.calls += 1
        if "SIGNAL" in os.environ and Stalling.calls > 60:
            pathlib.Path(os.environ["SIGNAL"]).touch()
            time.sleep(3600)
        return masks.argmax(axis=1)
"""


def start_ray(head, other, cores_of_head, **environment):
    """Return the cluster's address."""
    finish(head.start(*RAY, "get-auth-token", "--generate"))
    start, address = [*RAY, "start", "--object-store-memory", 10**8], f"{head.address}:6379"
    own = "--head --port 6379 --include-dashboard false --disable-usage-stats --temp-dir"
    finish(
        head.start(
            *start, *own.split(), head.folder / "ray", "--num-cpus", cores_of_head, "--node-ip-address", head.address
        )
    )
    joining = "--address", address, "--num-cpus", 1, "--node-ip-address", other.address
    finish(other.start(*start, *joining, **environment))
    return address


def untimed(text):
    result = json.loads(text)
    return result | {"standings": [one | {"seconds_per_move": None} for one in result["standings"]]}


@pytest.mark.slow
def test_a_tournament_equals_one_machines_also_when_a_node_is_killed(uno_run, tmp_path):
    with two_hosts() as (head, other):
        work, signal = head.folder / "work", tmp_path / "waiting"
        shutil.copy(uno_run / "best.safetensors", work)
        shutil.copy(ROOT / "examples" / "program_bot.mjs", work)
        (work / "stalling.py").write_text(BOT)
        bots = ["best.safetensors", "stalling:Stalling", f"exec:{shlex.quote(node())} program_bot.mjs", "expert"]
        command = ["-m", "kortspill", "tournament", "uno", *bots, "--games", 512, "--rule", "max_turns=30", "--json"]
        address = start_ray(head, other, 1, SIGNAL=str(signal))
        tournament = head.start(*command, "--ray", address, KORTSPILL_MOVE_SECONDS="0")
        while not signal.exists():
            assert tournament.poll() is None, tournament.communicate()
            time.sleep(0.05)
        other.kill()
        assert untimed(finish(tournament)[0]) == untimed(run_python(*command, "--workers", 1, cwd=work).stdout)


@pytest.mark.slow
def test_a_node_that_has_none_of_the_files_trains_a_sweep_and_names_a_fault(uno_run):
    with two_hosts() as (head, other):
        work = head.folder / "work"
        shutil.copy(uno_run / "best.safetensors", head.folder)
        shutil.copy(ROOT / "tests" / "support" / "own_networks.py", work)
        mine = 'network.module = "own_networks:Plain"\nteacher = { bot = "../best.safetensors", weight = 1 }\n'
        file = sweeps.write(work, config=sweeps.CONFIG + mine)
        # The head has no core, so the other node does all.
        address, command = start_ray(head, other, 0), ["-m", "kortspill", "sweep", file.name, "--out"]
        finish(head.start(*command, "there", "--ray", address))
        assert run_python(*command, "here", cwd=work).returncode == 0
        assert sweeps.findings(work / "there") == sweeps.findings(work / "here")
        assert kortspill.load_bot(work / "there" / "runs" / "setting-1" / "seed-0").home.players == 2

        dying = f"exec:{shlex.quote(sys.executable)} -c 'exit(7)'"
        _, errors = finish(head.start("-m", "kortspill", "tournament", "uno", dying, "hard", "--ray", "auto"), 2)
        assert "ended with status 7" in errors
        assert "Traceback" not in errors


def test_a_node_with_other_code_refuses_the_job():
    assert "other code of kortspill" in str(cluster._run("another digest", b"", b""))


@pytest.mark.parametrize("address", ["local", "", "6379", "ray://127.0.0.1:10001", "127.0.0.1:99999"])
def test_what_is_no_address_starts_no_cluster(address):
    with pytest.raises(KortspillError, match="HOST:PORT"):
        kortspill.tournament("uno", ["expert", "greedy"], ray=address)


def test_a_cluster_that_does_not_answer_is_said_at_once(tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(KortspillError, match="No Ray cluster answers"):
            kortspill.sweep(sweeps.write(tmp_path), tmp_path / "out", ray=f"127.0.0.1:{unused.getsockname()[1]}")


@pytest.mark.parametrize("flag", [{"workers": 2}, {"record": "games"}])
def test_flags_for_one_machine_are_refused(flag):
    with pytest.raises(KortspillError, match=f"Leave out --{next(iter(flag))} or --ray"):
        kortspill.tournament("uno", ["expert", "greedy"], games=8, ray="auto", **flag)
