"""A bot's move, for the knowledge and the mask in the working space."""

from kortspill.agents.export.core import reading
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.memory import Memory
from kortspill.agents.export.core.refusing import refuse
from kortspill.agents.export.core.views import FORGOTTEN, SEAT
from kortspill.agents.neural.choice import pick, write_logits
from kortspill.agents.neural.compiled.forward import forward, set_inputs
from kortspill.agents.neural.levels import DIAL, Setting
from kortspill.envs.engine.encoder import DIRECTIONS, write_features
from kortspill.envs.jit.addresses import text
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.flow import copy
from kortspill.envs.spec import NONE
from kortspill.envs.spec.fields import MAX_SEATS

ALL_MEMORIES = -1


@rule
def is_on_dial(c: Memory) -> bool:
    """Whether the text starts as `skill@X` does, in a kit that has the dial."""
    return c.kit.dial_bot != NONE and reading.is_same(c.text[: len(text(DIAL))], text(DIAL))


@rule
def read_skill(c: Memory, start: int, stop: int) -> float:
    """The X of the `skill@X` in this part of the text, which is all of it or the inside of a JSON string."""
    at = start + len(text(DIAL))
    skill = reading.read_real(c, at) if reading.is_number(c, at) and reading.end_of(c, at) == stop else -1.0
    if not 0 <= skill <= 1:
        quoted = start - 1 if start else NONE
        refuse(c, text("%v needs a skill from 0 (beginner) to 1 (hard), as in skill@0.4."), quoted)
    return skill


@rule
def allow(c: Memory, is_restrained: bool) -> None:
    """Work out the moves that the network sees, and picks from."""
    if is_restrained:
        ask_game(c, Ask.RESTRAIN, 0)
    else:
        copy(c.mask, c.allowed)


@rule
def encode(c: Memory, has_lapse: bool) -> None:
    k = c.knowledge_cells
    number = (c.head.players * MAX_SEATS + k[c.known[SEAT]]) * len(DIRECTIONS) + whole(k[c.kit.direction] < 0)
    numbers = c.plan_steps[c.plans[2 * number] : c.plans[2 * number + 1]]
    for index in range(len(numbers)):
        c.plan[index] = c.steps[numbers[index]]
    write_features(k, c.plan[: len(numbers)], c.entries, c.features)
    forgotten = ALL_MEMORIES if has_lapse else whole(k[c.known[FORGOTTEN]])
    for first in range(0, len(c.memories), 3):
        if c.memories[first + 2] & forgotten:
            for feature in range(c.memories[first], c.memories[first + 1]):
                c.features[feature] = 0


@rule
def clear_network(c: Memory) -> None:
    """Once in a request, before `evaluate`."""
    values = c.values
    for cell in range(len(values)):
        values[cell] = 0


@rule
def evaluate(c: Memory, has_lapse: bool) -> None:
    encode(c, has_lapse)
    set_inputs(c.ports, c.features, c.allowed[: c.kit.network_moves], c.values)
    forward(c.layer_steps, c.addresses, c.weights, c.values)
    write_logits(c.outputs, c.kit.unlearned_start, c.kit.unlearned_stop, c.logits)


@rule
def run_network(c: Memory, has_lapse: bool) -> None:
    clear_network(c)
    evaluate(c, has_lapse)


@rule
def follow_strategy(c: Memory, strategy: int) -> int:
    """It takes its generator from `numbers`."""
    return _checked(c, ask_game(c, Ask.CHOOSE, strategy))


@rule
def ask_network(c: Memory, level: Setting, temperature: float, has_lapse: bool) -> int:
    """After `allow`. It takes its random numbers from `draws`."""
    if level.restrained and not c.call.is_restrained:
        allow(c, True)
    run_network(c, has_lapse)
    return _checked(c, pick(c.logits, c.allowed, temperature, level.near_miss, level.margin, c.draws, c.reals))


@rule
def _checked(c: Memory, move: int) -> int:
    if move < 0 or not c.mask[move]:
        raise IndexError
    return move
