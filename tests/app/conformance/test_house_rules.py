"""The test of compiled house rules can fail."""

import dataclasses

import pytest

from kortspill.conformance import house_rules
from kortspill.envs.games.krig import GAME
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import NONE


@rule
def overflows_when_compiled(s, numbers):
    return 0 if s.rules.teams and (int(numbers[0]) + 1) << 63 > 0 else NONE


def test_a_check_that_answers_otherwise_when_compiled_is_caught():
    mutant = dataclasses.replace(GAME, check=overflows_when_compiled)
    with pytest.raises(AssertionError):
        house_rules.test_house_rules_are_checked_and_prepared_alike_when_compiled(mutant)
