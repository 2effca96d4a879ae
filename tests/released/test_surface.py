"""A program written against a release keeps working. Each folder of pins is a release's, and is never written again."""

import json
import os
from pathlib import Path

import pytest

from tests.released.surface import PARTS
from tests.support.playing import run_python

HERE = Path(__file__).parent


def breaks(pinned, now, path=""):
    """What is gone or changed. An object may gain keys."""
    if isinstance(pinned, dict) and isinstance(now, dict):
        gone = [f"{path}/{key} is gone" for key in pinned if key not in now]
        return gone + [one for key in pinned if key in now for one in breaks(pinned[key], now[key], f"{path}/{key}")]
    is_same = now == (pytest.approx(pinned, abs=1e-4) if isinstance(pinned, float) else pinned)
    return [] if is_same else [f"{path} was {pinned!r} and is {now!r}"]


def test_only_additions_pass():
    assert breaks({"a": {"b": 1}}, {"a": {"b": 1, "c": 2}}) == []
    assert breaks({"a": {"b": 1, "c": [2]}}, {"a": {"c": [2, 3]}}) == ["/a/b is gone", "/a/c was [2] and is [2, 3]"]


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.json")), ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_all_that_was_released_is_still_there(path):
    now = json.loads(json.dumps(PARTS[path.stem]()))
    assert breaks(json.loads(path.read_text()), now) == []


def test_the_first_example_game_works_unedited(tmp_path):
    (tmp_path / "kuhn-1.dist-info").mkdir()
    (tmp_path / "kuhn-1.dist-info" / "METADATA").write_text("Name: kuhn\nVersion: 1\n")
    (tmp_path / "kuhn-1.dist-info" / "entry_points.txt").write_text("[kortspill.games]\nkuhn = kuhn_poker\n")
    source = HERE / "kuhn_poker"
    program = f"""
import kortspill, pytest
assert pytest.main(["-q", "-p", "no:cacheprovider", "-c", "", {str(source / "test_kuhn_poker.py")!r}]) == 0
kortspill.train({str(source / "kuhn.toml")!r}, "run", decisions=20_000)
kortspill.export("run", "bot")
assert kortspill.match("kuhn", "search@16:bot", "expert", games=20).games == 20
print(kortspill.match("kuhn", "expert", "random", games=2000, seed=1).payoff)
"""
    result = run_python("-c", program, cwd=tmp_path, PYTHONPATH=os.pathsep.join(map(str, (tmp_path, source))))
    assert result.returncode == 0, result.stdout + result.stderr
    assert float(result.stdout.split()[-1]) == pytest.approx(0.0505)
