"""Every game through PettingZoo's, Gymnasium's and our own checks of each adapter."""

import copy
import functools
import random
from collections.abc import Callable
from typing import Any

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from hypothesis import given
from hypothesis import strategies as st
from pettingzoo.test import api_test, parallel_api_test, render_test, seed_test

import kortspill
from kortspill.agents.heuristic.bot import strategies
from kortspill.conformance.playing import SEEDED, busy_variant, dealt, random_play, seeds, variants
from kortspill.envs.engine.registry import find_listing, listings
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Game

# PettingZoo advises against any masked observation, except in a fixed list of its own games.
_masked = pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent probably)")


@_masked
def test_pettingzoo_api(game: Game) -> None:
    for players in game.players:
        api_test(kortspill.env(game.name, players), num_cycles=60)
    api_test(kortspill.env(game.name, rules=busy_variant(game, game.default_players, max_turns=30).rules), 200)


def test_pettingzoo_seed(game: Game) -> None:
    seed_test(functools.partial(kortspill.env, game.name), num_cycles=100)


def test_pettingzoo_render(game: Game, capsys: pytest.CaptureFixture[str]) -> None:
    make: Any = functools.partial(kortspill.env, game.name)
    render_test(make)
    assert game.title in capsys.readouterr().out


def test_a_simultaneous_game_is_the_same_in_parallel(game: Game) -> None:
    if not game.simultaneous:
        pytest.skip("The game is played in turns.")
    parallel_api_test(kortspill.parallel_env(game.name), 100)
    rules = short_rules(game, 12)
    together: Any = kortspill.parallel_env(game.name, rules=rules)
    in_turn: Any = kortspill.env(game.name, rules=rules)
    observations, _ = together.reset(seed=3)
    in_turn.reset(seed=3)
    while together.agents:
        actions = {agent: first_legal(seen["action_mask"]) for agent, seen in observations.items()}
        observations, *_ = together.step(actions)
        while in_turn.view("player_0")["turns"] != together.view("player_0")["turns"]:
            in_turn.step(actions.pop(in_turn.agent_selection))
        agent = in_turn.agent_selection
        assert (in_turn.view(agent), in_turn.events(agent)) == (together.view(agent), together.events(agent))


def test_the_state_is_in_its_space_and_shows_what_a_seat_cannot_see(game: Game) -> None:
    alone, batch = kortspill.env(game.name), kortspill.batch_env(game.name, 16)
    alone.reset(seed=1)
    batch.reset(seed=1)
    assert (alone.state() == batch.state()[0]).all()
    for _ in range(30):
        batch.step(batch.bot_actions("random"))
        assert all(map(alone.state_space.contains, batch.state()))
    seats = range(batch.players)
    twin = batch.clone()
    twin.redeal(seed=2)
    for row in range(batch.num_envs):
        if any(batch.view(row, seat)["hand"] != twin.view(row, seat)["hand"] for seat in seats):
            fields = slice(batch.state_fields["observations"].stop, None)
            assert (batch.state()[row, fields] != twin.state()[row, fields]).any(), "a hand is marked as bookkeeping"


def opponent_for(game: Game) -> str:
    return "greedy" if "greedy" in strategies(game) else "random"


def is_installed(game: Game) -> bool:
    return any(listing.name == game.name for listing in listings())


def test_both_registries_make_it(game: Game) -> None:
    if not is_installed(game):
        pytest.skip("The registries have only installed games.")
    for version, layout, moves in game.spaces[: find_listing(game.name).env_versions]:
        name, players = f"kortspill/{game.name}-v{version}", players_in(game, version)[-1]
        assert len(pettingzoo.make("aec", name, players=players).possible_agents) == players
        env: Any = gymnasium.make(name, players=players, opponents=opponent_for(game))
        assert env.reset(seed=0)[0].shape == (layout.size,)
        assert env.action_masks().shape == (moves,)
        assert env.action_masks().any()


def players_in(game: Game, env_version: int) -> list[int]:
    return [players for players in game.players if Variant.of(game, players).spaces().version <= env_version]


@SEEDED
@given(st.data(), seeds)
def test_older_spaces_hold_the_tables_that_they_accept(game: Game, data: st.DataObject, seed: int) -> None:
    variant = data.draw(variants(game))
    _, layout, moves = variant.spaces()
    tables = dealt(variant, seed)
    for _ in random_play(tables, seed):
        assert not tables.masks[0, moves:].any()
        features = tables.observe(tables.rows, tables.actors(tables.rows), layout)
        assert 0 <= features.min() <= features.max() <= 1


def test_every_env_version_plays_the_same_game(game: Game) -> None:
    envs = [kortspill.batch_env(game.name, 4, env_version=spaces.version) for spaces in game.spaces]
    steps = [env.reset(seed=1) for env in envs]
    for _ in range(40):
        for env, step, (version, _, moves) in zip(envs, steps, game.spaces, strict=True):
            assert (step.mask == steps[-1].mask[:, :moves]).all()
            assert (step.observation[0] == kortspill.encode(env.view(0), version)["observation"]).all()
        steps = [env.step(first_legal(steps[0].mask)) for env in envs]


def test_gymnasium_checker(game: Game) -> None:
    for players in (players_in(game, 0)[0], game.default_players):
        arguments: dict[str, Any] = {"players": players, "opponents": opponent_for(game)}
        if is_installed(game):
            check_env(gymnasium.make(f"kortspill/{game.name}-v0", **arguments).unwrapped)
        else:
            check_env(kortspill.gym_env(game.name, **arguments), skip_render_check=True)


def short_rules(game: Game, max_turns: int) -> dict[str, Any]:
    one_deal = {"max_deals": 1} if "max_deals" in game.options.model_fields else {}
    return {"max_turns": max_turns, **one_deal, **game.hints.one_deal}


def first_legal(mask: Any) -> Any:
    return np.argmax(mask, axis=-1)


def test_all_seats_end_together_and_only_the_mover_has_a_mask(game: Game) -> None:
    env: Any = kortspill.env(game.name, rules=busy_variant(game, game.default_players).rules)
    env.reset(seed=5, options={"unknown": 1})
    rewards = {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        if terminated or truncated:
            assert all(env.terminations[other] or env.truncations[other] for other in env.agents)
            rewards[agent] = reward
            env.step(None)
        else:
            assert reward == 0
            assert [other for other in env.agents if env.observe(other)["action_mask"].any()] == [agent]
            env.step(first_legal(observation["action_mask"]))
    assert sorted(rewards) == env.possible_agents
    assert sum(rewards.values()) == pytest.approx(0)
    assert all(env.view(agent)["over"] and not env.view(agent)["legal"] for agent in env.possible_agents)


def batch_course(game: Game, games: int, disturb: Callable[[], None] = lambda: None) -> list[Any]:
    env = kortspill.batch_env(game.name, games, rules=short_rules(game, 12))
    step, course = env.reset(seed=7), []
    for _ in range(150):
        disturb()
        course.append(step)
        step = env.step(first_legal(step.mask))
    return [np.array(part) for part in zip(*course, strict=True)]


def test_a_seed_gives_the_same_games_at_any_batch_size_and_whatever_else_runs(game: Game) -> None:
    other = kortspill.batch_env(game.name, 3)

    def disturb() -> None:
        random.seed()
        np.random.seed()
        other.reset(seed=1)

    for small, large in zip(batch_course(game, 2), batch_course(game, 9, disturb), strict=True):
        assert (small == large[:, :2]).all()


def test_the_aec_env_plays_the_first_table_of_a_batch(game: Game) -> None:
    observations, masks, seats, rewards, done, truncated = (part[:, 0] for part in batch_course(game, 2))
    env: Any = kortspill.env(game.name, rules=short_rules(game, 12))
    env.reset(seed=7)
    for step in range(len(seats)):
        if done[step]:
            assert list(env.rewards.values()) == pytest.approx(rewards[step])
            assert all(env.truncations.values()) == truncated[step] != all(env.terminations.values())
            env.reset()
        assert env.agent_selection == f"player_{seats[step]}"
        assert (env.last()[0]["observation"] == observations[step]).all()
        env.step(first_legal(masks[step]))
    assert done.any()


def test_the_gym_env_plays_the_first_slot_of_a_vec_env(game: Game) -> None:
    arguments: dict[str, Any] = {"rules": short_rules(game, 30), "opponents": opponent_for(game), "seat": 1}
    single = kortspill.gym_env(game.name, **arguments)
    batched: Any = kortspill.vec_env(game.name, 5, **arguments)
    batched.seed(3)
    observations, (observation, _) = batched.reset(), single.reset(seed=3)
    games = 0
    while games < 4:
        masks = batched.env_method("action_masks")
        assert (observations[0] == observation).all()
        assert (masks[0] == single.action_masks()).all()
        observations, rewards, dones, infos = batched.step(first_legal(masks))
        observation, reward, terminated, truncated, _ = single.step(first_legal(masks[0]))
        assert (rewards[0], dones[0]) == (pytest.approx(reward), terminated or truncated)
        if dones[0]:
            assert (infos[0]["terminal_observation"] == observation).all()
            assert infos[0]["TimeLimit.truncated"] == truncated
            observation, _ = single.reset()
            games += 1


def test_a_copied_env_plays_on_alone(game: Game) -> None:
    env: Any = kortspill.env(game.name)
    env.reset(seed=2)
    before, twin = env.view("player_0"), copy.deepcopy(env)
    for _ in range(4):
        if not twin.view("player_0")["over"]:
            twin.step(first_legal(twin.last()[0]["action_mask"]))
    assert env.view("player_0") == before != twin.view("player_0")
