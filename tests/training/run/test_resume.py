import errno
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

import kortspill
from kortspill import KortspillError
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.training import state
from kortspill.training.ppo.learner import Ppo
from kortspill.training.run import judge, trainer
from kortspill.training.selfplay.arena import Arena
from tests.support.playing import command
from tests.support.small_runs import before_call, curves, outcome, train


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return train(tmp_path_factory.mktemp("unbroken"))


@pytest.fixture
def finished(unbroken, tmp_path):
    return shutil.copytree(unbroken.folder, tmp_path / "run")


def resume(folder, **arguments):
    return kortspill.train(folder, resume=True, **arguments)


@pytest.mark.parametrize(
    ("owner", "name", "call", "number"),
    [(Arena, "step", 150, signal.SIGINT), (Arena, "step", 1, signal.SIGTERM), (judge, "play_match", 3, signal.SIGTERM)],
)
def test_a_signal_saves_the_run_and_it_goes_on_bit_for_bit(unbroken, tmp_path, monkeypatch, owner, name, call, number):
    handler = signal.getsignal(number)
    before_call(monkeypatch, owner, name, call, lambda *_: signal.raise_signal(number))
    with pytest.raises(KeyboardInterrupt, match=r"saved in .* --resume") as stopped:
        train(tmp_path)
    assert (stopped.value.signal_number, signal.getsignal(number)) == (number, handler)
    assert (
        Checkpoint.load(tmp_path / "latest.safetensors").metadata.decisions == curves(tmp_path)["ppo/kl"][-1][0] < 3000
    )
    assert resume(tmp_path).strength[0].payoff == unbroken.strength[0].payoff
    assert outcome(tmp_path) == outcome(unbroken.folder)


def test_maskable_ppo_goes_on_bit_for_bit_and_leaves_global_randomness_alone(tmp_path, monkeypatch):
    settings, before = {"algorithm": "maskable-ppo", "decisions": 1500}, (torch.get_rng_state(), np.random.get_state())
    train(tmp_path / "unbroken", settings)
    before_call(monkeypatch, Arena, "begin_update", 3, lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", settings)
    resume(tmp_path / "broken")
    assert outcome(tmp_path / "broken") == outcome(tmp_path / "unbroken")
    np.testing.assert_equal((torch.get_rng_state().numpy(), np.random.get_state()), (before[0].numpy(), before[1]))


# The files in order: config, versions, state and latest, and then state, latest and best at each evaluation.
@pytest.mark.parametrize("file", [1, 3, 4, 8, 10])
def test_a_full_disk_at_any_file_loses_nothing(unbroken, tmp_path, monkeypatch, file):
    def fill(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    before_call(monkeypatch, os, "fsync", file, fill)
    with pytest.raises(KortspillError, match=r"Cannot write to .*No space left"):
        train(tmp_path)
    assert not list(tmp_path.glob("*.partial"))
    if file > 4:
        kortspill.load_bot(tmp_path)
    train(tmp_path, resume=True)
    assert outcome(tmp_path) == outcome(unbroken.folder)


def test_after_kill_9_the_folder_is_free_and_the_run_goes_on(unbroken, tmp_path):
    # It dies with a checkpoint half written, and with curves beyond the last whole one.
    code = f"""
import os, signal, pytest
from tests.support.small_runs import before_call, train
before_call(pytest.MonkeyPatch(), os, "fsync", 8, lambda _: os.kill(os.getpid(), signal.SIGKILL))
train({str(tmp_path)!r})
"""
    assert subprocess.run([sys.executable, "-c", code], cwd=Path(__file__).parents[3]).returncode == -signal.SIGKILL
    assert (tmp_path / "state.safetensors.partial").exists()
    resume(tmp_path)
    assert outcome(tmp_path) == outcome(unbroken.folder)


def test_a_run_is_saved_as_time_passes(tmp_path, monkeypatch):
    def crash(*_):
        raise MemoryError

    monkeypatch.setattr(trainer, "SECONDS_BETWEEN_SAVES", 0)
    before_call(monkeypatch, Ppo, "update", 3, crash)
    with pytest.raises(MemoryError):
        train(tmp_path)
    assert Checkpoint.load(tmp_path / "latest.safetensors").metadata.decisions == curves(tmp_path)["ppo/kl"][1][0]


def test_a_loss_that_is_not_finite_leaves_the_last_checkpoint(unbroken, tmp_path, monkeypatch):
    before_call(monkeypatch, Ppo, "update", 8, lambda _, batch, *rest: batch.returns.fill(float("inf")))
    with pytest.raises(KortspillError, match="diverged"):
        train(tmp_path)
    assert Checkpoint.load(tmp_path / "latest.safetensors").metadata.decisions >= 1000
    resume(tmp_path)
    assert outcome(tmp_path) == outcome(unbroken.folder)


def test_a_finished_run_goes_on_only_with_a_larger_budget(unbroken, finished):
    assert resume(finished).decisions == unbroken.decisions
    assert outcome(finished) == outcome(unbroken.folder)
    assert 4000 <= resume(finished, decisions=4000, settings={"ppo.entropy": 0}).decisions < 4256
    before, after = (curves(folder)["payoff/greedy"] for folder in (unbroken.folder, finished))
    assert after[:-1] == before
    assert "decisions = 4000" in (finished / "config.toml").read_text()


def test_the_command_line_resumes_and_exits_with_the_signal(finished, monkeypatch, capsys):
    before_call(monkeypatch, Ppo, "update", 1, lambda *_: signal.raise_signal(signal.SIGTERM))
    assert command(monkeypatch, "train --resume --decisions 4e3 --out", finished) == 143
    advice = capsys.readouterr().err.partition("Go on with: kortspill")[2]
    assert command(monkeypatch, "", *shlex.split(advice)) == 0
    assert "Trained on 4," in capsys.readouterr().out
    assert command(monkeypatch, "train", finished) == 2
    assert "--resume" in capsys.readouterr().err


def test_a_budget_in_minutes_counts_the_time_before_the_stop(unbroken, finished, monkeypatch):
    monkeypatch.setattr(trainer, "working_clock", iter(range(10**6)).__next__)
    assert resume(finished, minutes=(unbroken.seconds + 2.5) / 60).seconds == pytest.approx(unbroken.seconds + 4, abs=1)


@pytest.mark.parametrize("name", ["versions.toml", "config.toml"])
@pytest.mark.parametrize("left", [None, 0, 20, 0.5, -3, "lines", "zeros"])
def test_a_run_goes_on_with_a_warning_when_a_side_file_is_cut_short(unbroken, finished, caplog, name, left):
    whole = (finished / name).read_bytes()
    if left is None:
        (finished / name).unlink()
    else:
        kept = {0.5: whole[: len(whole) // 2], "lines": b"".join(whole.splitlines(True)[:-2]), "zeros": bytes(99)}
        (finished / name).write_bytes(kept.get(left) or whole[:left])
    assert resume(finished).decisions == unbroken.decisions
    assert f"{name} is missing or" in caplog.text
    assert (finished / name).read_bytes() == whole


def test_an_edited_config_is_used_and_lost_bots_and_curves_do_not_stop_a_run(unbroken, finished, caplog):
    config = finished / "config.toml"
    config.write_text(config.read_text().replace("decisions = 3000", "decisions = 3300"))
    shutil.rmtree(finished / "tensorboard")
    (finished / "best.safetensors").write_bytes(b"")
    assert resume(finished).decisions >= 3300
    assert Checkpoint.load(finished / "best.safetensors")
    assert "missing" not in caplog.text


def test_damage_anywhere_in_a_state_is_refused():
    whole = state.pack({"weights": np.ones((2, 3), np.float32), "updates": 7})
    changed = [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in range(len(whole))]
    for data in (*changed, whole.replace(b"F32", b"I32"), whole.replace(b"[2,3]", b"[3,2]")):
        with pytest.raises(KortspillError, match="cut off or damaged"):
            state.unpack(data)


def test_two_runs_cannot_share_a_folder(tmp_path, monkeypatch):
    def intrude(*_):
        for resumes in (False, True):
            with pytest.raises(KortspillError, match="Another run is using"):
                train(tmp_path, resume=resumes)
        refused.append(True)

    refused = []
    before_call(monkeypatch, Ppo, "update", 1, intrude)
    train(tmp_path, decisions=1)
    assert refused


def test_what_cannot_be_resumed_is_refused_and_left_as_it_was(unbroken, finished, monkeypatch):
    for change, message in (({"seed": 1}, "seed = 0"), ({"rules": {"stacking": True}}, "rules.stacking = False")):
        with pytest.raises(KortspillError, match=f"has {message}, which cannot become"):
            resume(finished, **change)
    with pytest.raises(KortspillError, match="learns uno, not gris"):
        kortspill.train("gris", finished, resume=True)
    with pytest.raises(KortspillError, match="no run in uno"):
        resume("uno")

    path = finished / "state.safetensors"
    whole = path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(state, "VERSION", 2)
        newer = state.pack({})
    for data, message in ((whole[:-9], "damaged"), (whole[:-1] + b"?", "damaged"), (newer, "newer format 2")):
        path.write_bytes(data)
        with pytest.raises(KortspillError, match=message):
            resume(finished)
    path.unlink()
    with pytest.raises(KortspillError, match=r"no state\.safetensors to resume"):
        resume(finished)
    assert outcome(finished) == outcome(unbroken.folder)
    assert (finished / "config.toml").read_bytes() == (unbroken.folder / "config.toml").read_bytes()
