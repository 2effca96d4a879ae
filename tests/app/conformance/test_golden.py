"""If these fail, a seed no longer plays out as it did: see "Changing a game" in docs/architecture.md."""

import json
from pathlib import Path

from tests.app.conformance.transcripts import transcribe, yardstick
from tests.support.playing import run_python

HERE = Path(__file__).parent


def golden(game):
    return json.loads((HERE / "golden" / f"{game.name}.json").read_text(encoding="utf-8"))


def test_compiled_rules_match_the_golden_transcripts(game):
    assert transcribe(game) == golden(game)["transcripts"]


def test_expert_v1_is_frozen(game):
    assert yardstick(game) == golden(game)["expert-v1"]


def test_uncompiled_rules_in_another_process_match_them_too(game):
    arguments = "-W", "error::RuntimeWarning", "-m", "tests.app.conformance.transcripts", game.name
    result = run_python(*arguments, cwd=HERE.parents[2], NUMBA_DISABLE_JIT="1")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["transcripts"] == golden(game)["transcripts"]
