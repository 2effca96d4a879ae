import json
import os
import shutil
import socket
import subprocess
import sys

import psutil
import pytest
import tomli_w

from kortspill import KortspillError
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.training.ppo.learner import Ppo
from tests.support.hosts import INTERFACE, finish, two_hosts
from tests.support.small_runs import SETTINGS, before_call, outcome, train

pytestmark = pytest.mark.slow

# The command line, with each rank noting a digest of its games and of its weights at each update.
RANK = """
import hashlib, os
from kortspill.cli import main
from kortspill.training.ppo.learner import Ppo

def update(self, batch, *rest, original=Ppo.update):
    curves = original(self, batch, *rest)
    parts = batch.observations.tobytes(), b"".join(one.tobytes() for one in self.weights().values())
    with open(f"rank-{os.environ['RANK']}.txt", "a") as file:
        print(*(hashlib.sha256(part).hexdigest() for part in parts), file=file)
    return curves

Ppo.update = update
main()
"""


@pytest.fixture(scope="module")
def under_torchrun(tmp_path_factory):
    folder = tmp_path_factory.mktemp("torchrun")
    (folder / "rank.py").write_text(RANK)
    config = {"game": "uno", "rules": {"max_turns": SETTINGS["rules.max_turns"]}, "network": {"width": 8}}
    config |= {key: value for key, value in SETTINGS.items() if "." not in key}
    (folder / "mine.toml").write_text(tomli_w.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    launch = f"-m torch.distributed.run --nproc-per-node 2 --master-addr 127.0.0.1 --master-port {port}"
    result = subprocess.run(
        [sys.executable, *f"{launch} rank.py train mine.toml --out run --json".split()],
        cwd=folder,
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo0" if sys.platform == "darwin" else "lo"},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["folder"] == "run"
    return folder


def test_two_ranks_have_their_own_games_and_equal_weights(under_torchrun):
    first, second = (
        [line.split() for line in (under_torchrun / f"rank-{rank}.txt").read_text().splitlines()] for rank in "01"
    )
    assert len({weights for _, weights in first}) == len(first) > 5
    for (games, weights), (other_games, other_weights) in zip(first, second, strict=True):
        assert games != other_games
        assert weights == other_weights


def test_a_killed_worker_ends_the_run_with_the_cause_and_it_goes_on_bit_for_bit(under_torchrun, tmp_path, monkeypatch):
    of_other_tests = psutil.Process().children()

    def workers():
        own = (one for one in psutil.Process().children() if one not in of_other_tests)
        return [one for one in own if "kortspill.training.run.worker" in one.cmdline()]

    before_call(monkeypatch, Ppo, "update", 5, lambda *_: workers()[0].kill())
    with pytest.raises(KortspillError, match="Worker 1 was killed by SIGKILL"):
        train(tmp_path, workers=2)
    assert 0 < Checkpoint.load(tmp_path / "latest.safetensors").metadata.decisions < 3000
    train(tmp_path, resume=True)
    assert outcome(tmp_path) == outcome(under_torchrun / "run")
    assert not workers()
    assert train(tmp_path, resume=True, workers=1, decisions=4000).decisions >= 4000


def test_two_hosts_with_no_shared_folder_train_as_two_ranks_on_one_do(under_torchrun):
    with two_hosts() as hosts:
        shutil.copy(under_torchrun / "mine.toml", work := hosts[0].folder / "work")
        launch = f"-m torch.distributed.run --nnodes 2 --nproc-per-node 1 --master-addr {hosts[0].address} --node-rank"
        command = "-m kortspill train mine.toml --out run --resume"
        ranks = [
            host.start(*f"{launch} {rank} {command}".split(), GLOO_SOCKET_IFNAME=INTERFACE)
            for rank, host in enumerate(hosts)
        ]
        for rank in ranks:
            finish(rank)
        assert outcome(work / "run") == outcome(under_torchrun / "run")
