"""Tests of the tests: each test of the suite must fail on a game, or an adapter, that has the fault which it is for.

The mutants are of the tutorial's game, and run uncompiled, but for the one whose fault shows only when compiled.
"""

import dataclasses
import inspect
import random
import sys

import gymnasium
import pytest
from pettingzoo.env_registry import registration

from kortspill import registries
from kortspill.conformance import conformance_tests, playing, rules
from kortspill.envs.adapters.aec import CardGameEnv
from kortspill.envs.adapters.batch import BatchEnv
from kortspill.envs.adapters.full_state import FullState
from kortspill.envs.adapters.gym import SeatEnv
from kortspill.envs.adapters.parallel import SimultaneousEnv
from kortspill.envs.engine import registry
from kortspill.envs.engine.tables import Tables
from kortspill.envs.games import krig
from kortspill.envs.jit.compiler import config
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import NONE
from tests.support.tools import ROOT

SUITE = {name: test.__func__ for name, test in vars(conformance_tests()).items() if name.startswith("test_")}
SOURCE = (ROOT / "examples" / "auction" / "auction.py").read_text(encoding="utf-8")
MEMORY = '"All prizes and bids so far.", of="cards"', '"All prizes and bids so far.", of="cards", memory=True'
# Hundreds take too long uncompiled.
FEW_TABLES = rules, "dealt", lambda variant, seed, count: playing.dealt(variant, seed, 2)


def after(owner, method, spoil):
    """A fault in our own code: `spoil(self, result)` gives what the method returns."""
    original = getattr(owner, method)
    return owner, method, lambda self, *args, **kwargs: spoil(self, original(self, *args, **kwargs))


# For each test: edits to the game's source as (old, new), or patches as (owner, name, value).
MUTANTS = {
    "cards_are_conserved": [("s.owners[card], s.shown[card] = SHOWN, 1", "s.owners[card] = SHOWN")],
    "each_legal_move_applies": [
        ("    s.bids[s.actor] = move\n", "    if move == 0:\n        return\n    s.bids[s.actor] = move\n")
    ],
    "games_end_at_every_table": [("    deal=deal,", "    deal=deal,\n    pay=lambda s, payoffs: payoffs.fill(1),")],
    "each_option_changes_some_game": [("`slip` changes nothing", ""), FEW_TABLES],
    "each_player_count_seats_that_many": [("    ks.begin_deal(s)\n", "    ks.begin_deal(s)\n    s.dealer = 0\n")],
    "a_redeal_changes_nothing_that": [
        ("if seat < s.turn else NONE", "if seat < s.turn else s.bids[0] if s.turn else NONE")
    ],
    "observation_and_legal_moves_follow": [("[k.seat, SHOWN], STOCK)", "[k.seat, SHOWN], STOCK)[::-1]")],
    "a_view_becomes_a_state": [("    s.bids[k.seat] = k.bid\n", "    s.bids[k.seat] = k.bid\n    s.scores[:] = 0\n")],
    "memories_may_be_left_out": [
        MEMORY,
        ("[k.seat, SHOWN], STOCK)", "[k.seat if k.shown.any() else STOCK, SHOWN], STOCK)"),
    ],
    "a_redeal_does_change_what_is_hidden": [("    redeal=redeal,", "    redeal=lambda s, seat: None,")],
    "a_seats_hand_and_the_public_counts": [("count=rank_of(s.prize) + 2", "count=rank_of(s.prize)")],
    "a_redeal_changes_none_of_the_seats_events": [
        ("    s.bids[s.actor] = move\n", "    s.bids[s.actor] = move\n    emit(s, LEAK, card=np.argmax(s.owners))\n"),
        ("REFUSALS = ", 'LEAK = EVENTS.add(EventKind("leak", ""))\nREFUSALS = '),
    ],
    "events_are_json_and_can_be_told": [("The prize is {cards}.", "the prize is {cards}.")],
    "pettingzoo_api": [
        after(CardGameEnv, "observe", lambda env, seen: seen | {"observation": seen["observation"] + 2})
    ],
    "pettingzoo_seed": [(CardGameEnv, "reset", lambda env, reset=CardGameEnv.reset, **_: reset(env))],
    "pettingzoo_render": [after(CardGameEnv, "render", lambda env, text: None)],
    "a_simultaneous_game_is_the_same": [after(SimultaneousEnv, "view", lambda env, view: view | {"deals": 1})],
    "both_registries_make_it": [after(SeatEnv, "action_masks", lambda env, mask: mask & False)],
    "gymnasium_checker": [after(SeatEnv, "reset", lambda env, result: (result[0] + 2, result[1]))],
    "all_seats_end_together": [(Tables, "mask", lambda tables, row, seat: tables.masks[row].copy())],
    "a_seed_gives_the_same_games": [
        (
            "    turn_up(s)\n\n\n@rule\ndef legal",
            "    turn_up(s)\n    s.scores[0] = random.randrange(30)\n\n\n@rule\ndef legal",
        )
    ],
    "the_aec_env_plays_the_first_table": [
        after(BatchEnv, "step", lambda env, step: step._replace(rewards=-step.rewards))
    ],
    "the_gym_env_plays_the_first_slot": [after(SeatEnv, "step", lambda env, step: (step[0], step[1] + 1, *step[2:]))],
    "a_copied_env_plays_on_alone": [(CardGameEnv, "__deepcopy__", lambda env, memo: env)],
    "the_state_is_in_its_space": [after(FullState, "of", lambda layout, state: 0 * state)],
    "older_spaces_hold": [
        ("    deal=deal,", '    deal=deal,\n    older_spaces=(ks.OlderSpaces((ks.Block("a", "turns", 0),), 1),),')
    ],
    "every_env_version_plays": [
        after(BatchEnv, "step", lambda env, step: step._replace(observation=1 - step.observation))
    ],
    "families_use_every": [("    deal=deal,", "    deal=deal,\n    families=ks.Families(players={3: 1}),")],
    "bots_play_legally": [("ks.best_scoring(follow_suit)", "lambda k, mask, rng: k.prize")],
    "bots_answer_views": [
        MEMORY,
        ("ks.best_scoring(follow_suit)", "lambda k, mask, rng: 0 if k.forgotten else mask.argmax()"),
    ],
}


@rule
def overflows_when_compiled(s, numbers):
    return 0 if s.rules.teams and (int(numbers[0]) + 1) << 63 > 0 else NONE


COMPILED_MUTANTS = {"house_rules_are_checked": dataclasses.replace(krig.GAME, check=overflows_when_compiled)}


@pytest.fixture
def mutate(monkeypatch, request):
    """A function that installs the game with these faults, under a name of its own."""
    monkeypatch.setattr(config, "DISABLE_JIT", True)

    def install(faults):
        source = SOURCE
        for fault in faults:
            if len(fault) == 3:
                monkeypatch.setattr(*fault, raising=False)
            else:
                assert source.count(fault[0]) == 1
                source = source.replace(*fault)
        module = monkeypatch.setitem(sys.modules, name, type(sys)(name)) or sys.modules[name]
        module.random = random
        exec(source.replace('name="auction"', f"name={name!r}"), vars(module))
        listing = registry.Listing(name, name, name)
        monkeypatch.setitem(registry._by_folded_name(), registry._fold(name), listing)
        for owner in (registries, sys.modules["kortspill.conformance.adapters"]):
            monkeypatch.setattr(owner, "listings", lambda: (listing,))
        registries.register_games()
        return module.GAME

    name = f"mutant-{abs(hash(request.node.name))}"
    yield install
    for entries in (gymnasium.registry, registration.aec_registry, registration.parallel_registry):
        del entries[f"kortspill/{name}-v0"]


def run(name, game, capsys):
    (test,) = (test for full_name, test in SUITE.items() if full_name.startswith(f"test_{name}"))
    others = {"capsys": capsys, "habit": "first"}
    test(game=game, **{key: value for key, value in others.items() if key in inspect.signature(test).parameters})


def test_each_test_of_the_suite_has_a_mutant():
    covered = tuple(f"test_{name}" for name in (*MUTANTS, *COMPILED_MUTANTS))
    assert [test for test in SUITE if not test.startswith(covered)] == []


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", MUTANTS)
def test_the_mutant_is_caught(mutate, name, capsys):
    game = mutate(MUTANTS[name])
    with pytest.raises(AssertionError):
        run(name, game, capsys)


@pytest.mark.parametrize("name", COMPILED_MUTANTS)
def test_the_compiled_mutant_is_caught(name, capsys):
    with pytest.raises(AssertionError):
        run(name, COMPILED_MUTANTS[name], capsys)
