"""The cache of compiled code, tried on a tiny program of its own."""

import importlib
import pickle
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property, partial
from types import SimpleNamespace

import numba
import numpy as np
import pytest
from numba.core import event
from numba.core.registry import cpu_target

from kortspill.envs.engine.kernels import Kernels
from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.uno import GAME, cards, rules
from kortspill.envs.jit import compiler, worker
from kortspill.envs.jit.compiler import (
    Source,
    cached_kernel,
    compile_kernel,
    compiling_meanwhile,
    inlined,
    is_compiling,
    rule,
)
from kortspill.envs.jit.fingerprint import fingerprint
from kortspill.training.stopping import StopRequest
from tests.support.playing import dealt, run_python

MAIN = """
import numpy as np
from kortspill.envs.jit.compiler import array_of, compile_kernel
from toy_rules import score

def total(cells):
    return score(cells)

print(compile_kernel(total, [array_of(np.int64)], "toy")(np.arange(8)[:4]))
"""
RULES = """
import toy_values
from kortspill.envs.jit.compiler import rule

@rule
def score(cells):
    return cells[toy_values.PLACE] * 10
"""


@pytest.fixture
def run(tmp_path):
    for name, text in (("main", MAIN), ("toy_rules", RULES), ("toy_values", "PLACE = 1")):
        (tmp_path / f"{name}.py").write_text(text)

    def run(checks="0", cache=tmp_path / "cache"):
        return run_python("-B", tmp_path / "main.py", KORTSPILL_CACHE=str(cache), NUMBA_BOUNDSCHECK=checks)

    return run


def test_only_the_first_run_compiles_and_an_edit_to_any_source_takes_effect(run, tmp_path):
    first, second = run(), run()
    assert (first.stdout, second.stdout, second.stderr) == ("10\n", "10\n", "")
    assert "Compiling toy" in first.stderr
    (tmp_path / "toy_values.py").write_text("PLACE = 2")
    assert run().stdout == "20\n"
    (tmp_path / "toy_rules.py").write_text(RULES.replace("10", "11"))
    assert run().stdout == "22\n"


def test_an_overrun_raises_with_bounds_checks_even_after_a_run_without(run, tmp_path):
    (tmp_path / "toy_values.py").write_text("PLACE = 5")
    assert run().stdout == "50\n"
    assert "IndexError" in run(checks="1").stderr


@pytest.mark.parametrize("inside", [{}, {worker.INSIDE: "1"}], ids=["by the worker", "in the process"])
def test_a_rule_may_print(run, tmp_path, inside):
    (tmp_path / "toy_rules.py").write_text(RULES.replace("    return", "    print('cell', cells[3])\n    return"))
    assert run_python("-B", tmp_path / "main.py", KORTSPILL_CACHE=str(tmp_path), **inside).stdout == "cell 3\n10\n"


def test_a_rule_is_compiled_once_for_all_its_callers_and_sizes_of_integer():
    @rule
    def double(number):
        return 2 * number

    @inlined
    def twice(number):
        return double(double(number))

    with event.install_recorder("numba:compile") as compiled:
        assert numba.njit(lambda small: twice(small) + double(small) + double(1))(np.int8(100)) == 602
    started = [one.data["dispatcher"].py_func.__name__ for _, one in compiled.buffer if one.is_start]
    assert started.count("double") == 1


def test_the_tests_run_the_games_with_bounds_checks():
    tables = dealt(Variant.of("uno"), 0)
    tables.states[0].turn = tables.states[0].actor = 10
    with pytest.raises(IndexError):
        tables.refresh(tables.rows)


def test_two_processes_share_a_cold_cache_and_a_damaged_one_is_mended(run, tmp_path):
    with ThreadPoolExecutor() as pool:
        assert [result.stdout for result in pool.map(run, "00")] == ["10\n", "10\n"]
    (code,) = (tmp_path / "cache").iterdir()
    with code.open("r+b") as file:
        file.seek(code.stat().st_size // 10)
        file.write(bytes(4096))
    assert [run().stdout, run().stderr] == ["10\n", ""]


def test_a_copy_of_source_and_cache_compiles_nothing_and_other_options_do(run, tmp_path):
    run()
    (tmp_path / "main.py").write_text(f"\n\n{MAIN}")
    copy = shutil.copytree(tmp_path / "cache", tmp_path / "copy", copy_function=shutil.copy)
    result = run(cache=copy)
    assert (result.stdout, result.stderr) == ("10\n", "")
    (tmp_path / "toy_rules.py").write_text(RULES.replace("rule", "inlined"))
    assert "Compiling toy" in run().stderr


@pytest.fixture
def cold(tmp_path, monkeypatch):
    """An empty cache and a new worker, for this process."""
    monkeypatch.setenv("KORTSPILL_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(compiler, "_worker", worker.Worker())
    monkeypatch.setattr(compiler, "_second_worker", worker.Worker())
    yield
    compiler._worker._stop()
    compiler._second_worker._stop()


def adder(amount):
    @inlined
    def add(number):
        return number + amount

    return compile_kernel(lambda number: add(number), [numba.int64], "toy", "add")


def when_the_worker_has_the_job(monkeypatch, act):
    def load(file):
        act()
        return pickle.load(file)

    monkeypatch.setattr(worker, "pickle", SimpleNamespace(**vars(pickle) | {"load": load}))


def test_other_threads_load_kernels_while_one_compiles(cold, monkeypatch):
    class Kernels:
        def __init__(self, amount):
            self.amount = amount

        @cached_kernel
        def add(self):
            return adder(self.amount)

    with ThreadPoolExecutor() as pool:
        adder(1)
        answers = []
        when_the_worker_has_the_job(
            monkeypatch, lambda: answers.append(pool.submit(lambda: Kernels(1).add(5)).result(60))
        )
        with event.install_recorder("numba:compile") as compiled_here:
            assert (Kernels(2).add(5), answers, compiled_here.buffer) == (7, [6], [])


def test_a_second_worker_fills_the_cache_meanwhile_and_leaves_a_mistake_to_its_caller(cold):
    good = Source(lambda number: number + 3, [numba.int64], "toy", "add")
    wrong = Source(lambda number: number + "3", [numba.int64], "toy", "add")
    with compiling_meanwhile([good, wrong]):
        pass
    assert (compile_kernel(*good)(5), compiler._worker._process) == (8, None)
    with pytest.raises(numba.TypingError, match="add"):
        compile_kernel(*wrong)


def test_a_full_cache_starts_no_second_worker(cold):
    source = Source(lambda number: number + 3, [numba.int64], "toy", "add")
    compile_kernel(*source)
    with compiling_meanwhile([source]):
        pass
    assert compiler._second_worker._process is None


def test_ctrl_c_ends_the_worker_and_the_next_call_starts_anew(cold, monkeypatch):
    seen = []

    def interrupt():
        seen.extend([compiler._worker._process, is_compiling()])
        signal.raise_signal(signal.SIGINT)

    with monkeypatch.context() as patch:
        when_the_worker_has_the_job(patch, interrupt)
        with pytest.raises(KeyboardInterrupt):
            adder(1)
    assert (seen[0].returncode, seen[1], is_compiling()) == (-signal.SIGKILL, True, False)
    assert adder(2)(5) == 7


@pytest.mark.parametrize("cached", [False, True])
def test_ctrl_c_in_a_callback_from_llvm_is_not_swallowed(cold, monkeypatch, cached):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    if cached:
        adder(1)
    engine = cpu_target.target_context.codegen()._engine._ee
    find_code = engine._object_cache_getbuffer

    def interrupt(module):
        signal.raise_signal(signal.SIGINT)
        return find_code(module)

    with monkeypatch.context() as patch:
        patch.setattr(engine, "_object_cache_getbuffer", interrupt)
        with pytest.raises(KeyboardInterrupt):
            adder(1)
    assert adder(1)(5) == 6


def test_the_worker_ends_with_a_killed_caller():
    job = pickle.dumps(partial(time.sleep, 600))
    with subprocess.Popen([sys.executable, "-P", worker.__file__], stdin=subprocess.PIPE) as process:
        process.communicate(pickle.dumps((sys.path, job)), timeout=60)
    assert process.returncode == 0


def test_the_rules_as_imported_are_compiled_and_a_mistake_is_raised(cold, tmp_path, monkeypatch):
    (tmp_path / "edited_values.py").write_text("PLACE = 1")
    monkeypatch.syspath_prepend(tmp_path)
    values = importlib.import_module("edited_values")
    (tmp_path / "edited_values.py").write_text("PLACE = 22")
    assert compile_kernel(lambda: values.PLACE, [], "toy", "place")() == 1
    with pytest.raises(numba.TypingError, match="add"):
        adder("text")


def test_a_games_digest_follows_its_constants_and_tables(monkeypatch):
    digests = {fingerprint(GAME.apply)}
    monkeypatch.setattr(rules, "MISSED_UNO", 3)
    digests.add(fingerprint(GAME.apply))
    monkeypatch.setattr(cards, "POINTS", cards.POINTS * 2)
    digests.add(fingerprint(GAME.apply))
    assert len(digests) == 3


def test_no_game_waits_for_the_lock_of_another_games_kernel():
    assert {type(one) for one in vars(Kernels).values() if isinstance(one, cached_property)} == {cached_kernel}


def test_training_does_not_put_off_ctrl_c_while_it_compiles(cold, monkeypatch):
    when_the_worker_has_the_job(monkeypatch, lambda: signal.raise_signal(signal.SIGINT))
    with StopRequest(), pytest.raises(KeyboardInterrupt):
        adder(1)
