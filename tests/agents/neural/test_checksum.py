import json
import shutil

import numpy as np
import pytest
from safetensors import safe_open

from kortspill import KortspillError
from kortspill.agents.naming import FROZEN_FOLDER, SHIPPED
from kortspill.agents.neural.checkpoint import BEST, Checkpoint
from tests.support.tools import V1


@pytest.fixture
def saved(tmp_path):
    Checkpoint.load(V1 / "run" / BEST).save(tmp_path / BEST)
    return tmp_path / BEST


def test_a_file_without_a_checksum_is_saved_with_the_same_content(saved):
    old, new = Checkpoint.load(V1 / "run" / BEST), Checkpoint.load(saved)
    np.testing.assert_equal(new.weights, old.weights)
    assert new.metadata == old.metadata


def test_a_changed_bit_anywhere_is_refused(saved):
    whole = saved.read_bytes()
    marks = whole.index(b"checksum")
    for at in (*range(0, len(whole), 61), *range(marks, marks + 24)):
        saved.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises(KortspillError, match="Cannot load"):
            Checkpoint.load(saved)


@pytest.mark.parametrize(
    "path", sorted(SHIPPED.rglob("*.safetensors")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)
def test_zeros_in_the_weights_of_a_shipped_bot_are_refused(path, tmp_path):
    with safe_open(path, "numpy") as file:
        assert json.loads(file.metadata()["kortspill"])["format_version"] == (1 if path.parent == FROZEN_FOLDER else 3)
    with (copy := shutil.copy(path, tmp_path / BEST)).open("r+b") as file:
        file.seek(-8192, 2)
        file.write(bytes(4096))
    with pytest.raises(KortspillError, match="checksum is wrong"):
        Checkpoint.load(copy)
