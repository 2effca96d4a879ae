"""A seat is told all that it may know, and nothing else."""

import copy
import json
from itertools import islice
from typing import Any

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import kortspill
from kortspill.agents.heuristic.bot import strategies
from kortspill.conformance.playing import SEEDED, busy_variant, dealt, random_play, redealt, seeds, variants
from kortspill.envs.engine.tables import Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.records import Ints, shown_fields
from kortspill.envs.views.text import render_view
from kortspill.envs.views.view import read_view, write_view


def all_that_is_shown(tables: Tables, seat: int) -> tuple[Any, ...]:
    view = write_view(tables, 0, seat)
    features = tables.observe(tables.rows, np.array([seat])).tolist()
    return view, features, tables.mask(0, seat).tolist(), tables.info(0), render_view(tables.game, view)


def bots_moves(tables: Tables, rng: Ints) -> list[Any]:
    moves = []
    for name in strategies(tables.game):
        tables.states["bot_rng"] = rng
        moves.append(kortspill.load_bot(name, tables.game.name).choose(tables, tables.rows).tolist())
    return moves


@SEEDED
@given(st.data(), seeds)
def test_a_redeal_changes_nothing_that_the_seat_is_shown_or_that_its_bots_do(
    game: Game, data: st.DataObject, seed: int
) -> None:
    tables = dealt(data.draw(variants(game)), seed)
    s, players = tables.states[0], tables.variant.players
    for step, _ in enumerate(random_play(tables, seed)):
        for seat in {int(s.actor), int(s.turn), step % players}:
            twin = redealt(tables, seat, step)
            assert all_that_is_shown(twin, seat) == all_that_is_shown(tables, seat)
            assert (game.count_cards(twin.states[0]) == game.count_cards(s)).all()
            assert twin.masks[0].any() == tables.masks[0].any()
            read_view(write_view(twin, 0, int(twin.states[0].actor)))
            if seat == s.actor and not s.over and step % 4 == 0:
                rng = s.bot_rng.copy()
                assert bots_moves(twin, rng) == bots_moves(tables, rng)


@SEEDED
@given(st.data(), seeds)
def test_observation_and_legal_moves_follow_from_the_view_alone(game: Game, data: st.DataObject, seed: int) -> None:
    tables = dealt(data.draw(variants(game)), seed)
    s = tables.states[0]
    for step, _ in enumerate(random_play(tables, seed)):
        for seat in {int(s.actor), int(s.turn), step % tables.variant.players}:
            view = json.loads(json.dumps(write_view(tables, 0, seat)))
            legal = view.pop("legal")
            assert bool(legal) == (seat == s.actor and not s.over)
            encoded = kortspill.encode(view, game.spaces[-1].version)
            assert (encoded["observation"] == tables.observe(tables.rows, np.array([seat]))[0]).all()
            assert (encoded["action_mask"] == tables.mask(0, seat)).all()
            assert 0 <= encoded["observation"].min() <= encoded["observation"].max() <= 1


@SEEDED
@given(st.data(), seeds)
def test_a_view_becomes_a_state_that_shows_the_same_view(game: Game, data: st.DataObject, seed: int) -> None:
    tables = dealt(data.draw(variants(game)), seed)
    for step, _ in enumerate(random_play(tables, seed)):
        seat = int(tables.states[0].actor)
        view = write_view(tables, 0, seat)
        assert write_view(redealt(read_view(view).tables, seat, step), 0, seat) == view


def test_memories_may_be_left_out_and_are_then_blank(game: Game) -> None:
    memories = {name: field.memory_bit for name, field in shown_fields(game.knowledge).items() if field.memory_bit}
    tables = dealt(busy_variant(game, game.default_players, max_turns=60), 3)
    newest = game.spaces[-1].version
    for _ in random_play(tables, 3):
        view = write_view(tables, 0, int(tables.states[0].actor))
        full = kortspill.encode(view, newest)
        for left_out in (*([name] for name in memories), memories):
            short = kortspill.encode({name: view[name] for name in view if name not in (*left_out, "legal")}, newest)
            kept = game.layout.kept(sum(memories[name] for name in left_out))
            assert (short["observation"] == full["observation"] * kept).all()
            assert (short["action_mask"] == full["action_mask"]).all()


def hidden_and_future(tables: Tables, luck: Tables) -> tuple[str, str]:
    """What seat 1 knows, and what it knows thirty moves on when all chance but the cards' is that of `luck`."""
    twin = copy.deepcopy(tables)
    for name in ("origin", "rng"):
        twin.states[name] = luck.states[name]
    twin.refresh(twin.rows)
    views = [json.dumps(write_view(twin, 0, 1)) for _ in islice(random_play(twin, 0), 30)]
    return views[0], views[-1]


def test_a_redeal_does_change_what_is_hidden(game: Game) -> None:
    """Where a state that is made from seat 0's view differs from the true one, that seat's redeals must differ too."""
    tables = dealt(Variant.of(game), 1)
    truth, guess = (
        hidden_and_future(tables, tables),
        hidden_and_future(read_view(write_view(tables, 0, 0)).tables, tables),
    )
    redeals = [hidden_and_future(redealt(tables, 0, seed), tables) for seed in range(10)]
    for true, guessed, outcomes in zip(truth, guess, zip(*redeals, strict=True), strict=True):
        assert guessed == true or len(set(outcomes)) > 1
