"""One bot for all the tables of families."""

import signal
from collections import Counter

import numpy as np
import pytest

import kortspill
from kortspill import KortspillError
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.seeds import TRAINING, origins, seed_words
from kortspill.envs.engine.variant import Variant
from kortspill.training.selfplay import family_tables
from kortspill.training.selfplay.arena import Arena
from tests.support.playing import command
from tests.support.small_runs import before_call, outcome, train

UNO = find_game("uno")


@pytest.fixture(autouse=True)
def frequent_draws(monkeypatch):
    monkeypatch.setattr(family_tables, "DECISIONS_PER_DRAW", 50)


def test_the_player_counts_share_the_games_by_their_weights():
    weights = UNO.families.players
    sizes = {tables.variant.players: len(tables) for tables in family_tables.tables_of_families(UNO, 1000)}
    assert sum(sizes.values()) == 1000
    assert sizes == pytest.approx({count: 1000 * one / sum(weights.values()) for count, one in weights.items()}, abs=3)
    assert sum(map(len, family_tables.tables_of_families(UNO, 3))) == 3


def test_each_table_has_rules_of_its_own_and_keeps_them_for_a_while():
    tables = family_tables.FamilyTables(UNO, 3, 64)
    tables.start(tables.rows, origins(seed_words(1, TRAINING), tables.rows))
    first = tables.states["rules"].copy()
    assert len(Counter(first.tolist())) > 30
    assert (tables.states["hand_sizes"][:, :3].min(axis=1) == first["hand_size"]).all()
    tables.start_next(tables.rows)
    assert (tables.states["rules"] == first).all()
    tables.draws[:32, -1] = 0
    tables.start_next(tables.rows)
    assert np.mean(tables.states["rules"][:32] != first[:32]) > 0.8
    assert (tables.states["rules"][32:] == first[32:]).all()


def test_a_run_goes_on_bit_for_bit_and_its_bot_warns_only_outside_the_families(tmp_path, monkeypatch):
    unbroken = train(tmp_path / "unbroken", any_rules=True)
    before_call(monkeypatch, Arena, "step", 90, lambda *_: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "broken", any_rules=True)
    kortspill.train(tmp_path / "broken", resume=True)
    assert outcome(tmp_path / "broken") == outcome(unbroken.folder)
    assert len({str(one.rules) for one in unbroken.strength}) > 8
    assert not any(one.warnings for one in unbroken.strength)
    bot = kortspill.load_bot(unbroken.folder)
    assert bot.untrained(Variant.of(UNO, 9, {"stacking": True, "hand_size": 6, "max_turns": 77})) is None
    assert "target" in bot.untrained(Variant.of(UNO, 2, {"target": 9000}))


def test_the_command_sums_up_the_tables(tmp_path, monkeypatch, capsys):
    small = "--set ppo.games=16 --set ppo.steps=16 --set evaluation.games=8 --set evaluation.times=1"
    assert not command(monkeypatch, f"train uno --any-rules --decisions 500 {small} --out", tmp_path)
    assert "At 12 tables with other players or house rules" in capsys.readouterr().out


def test_what_cannot_learn_any_rules_is_refused(tmp_path, toy_games):
    with pytest.raises(KortspillError, match="does not say how families vary"):
        kortspill.train("guess", tmp_path, any_rules=True)
    with pytest.raises(KortspillError, match="must be rule-based or trained, and search:greedy is not"):
        train(tmp_path, {"opponents.bots": ["search:greedy"]}, any_rules=True)
    assert not any(tmp_path.iterdir())
