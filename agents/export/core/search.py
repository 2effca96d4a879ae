"""The core as a host of the search. Each rule here leaves the working position changed."""

from kortspill.agents.export.core import bots
from kortspill.agents.export.core.game import Ask, ask_game
from kortspill.agents.export.core.memory import WEIGHTS, Memory, directory_of
from kortspill.agents.neural.compiled.program import VALUE
from kortspill.agents.search.core import Host, duel_gain, search_on
from kortspill.agents.search.race import winner
from kortspill.envs.jit.addresses import address_of, copy_bytes
from kortspill.envs.jit.compiler import rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.spec import NONE


@rule
def _actor(c: Memory) -> int:
    return NONE if c.cells[c.kit.over] else whole(c.cells[c.kit.actor])


@rule
def _deals(c: Memory) -> int:
    return whole(c.cells[c.kit.deals])


@rule
def _redeal(c: Memory) -> None:
    ask_game(c, Ask.REDEAL, 0)


@rule
def _step(c: Memory, move: int) -> None:
    ask_game(c, Ask.PLAY_ON, move)


@rule
def _know(c: Memory, seat: int) -> None:
    ask_game(c, Ask.KNOW, seat)


@rule
def _allow(c: Memory) -> None:
    bots.allow(c, c.call.is_restrained > 0)


@rule
def _evaluate(c: Memory) -> float:
    bots.evaluate(c, False)
    return 0.0 if c.ports[VALUE] == NONE else float(c.values[c.ports[VALUE]])


@rule
def _score(c: Memory, seat: int, counts_places: bool) -> int:
    return ask_game(c, Ask.SCORE, 2 * seat + whole(counts_places))


_begin, _begin_duel, _go_on = search_on(
    Host(copy_bytes, _actor, _deals, _redeal, _step, _know, bots.follow_strategy, _allow, _evaluate, _score)
)


@rule
def use_masters_network(c: Memory) -> None:
    """For the rest of this request, if the table has the default rules."""
    for first in range(0, len(c.default_rules), 2):
        if c.cells[c.default_rules[first]] != c.default_rules[first + 1]:
            return
    halves, weights, directory = c.masters_halves, c.masters_weights, directory_of(c)
    for index in range(len(halves)):
        weights[index] = whole(halves[index]) << 16
    if len(halves):
        directory[WEIGHTS, 0], c.call.is_restrained = address_of(weights), False


@rule
def _finish(c: Memory) -> None:
    _go_on(c, c.settings[0].rollouts, 0.0)


@rule
def searched_move(c: Memory, base: int) -> int:
    """It takes its generator from `numbers`."""
    bots.clear_network(c)
    _begin(c, base)
    _finish(c)
    return winner(c.race[0], c.entrants)


@rule
def gain_of(c: Memory, better: int, move: int) -> float:
    """After `searched_move`, whose generator has gone on to other redeals."""
    copy_bytes(c.root, c.position)
    _begin_duel(c, move, better)
    _finish(c)
    return duel_gain(c)
