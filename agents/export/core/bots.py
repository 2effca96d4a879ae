"""A bot's move, for the knowledge and the mask in the working space."""

from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.memory import BotForm, Memory
from kortspill.agents.export.core.views import FORGOTTEN, SEAT
from kortspill.agents.neural.choice import LAST_RESORT, pick
from kortspill.agents.neural.compiled.forward import forward, set_inputs
from kortspill.envs.engine.encoder import DIRECTIONS, write_features
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE
from kortspill.envs.spec.fields import MAX_SEATS

ALL_MEMORIES = -1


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
def run_network(c: Memory, has_lapse: bool) -> None:
    encode(c, has_lapse)
    values = c.values
    for cell in range(len(values)):
        values[cell] = 0
    set_inputs(c.ports, c.features, c.mask, values)
    forward(c.layer_steps, c.addresses, c.weights, values)
    for move in range(c.kit.unlearned_start, c.kit.unlearned_stop):
        c.logits[move] -= LAST_RESORT


@rule
def choose(c: Memory, bot: BotForm, temperature: float, has_lapse: bool) -> int:
    """A strategy takes its generator from `numbers`, and the network its random numbers from `draws`."""
    if bot.strategy == NONE:
        run_network(c, has_lapse)
        move = pick(c.logits, c.mask, temperature, bot.near_miss, bot.margin, c.draws, c.reals)
    else:
        move = ask_game(c, Ask.CHOOSE, bot.strategy)
    if move < 0 or not c.mask[move]:
        raise IndexError
    return move
