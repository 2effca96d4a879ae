"""If these fail, a seed no longer plays out as it did: see "Changing what is released" in docs/architecture.md."""

import json
from pathlib import Path

from tests.app.conformance.transcripts import golden, transcripts, yardstick
from tests.support.playing import run_python


def recorded(game):
    return {name: part for name, part in golden(game).items() if name != "expert-v1"}


def test_compiled_rules_match_the_golden_transcripts(game):
    assert transcripts(game) == recorded(game)


def test_expert_v1_is_frozen(game):
    assert yardstick(game) == golden(game)["expert-v1"]


def test_uncompiled_rules_in_another_process_match_them_too(game):
    program = (
        "from tests.app.conformance.transcripts import find_game, json, transcripts\n"
        f"print(json.dumps(transcripts(find_game({game.name!r}))))"
    )
    arguments = "-W", "error::RuntimeWarning", "-c", program
    result = run_python(*arguments, cwd=Path(__file__).parents[3], NUMBA_DISABLE_JIT="1")
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == recorded(game)
