import pytest

from kortspill import KortspillError
from kortspill.envs.games.rummy.state import RummyKnowledge
from kortspill.envs.spec.features import Block, Form, Layout
from kortspill.envs.spec.records import blank

HAND = Block("hand.v1", "hand", Form.SCALED)


@pytest.mark.parametrize(
    ("blocks", "cause"),
    [([HAND, HAND], "Two feature blocks"), ([Block("scores.v1", "scores", Form.SCALED)], "may be below -1")],
)
def test_blocks_that_would_overwrite_each_other_are_refused(blocks, cause):
    with pytest.raises(KortspillError, match=cause):
        Layout(RummyKnowledge, blocks)


def test_a_misspelt_field_of_a_record_raises():
    k = blank(RummyKnowledge)[0]
    k.rules.max_buy = 3
    assert (k["rules"]["max_buy"], hasattr(k, "max_buy")) == (3, False)
    with pytest.raises(ValueError, match="trun"):
        k.trun = 1
