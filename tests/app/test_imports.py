import kortspill
from tests.agents.export.test_export import FIRST_EXPORT
from tests.envs.views.test_input import VIEW
from tests.support.playing import run_python


def loaded_by(code):
    result = run_python("-c", f"{code}\nimport sys; print(*sys.modules)")
    assert result.returncode == 0, result.stderr
    return set(result.stdout.split())


def test_the_command_line_starts_without_the_heavy_libraries():
    assert not loaded_by("import kortspill.cli") & {"torch", "numba", "pydantic", "scipy"}


def test_playing_needs_no_torch(uno_run):
    code = f"""
import kortspill
env = kortspill.gym_env("uno", opponents={str(uno_run)!r})
env.reset()
env.step(env.action_space.sample())
kortspill.env("uno").reset()
kortspill.batch_env("uno", 2).reset()
kortspill.match("uno", "expert", "greedy", games=4)
kortspill.match("uno", {str(FIRST_EXPORT)!r}, "greedy", games=4)
kortspill.advise({VIEW}, {str(FIRST_EXPORT)!r})
"""
    assert "torch" not in loaded_by(code)


def test_each_public_name_is_there():
    assert [getattr(kortspill, name).__name__ for name in kortspill.__all__] == kortspill.__all__
