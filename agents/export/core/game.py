"""The way from the core to a game's own rules, which are compiled apart from it."""

from enum import IntEnum

from kortspill.agents.export.core.memory import Memory
from kortspill.envs.jit.addresses import address_of
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.portable import RAISED, Address, linked_later


class Ask(IntEnum):
    SET_UP = 0  # check and prepare the house rules, and return a refusal or NONE
    DERIVE = 1  # with 0, `derive`, and otherwise a preview. Returns as SET_UP does.
    DEAL = 2  # from the origin in the numbers
    MASK = 3
    STEP = 4  # a move
    KNOW = 5  # a seat
    PAY = 6  # into the reals
    CHOOSE = 7  # a strategy, with the generator in the numbers. Returns a move.
    RESTRAIN = 8  # from the mask into the allowed moves
    # For the search.
    REDEAL = 9  # for the actor, by the origin after the generator in the numbers
    PLAY_ON = 10  # a move, and the forced ones after it
    SCORE = 11  # twice a seat, and 1 more to count places. Writes the reals, and returns a unit.


@linked_later
def kortspill_set_up(ask: int, which: int, state: Address, knowledge: Address, numbers: Address) -> int:
    raise NotImplementedError


@linked_later
def kortspill_rules(ask: int, which: int, state: Address, knowledge: Address, mask: Address, numbers: Address) -> int:
    raise NotImplementedError


@rule
def ask_game(c: Memory, ask: Ask, which: int) -> int:
    state, knowledge = address_of(c.state), address_of(c.knowledge)
    numbers = address_of(c.reals) if ask.value in (Ask.PAY.value, Ask.SCORE.value) else address_of(c.numbers)
    numbers = address_of(c.allowed) if ask == Ask.RESTRAIN else numbers
    if ask.value <= Ask.DERIVE.value:
        answer = kortspill_set_up(ask.value, which, state, knowledge, numbers)
    else:
        answer = kortspill_rules(ask.value, which, state, knowledge, address_of(c.mask), numbers)
    if answer == RAISED:
        raise IndexError
    return answer
