import numpy as np
import pytest
import torch

from kortspill.envs.engine.tables import Tables
from kortspill.envs.spec.events import GAME_OVER
from kortspill.training.config.resolve import resolve_config
from kortspill.training.config.start import first_checkpoint
from kortspill.training.distributed.process_group import ProcessGroup
from kortspill.training.ppo.autograd import AutogradNetwork
from kortspill.training.ppo.model import Model
from kortspill.training.ppo.rollout import Rollout
from kortspill.training.run.plan import load_bots
from kortspill.training.selfplay.arena import Arena
from kortspill.training.selfplay.league import League
from kortspill.training.state import pack, unpack
from kortspill.training.stopwatch import Stopwatch
from tests.envs.games.test_gris import CLUBS, DIAMONDS, gris


class Setup:
    def __init__(self, game, settings, bots=None, teacher=None, state=None):
        self.config = resolve_config(game, {"network.width": 8, "ppo.steps": 16}, settings)
        self.metadata = metadata = first_checkpoint(self.config).metadata
        self.model = Model(metadata.layers, metadata.layout.size, len(metadata.moves), torch.Generator().manual_seed(0))
        self.league = League(self.config.opponents, metadata, bots or load_bots(self.config)["opponents.bots"])
        self.arena, self.random = Arena(self.config, metadata, self.league), np.random.default_rng(0)
        if teacher:
            self.arena.admit(teacher)
        self.arena.restore(unpack(pack(state or {})))
        self.arena.begin_update(self.random)

    def collect(self):
        return Rollout(self.arena, self.config.ppo).collect(
            AutogradNetwork(self.model, torch.device("cpu")), self.random, Stopwatch()
        )

    def step(self):
        """Make the first legal move in each game."""
        games = self.arena.games
        masks = np.zeros((len(games), len(self.metadata.moves)), np.int8)
        self.seen = np.zeros((len(games), self.metadata.layout.size), np.float32)
        self.arena.observe(games, self.seen, masks)
        return self.arena.step(games, masks.argmax(axis=1))


def test_a_rollout_makes_only_legal_moves_and_blanks_memory_in_some_games():
    setup = Setup("uno", {"ppo.games": 40, "ppo.forgetful_games": 0.25})
    batch, spans = setup.collect(), setup.metadata.layout.spans
    assert np.take_along_axis(batch.masks, batch.moves[:, None], axis=1).all()
    features = batch.observations.reshape(16, 40, -1)
    remembers = features[:, :, spans["has-discards.v1"]].squeeze(2).astype(bool)
    assert (remembers.all(0) == remembers.any(0)).all()
    assert 30 <= remembers[0].sum() <= 35
    assert not features[:, ~remembers[0], spans["discards.v1"]].any()


def test_a_player_count_that_is_listed_twice_gets_twice_the_games():
    setup = Setup("uno", {"players": [4, 2, 4, 3], "ppo.games": 40})
    assert [(tables.variant.players, len(tables)) for tables in setup.arena._tables] == [(4, 20), (2, 10), (3, 10)]
    assert (setup.metadata.players, setup.metadata.other_players) == (4, (2, 3))


def test_only_the_mover_pays_for_an_overlong_deal():
    ppo = {"games": 1, "stall_cost": 0.25, "patience": 1, "other_table_games": 0}
    setup = Setup("idioten", {"rules.swap": False, "ppo": ppo})
    assert not setup.step()[0].any()
    mover = setup.arena.actors[0]
    assert setup.step()[0][0].tolist() == [-0.25 * (seat == mover) for seat in range(3)]


def test_shaped_rewards_add_up_to_being_safe_less_what_the_dealt_hands_promised():
    setup = Setup("gris", {"players": 3, "ppo.games": 1})
    arena, (tables,) = setup.arena, setup.arena._tables
    tables.states[:] = gris(CLUBS, DIAMONDS, "2H 3H 4H 5H 6C 7C").tables.states
    tables.refresh(tables.rows)
    moves = [[setup.metadata.moves.index(f"pass {card}")] for card in ("2S", "4S", "6C", "3S", "5S", "7C")]
    rewards, done = map(np.concatenate, zip(*(arena.step(arena.games, move) for move in np.array(moves)), strict=True))
    assert done.tolist() == [False] * 5 + [True]
    assert rewards[2] == pytest.approx([1 / 3, -1 / 6, -1 / 6])
    # The hands were equally far from the goal, so they promised nothing.
    assert rewards.sum(axis=0) == pytest.approx([1, -0.5, -0.5])


def test_the_games_are_shared_among_player_counts_rules_and_the_smallest_and_largest_table():
    tables = {"players": [4, 3], "other_rules": [{"stacking": True}], "rules.max_turns": 30}
    setup = Setup("uno", {**tables, "ppo": {"games": 12, "other_table_games": 0.34}})
    highest, paid = np.zeros(12), np.zeros((12, 10), bool)
    for _ in range(300):
        highest, paid = np.maximum(highest, setup.arena.actors), paid | (setup.step()[0] != 0)
    assert (highest + 1).tolist() == paid.sum(axis=1).tolist() == [4, 4, 3, 3, 4, 4, 3, 3, 2, 2, 10, 10]
    assert setup.seen[:, setup.metadata.layout.spans["stacking.v1"]].ravel().tolist() == [0] * 4 + [1] * 4 + [0] * 4


def test_only_the_learners_own_decisions_are_learned_from():
    setup = Setup("uno", {"ppo.games": 200, "opponents": {"league_games": 0, "bot_games": 1}})
    assert len(setup.collect().moves) == pytest.approx(200 * 16 / 4, rel=0.2)
    # With one game, there are steps at which the learner has no move at all.
    assert len(Setup("uno", {"ppo.games": 1, "opponents": {"league_games": 0, "bot_games": 1}}).collect().moves) < 16


def test_opponents_are_mixed_as_the_config_says():
    setup = Setup("uno", {"opponents": {"league_games": 0.3, "bot_games": 0.2, "bots": ["greedy", "expert"]}})
    setup.league.add(setup.model.weights())
    setup.league.feature(setup.random)
    opponents, counts = np.unique(setup.league.draw(10_000, setup.random), return_counts=True)
    assert [setup.league.policies[one].name for one in opponents[1:]] == ["snapshot", "greedy", "expert"]
    assert counts / 10_000 == pytest.approx([0.5, 0.3, 0.1, 0.1], abs=0.02)


def test_the_league_favours_snapshots_that_still_win_and_drops_the_most_beaten():
    setup = Setup("uno", {"opponents.snapshots": 3})
    league, snapshots = setup.league, [setup.model.weights() for _ in range(4)]
    for weights in snapshots[:3]:
        league.add(weights)
    league.record(np.repeat([0, 1, 2], 2000), np.repeat([-0.1, 0.3, 0.0], 2000))
    league.review(ProcessGroup())
    assert league.chances() == pytest.approx([0.72, 0.01, 0.27], abs=0.01)
    league.add(snapshots[3])
    assert [*map(id, league.state()["snapshots"])] == [id(snapshots[index]) for index in (0, 3, 2)]


def test_the_capped_share_is_of_whole_matches():
    setup = Setup("remi", {"ppo.games": 2, "rules": {"max_turns": 2, "rounds": [1, 2, 3]}})
    for _ in range(60):
        setup.step()
    assert setup.arena.review()["games/capped"] == 1


class Listener:
    listens = True

    def __init__(self):
        self.ends = []

    def see_end(self, tables, rows, seats):
        assert all(tables.log(row)[-1].entry.kind == GAME_OVER for row in rows)
        self.ends += zip(rows.tolist(), seats.tolist(), strict=True)


AGAINST_A_BOT = {"players": 3, "rules.max_turns": 4, "ppo.games": 2, "opponents": {"league_games": 0, "bot_games": 1}}


def test_events_are_off_unless_a_bot_listens():
    assert {type(tables) for tables in Setup("uno", AGAINST_A_BOT).arena._tables} == {Tables}


def test_an_opponent_and_a_teacher_that_listen_see_the_end_at_their_own_seats():
    opponent, teacher = Listener(), Listener()
    setup = Setup("uno", AGAINST_A_BOT, [opponent], teacher)
    own = setup.arena.own_seats[0]
    while not setup.step()[1][0]:
        pass
    assert [seat for row, seat in teacher.ends if row == 0] == [own]
    assert [seat for row, seat in opponent.ends if row == 0] == [seat for seat in range(3) if seat != own]


def test_a_resume_keeps_the_events_and_deals_anew_if_there_are_none(caplog):
    first = Setup("uno", AGAINST_A_BOT, [Listener()])
    first.step()
    (before,), (after,) = (
        first.arena._tables,
        Setup("uno", AGAINST_A_BOT, [Listener()], state=first.arena.state()).arena._tables,
    )
    assert after.log(1) == before.log(1) != []
    assert "unfinished" not in caplog.text
    (anew,) = Setup("uno", AGAINST_A_BOT, [Listener()], state=Setup("uno", AGAINST_A_BOT).arena.state()).arena._tables
    assert anew.log(1)
    assert "new ones are dealt" in caplog.text
