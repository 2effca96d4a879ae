"""Python as a host of the compiled search. It reaches the engine's own kernels by pointer, and so compiles quickly."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from kortspill.agents.neural.choice import write_logits
from kortspill.agents.neural.compiled.forward import FLOATS, NETWORK, forward, set_inputs
from kortspill.agents.neural.compiled.program import LOGITS, VALUE
from kortspill.agents.search.core import Host, search_on
from kortspill.envs.engine.kernels import NO_MOVE
from kortspill.envs.jit.compiler import Kernel, array_of, compile_kernel, inlined, rule
from kortspill.envs.jit.primitives import whole
from kortspill.envs.rulekit.flow import copy
from kortspill.envs.spec import NONE, Floats, Ints, Mask
from kortspill.envs.spec.records import Records


class Space(NamedTuple):
    """The search's working space, and what the host's rules need."""

    redeal_kernel: Kernel
    guess_kernel: Kernel
    mask_kernel: Kernel
    step_kernel: Kernel
    know_kernel: Kernel
    choose_kernel: Kernel
    narrow_kernel: Kernel
    encode_kernel: Kernel
    network_kernel: Kernel
    score_kernel: Kernel

    settings: Records
    progress: Records
    race: Records
    entrants: Records
    position: Ints
    root: Ints
    redealt: Ints
    mask: Mask
    roles: Mask
    allowed: Mask
    logits: Floats
    numbers: Ints
    draws: Floats
    reals: Floats
    # The same memory, in the shapes that the kernels take.
    states: Records
    masks: Mask
    generators: Ints
    origins: Ints
    scores: Floats
    row: Ints
    given: Ints  # a seat or a move
    knowledge: Records
    knowledge_cells: Ints
    plan: Records
    entries: Records
    features: Floats
    layer_steps: Records
    addresses: Ints
    weights: Floats
    ports: Ints
    values: Floats
    # Whether the network is restrained, how many moves it has, and the start and stop of those that it never learned.
    network: Ints


@rule
def _copy(source: Ints, target: Ints) -> None:
    copy(source, target)


@inlined
def _actor(c: Space) -> int:
    return NONE if c.states[0].over else whole(c.states[0].actor)


@inlined
def _deals(c: Space) -> int:
    return whole(c.states[0].deals)


@inlined
def _redeal(c: Space) -> None:
    c.given[0] = c.states[0].actor
    c.redeal_kernel(c.states, c.row, c.given, c.origins)
    c.guess_kernel(c.states, c.row)
    c.mask_kernel(c.states, c.row, c.masks)


@inlined
def _step(c: Space, move: int) -> None:
    c.given[0] = move
    if c.step_kernel(c.states, c.row, c.given, c.masks, True) != NO_MOVE:
        raise IndexError


@inlined
def _know(c: Space, seat: int) -> None:
    c.given[0] = seat
    c.know_kernel(c.states, c.row, c.given, c.knowledge)


@inlined
def _follow(c: Space, strategy: int) -> int:
    c.choose_kernel(c.knowledge, c.row, c.masks, c.generators, c.given)
    return whole(c.given[0])


@inlined
def _allow(c: Space) -> None:
    if c.network[0]:
        c.narrow_kernel(c.knowledge, c.mask, c.allowed)
    else:
        copy(c.mask, c.allowed)


@inlined
def _evaluate(c: Space) -> float:
    c.encode_kernel(c.knowledge_cells, c.plan, c.entries, whole(c.knowledge[0].seat), c.features)
    c.network_kernel(c.layer_steps, c.addresses, c.weights, c.ports, c.features, c.allowed[: c.network[1]], c.values)
    write_logits(c.values[c.ports[LOGITS] :][: c.network[1]], c.network[2], c.network[3], c.logits)
    return 0.0 if c.ports[VALUE] == NONE else float(c.values[c.ports[VALUE]])


@inlined
def _score(c: Space, seat: int, counts_places: bool) -> int:
    return whole(c.score_kernel(c.states, c.row, seat, counts_places, c.scores))


_begin, _begin_duel, _go_on = search_on(
    Host(_copy, _actor, _deals, _redeal, _step, _know, _follow, _allow, _evaluate, _score)
)


def search(c: Space, first: int, second: int, rollouts: int, time_spent: float) -> bool:
    """Begin a race against the move `first`, or a duel if there is a `second`. With neither, go on."""
    if second != NONE:
        _begin_duel(c, first, second)
    elif first != NONE:
        _begin(c, first)
    return _go_on(c, rollouts, time_spent)


def _run_network(
    steps: Any, addresses: Ints, weights: Floats, ports: Ints, features: Floats, mask: Mask, values: Floats
) -> None:
    set_inputs(ports, features, mask, values)
    forward(steps, addresses, weights, values)


@cache
def network_kernel() -> Kernel:
    return compile_kernel(_run_network, (*NETWORK, FLOATS, array_of(np.int8), FLOATS), "the forward pass", "run")
