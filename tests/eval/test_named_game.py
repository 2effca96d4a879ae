"""A game that is not installed, named as module:GAME."""

import shutil

from tests.support.playing import run_python
from tests.support.tools import ROOT

PLAY = """
import kortspill
from kortspill.eval.tournament import workers
workers.START_METHOD = "loky"
assert kortspill.tournament("cup.toml", out="cup", workers=2).game == "kuhn"
assert kortspill.match("kuhn_poker:GAME", "expert", "random", games=2, record="games").game == "kuhn"
assert kortspill.simulate("kuhn_poker:GAME", games=2).game == "kuhn"
"""
REOPEN = """
import sys, kortspill, pytest
with pytest.raises(kortspill.KortspillError, match="Unknown game 'kuhn'.* --game module:GAME"):
    kortspill.replay("games/game-0001.json")
with pytest.raises(kortspill.KortspillError, match="Unknown game 'kuhn'"):
    kortspill.tournament("kuhn", ["expert", "random"], games=8, out="cup", resume=True)
assert "kuhn_poker" not in sys.modules
assert kortspill.tournament("kuhn_poker:GAME", ["expert", "random"], games=8, out="cup", resume=True).games == 8
assert kortspill.replay("games/game-0001.json").events(0)
"""


def test_it_is_played_and_no_stored_file_imports_it(tmp_path):
    shutil.copy(ROOT / "examples" / "kuhn_poker" / "kuhn_poker.py", tmp_path)
    (tmp_path / "cup.toml").write_text("game = 'kuhn_poker:GAME'\nbots = ['expert', 'random']\ngames = 8")
    for program in (PLAY, REOPEN):
        result = run_python("-c", program, cwd=tmp_path, NUMBA_DISABLE_JIT="1")
        assert result.returncode == 0, result.stderr
