import sys

import pytest

import kortspill
from kortspill import KortspillError
from tests.support.sweeps import write


@pytest.mark.parametrize(
    ("library", "extra", "use"),
    [
        ("pyarrow", "dataset", lambda folder: kortspill.dataset("uno", "expert", folder / "out.parquet")),
        (
            "optuna",
            "optuna",
            lambda folder: kortspill.sweep(write(folder, "sweep.search.ppo.clip = [1]"), folder / "out"),
        ),
        (
            "ray",
            "ray",
            lambda folder: kortspill.tournament("uno", ["expert", "greedy"], out=folder / "out", ray="auto"),
        ),
    ],
)
def test_a_missing_extra_names_its_install_command(tmp_path, monkeypatch, library, extra, use):
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(KortspillError, match=rf'needs {library}.* pip install "\.\[{extra}\]"'):
        use(tmp_path)
    assert not list(tmp_path.glob("out*"))
