"""The search as compiled rules: redeals, rollouts, the network and the choice. Python and the kit are its hosts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from kortspill.agents.neural.choice import draw_numbers, pick
from kortspill.agents.search import race as racing
from kortspill.agents.search.game_rules import POINTS_IN_A_SCORE, Unit
from kortspill.agents.search.race import Entrant, Race
from kortspill.envs.engine.kernels import NO_MOVE, only_move
from kortspill.envs.jit.compiler import rule
from kortspill.envs.rulekit.flow import copy
from kortspill.envs.rulekit.rng import next_uint32, seed_rng
from kortspill.envs.spec import NONE, Floats, Ints, Mask

# A rollout that is still going after so many choices counts as it stands.
MOST_STEPS = 640
# A redeal takes about as long as so many.
REDEAL_STEPS = 3
# A rollout's score is a mean of the network's values along it, as in TD(lambda). Early values are steady, and late
# ones are true.
LAMBDA = 0.85
# See `Race.convincing`. A challenger to a network also has a handicap.
CONVINCING, CONVINCING_WITH_VALUES = 1.0, 0.5
# `Space.numbers` holds a generator, and then the origin of the current redeal.
ORIGIN, NUMBERS = 4, 8


@dataclass
class Settings:
    strategy: int  # that plays the rollouts, or NONE for the network
    temperature: float
    has_value: int
    tries_absurd: int  # whether the moves that the restraint rules out may challenge too
    depth: int  # the choices after which the value may end a rollout
    # The budget.
    rollouts: int
    steps: int
    challengers: int


@dataclass
class Progress:
    seat: int
    deals: int
    unit: int
    is_valued: int
    counts_places: int
    steps: int
    entrant: int  # whose rollout is next
    # Whether the base move has always come out ahead before another seat could answer it.
    is_sure: int
    first_word: int
    second_word: int


class Space(Protocol):
    """What a host's working space has for the search."""

    @property
    def settings(self) -> Sequence[Settings]: ...
    @property
    def progress(self) -> Sequence[Progress]: ...
    @property
    def race(self) -> Sequence[Race]: ...
    @property
    def entrants(self) -> Sequence[Entrant]: ...

    # The state and then the mask, which the host's rules work on, and two copies of both.
    @property
    def position(self) -> Ints: ...
    @property
    def root(self) -> Ints: ...
    @property
    def redealt(self) -> Ints: ...
    @property
    def mask(self) -> Mask: ...

    @property
    def roles(self) -> Mask: ...
    @property
    def allowed(self) -> Mask: ...
    @property
    def logits(self) -> Floats: ...
    @property
    def numbers(self) -> Ints: ...
    @property
    def draws(self) -> Floats: ...
    @property
    def reals(self) -> Floats: ...


class Host(NamedTuple):
    """Rules that take the working space, and act on its position."""

    copy: Callable[[Ints, Ints], None]  # from one position to another
    actor: Callable[[Any], int]  # NONE once the game is over
    deals: Callable[[Any], int]
    redeal: Callable[[Any], None]  # for the actor, by the origin in `numbers`, and with the game's guess
    step: Callable[[Any, int], None]  # a move, and the forced ones after it
    know: Callable[[Any, int], None]  # a seat
    follow: Callable[[Any, int], int]  # a strategy's move, with the generator in `numbers`
    allow: Callable[[Any], None]  # write `allowed`
    evaluate: Callable[[Any], float]  # write `logits`, and return the value
    score: Callable[[Any, int, bool], int]  # as `score_loop`, into `reals[0]`


class Search(NamedTuple):
    """For the actor at the position, and with the generator in `numbers`."""

    begin: Callable[[Any, int], None]  # the race against a base move
    begin_duel: Callable[[Any, int, int], None]  # a race of just two moves
    go_on: Callable[[Any, int, float], bool]  # for so many rollouts. Returns whether there is more to do.


@rule
def _set_origin(c: Space, number: int) -> None:
    origin, progress = c.numbers[ORIGIN:], c.progress[0]
    origin[0], origin[1], origin[2], origin[3] = progress.first_word, progress.second_word, number, 0


@rule
def _spent(c: Space) -> float:
    settings = c.settings[0]
    return max(c.race[0].rollouts / settings.rollouts, c.progress[0].steps / settings.steps)


@rule
def duel_gain(c: Space) -> float:
    """What the second move of a duel gains over the first, in payoff or points, or 0 if that may well be luck."""
    return racing.clear_gain(c.race[0], c.entrants) * (1 if c.progress[0].unit == Unit.PAYOFF else POINTS_IN_A_SCORE)


def _rollout(host: Host) -> Callable[[Any, int], float]:
    _, actor_of, deals_of, _, step, know, follow, allow, evaluate, score = host

    @rule
    def roll_out(c: Space, move: int) -> float:
        """The seat's score, when it makes this move and the bot plays on in all seats."""
        settings, progress = c.settings[0], c.progress[0]
        result, weight, is_answered, is_base = 0.0, 1.0, False, progress.entrant == 0
        for steps in range(1, MOST_STEPS):
            step(c, move)
            progress.steps += 1
            actor = actor_of(c)
            if actor == NONE or deals_of(c) != progress.deals:
                break
            know(c, actor)
            if settings.strategy != NONE:
                move = follow(c, settings.strategy)
                continue
            allow(c)
            is_answered |= actor != progress.seat
            is_own = is_answered and actor == progress.seat
            progress.is_sure &= not (is_base and is_own)
            move = only_move(c.allowed)
            if move == NO_MOVE or (is_own and progress.is_valued):
                value = evaluate(c)
                if is_own and progress.is_valued:
                    score(c, progress.seat, False)
                    if steps >= settings.depth:
                        return float(result + weight * (c.reals[0] + value))
                    result, weight = result + (1 - LAMBDA) * weight * (c.reals[0] + value), LAMBDA * weight
            if move == NO_MOVE:
                draw_numbers(c.numbers, settings.temperature, 0.0, c.draws)
                move = pick(c.logits, c.allowed, settings.temperature, 0.0, 0.0, c.draws, c.reals)
        score(c, progress.seat, progress.counts_places != 0)
        progress.is_sure &= not is_base or c.reals[0] > 0
        return float(result + weight * c.reals[0])

    return roll_out


def search_on(host: Host) -> Search:
    copy_position, actor_of, deals_of, redeal, _, know, _, allow, evaluate, score = host
    roll_out = _rollout(host)

    @rule
    def start(c: Space) -> None:
        progress = c.progress[0]
        progress.first_word, progress.second_word = next_uint32(c.numbers), next_uint32(c.numbers)
        progress.seat, progress.deals = actor_of(c), deals_of(c)
        progress.steps, progress.entrant, progress.is_sure = 0, 0, 1
        progress.unit = score(c, progress.seat, False)
        progress.is_valued = c.settings[0].has_value != 0 and progress.unit != Unit.POINTS.value
        progress.counts_places = not progress.is_valued
        c.race[0].convincing = CONVINCING_WITH_VALUES if progress.is_valued else CONVINCING
        copy_position(c.position, c.root)

    @rule
    def begin(c: Space, base: int) -> None:
        start(c)
        if c.settings[0].strategy == NONE:
            know(c, c.progress[0].seat)
            allow(c)
            evaluate(c)
        else:
            copy(c.mask, c.allowed)
            for move in range(len(c.logits)):
                c.logits[move] = 0
        racing.enter(c.race[0], c.entrants, base, c.mask, c.roles, c.allowed, c.logits)
        if not c.settings[0].tries_absurd:
            racing.drop_absurd(c.race[0], c.entrants)
        racing.make_room(c.race[0], c.entrants, c.settings[0].challengers, c.numbers)

    @rule
    def begin_duel(c: Space, first: int, second: int) -> None:
        start(c)
        race, c.progress[0].counts_places = c.race[0], False
        racing.set_entrant(c.entrants[0], first, False, 0.0)
        racing.set_entrant(c.entrants[1], second, False, 0.0)
        race.count, race.entered, race.redeals, race.rollouts = 2, 1, 0, 0

    @rule
    def go_on(c: Space, rollouts: int, time_spent: float) -> bool:
        """`time_spent` is the share of a budget of time that is gone."""
        race, progress = c.race[0], c.progress[0]
        for _ in range(rollouts):
            if progress.entrant == 0:
                has_room = race.rollouts + race.count <= c.settings[0].rollouts
                if not (has_room and racing.is_open(race, c.entrants)):
                    return False
                copy_position(c.root, c.position)
                _set_origin(c, race.redeals)
                redeal(c)
                progress.steps += REDEAL_STEPS
                copy_position(c.position, c.redealt)
            if progress.steps >= c.settings[0].steps:
                return False
            copy_position(c.redealt, c.position)
            seed_rng(c.numbers, c.numbers[ORIGIN:], 0)
            c.entrants[progress.entrant].score = roll_out(c, c.entrants[progress.entrant].move)
            progress.entrant = (progress.entrant + 1) % race.count
            if progress.entrant == 0:
                racing.add_redeal(race, c.entrants)
                # A value can be a little too high, and must not talk the bot out of a sure win.
                if race.redeals == racing.FEWEST_REDEALS and progress.is_sure:
                    racing.drop_absurd(race, c.entrants)
                racing.thin(race, c.entrants, max(_spent(c), time_spent))
        return True

    return Search(begin, begin_duel, go_on)
