"""A person's table manners, for a site's table. The rules are those of `envs.hosting.manners`."""

from enum import IntEnum

from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.memory import Memory
from kortspill.envs.hosting.manners import QUICK, TRIALS
from kortspill.envs.jit.addresses import address_of, copy_bytes
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.portable import RAISED, Address, linked_later


class Manners(IntEnum):
    REPORT = 0  # a bit for each slip, with the time in the reals
    BEGIN_TRIAL = 1  # a trial
    END_TRIAL = 2
    UNNOTICED = 3  # returns a bit for each slip
    CATCH = 4


@linked_later
def kortspill_manners(ask: int, seat: int, given: int, state: Address, reals: Address) -> int:
    raise NotImplementedError


@rule
def ask_manners(c: Memory, ask: Manners, seat: int, given: int) -> int:
    answer = kortspill_manners(ask.value, seat, given, address_of(c.state), address_of(c.reals))
    if answer == RAISED:
        raise IndexError
    return answer


@rule
def differing_trials(c: Memory, seat: int, move: int) -> int:
    """A bit for each trial in which the move comes out otherwise than if the person is quick."""
    trials, position, quick = 0, c.position, c.tried_position
    for trial in range(TRIALS):
        copy_bytes(c.saved_position, position)
        ask_manners(c, Manners.BEGIN_TRIAL, seat, trial)
        ask_game(c, Ask.STEP, move)
        ask_manners(c, Manners.END_TRIAL, seat, 0)
        if trial == QUICK:
            copy_bytes(position, quick)
        for cell in range(len(position)):
            if position[cell] != quick[cell]:
                trials |= 1 << trial
    return trials
