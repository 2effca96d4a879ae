"""The cache of compiled code, tried on a tiny program of its own."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kortspill.envs.engine.variant import Variant
from kortspill.envs.games.uno import GAME, cards, rules
from kortspill.envs.jit.fingerprint import fingerprint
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


def test_the_tests_run_the_games_with_bounds_checks():
    tables = dealt(Variant.of("uno"), 0)
    tables.states[0].turn = tables.states[0].actor = 10
    with pytest.raises(IndexError):
        tables.refresh(tables.rows)


def test_two_processes_share_a_cold_cache_and_a_damaged_one_is_mended(run, tmp_path):
    with ThreadPoolExecutor() as pool:
        assert [result.stdout for result in pool.map(run, "00")] == ["10\n", "10\n"]
    (code,) = (tmp_path / "cache").glob("*/*/*.nbc")
    code.write_bytes(code.read_bytes()[:100])
    assert [run().stdout, run().stdout, run().stderr] == ["10\n", "10\n", ""]


def test_source_that_has_moved_compiles_nothing_and_one_with_other_options_does(run, tmp_path):
    run()
    (tmp_path / "main.py").write_text(f"\n\n{MAIN}")
    (code,) = (tmp_path / "cache").glob("*/*/*.nbc")
    written = code.stat().st_mtime_ns
    assert (run().stdout, code.stat().st_mtime_ns) == ("10\n", written)
    (tmp_path / "toy_rules.py").write_text(RULES.replace("rule", "inlined"))
    assert "Compiling toy" in run().stderr


def test_a_kill_while_compiling_does_no_harm(run, tmp_path, monkeypatch):
    monkeypatch.setenv("KORTSPILL_CACHE", str(tmp_path / "cache"))
    with subprocess.Popen([sys.executable, tmp_path / "main.py"], stderr=subprocess.PIPE, text=True) as process:
        assert "Compiling" in process.stderr.readline()
        process.kill()
    assert run(checks="1").stdout == "10\n"
    # As if it had come between the index and the code.
    next((tmp_path / "cache").glob("*/*/*.nbc")).unlink()
    assert run(checks="1").stdout == "10\n"


def test_it_runs_where_no_cache_can_be_written(run, tmp_path):
    result = run(cache=tmp_path / "main.py" / "cache")
    assert (result.stdout, "cannot be written" in result.stderr) == ("10\n", True)


def test_a_games_digest_follows_its_constants_and_tables(monkeypatch):
    digests = {fingerprint(GAME.apply)}
    monkeypatch.setattr(rules, "MISSED_UNO", 3)
    digests.add(fingerprint(GAME.apply))
    monkeypatch.setattr(rules, "POINTS", cards.POINTS * 2)
    digests.add(fingerprint(GAME.apply))
    assert len(digests) == 3
