"""A user's bot with `on_events`."""

import copy
from typing import ClassVar

import pytest

import kortspill
from kortspill import BotError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.views.events import write_events

SHORT = {"max_turns": 6}


class Listener:
    finished: ClassVar = []

    def __init__(self):
        self.events, self.is_told = [], False

    def on_events(self, events):
        assert {"kind": "game-over"} not in self.events
        self.events += events
        self.is_told = True
        if {"kind": "game-over"} in events:
            self.finished.append(self.events)

    def act(self, view):
        assert self.is_told
        assert self.events[0]["kind"] == "new-deal"
        self.is_told = False
        return view["legal"][0]


class Resetting(Listener):
    def reset(self):
        self.__init__()


class InBatch(Listener):
    def act_batch(self, observations, masks):
        return [int(self.act({"legal": masks[0].nonzero()[0]}))]


@pytest.fixture(autouse=True)
def _none_finished():
    Listener.finished.clear()


def logs_of(seed, players, rules):
    """Each seat's events, where all make their first legal move."""
    env = kortspill.env("uno", players, rules)
    env.reset(seed=seed)
    while not (view := env.view(env.agent_selection))["over"]:
        env.step(env.action_names.index(view["legal"][0]))
    return [env.events(agent) for agent in env.possible_agents]


@pytest.mark.parametrize("form", [Listener, Listener(), Resetting, InBatch])
@pytest.mark.parametrize("rules", [SHORT, {"max_turns": 1}], ids=["short", "some never move"])
def test_each_seat_hears_its_own_events_once_and_in_order(monkeypatch, form, rules):
    monkeypatch.setattr("kortspill.eval.runner.TABLES", 1)
    kortspill.simulate("uno", form, players=4, rules=rules, games=3, seed=2)
    assert Listener.finished[:4] == logs_of(2, 4, rules)
    assert len(Listener.finished) == 12


def test_a_listener_hears_the_moves_of_rule_based_bots(tmp_path):
    table = {"players": 3, "rules": SHORT, "games": 3}
    kortspill.match("uno", Listener, "greedy", **table)
    heard = Listener.finished.copy()
    kortspill.match("uno", Listener, "greedy", record=tmp_path, **table)
    assert len(heard) == 3
    assert Listener.finished[3:] == heard


def played(bot, tables, moves=1000):
    for _ in range(moves):
        if tables.over(tables.rows)[0]:
            break
        tables.step(tables.rows, bot.choose(tables, tables.rows))


def logged_game(rules=SHORT):
    tables = LoggedTables(Variant.of("uno", 2, rules), 1)
    tables.reset(1)
    return tables


def heard_at_the_end(bot, tables):
    Listener.finished.clear()
    for seat in (0, 1, 0):
        bot.see_end(tables, tables.rows, tables.rows + seat)
    return Listener.finished == [write_events(tables, 0, seat) for seat in range(2)]


def test_a_search_keeps_its_listener_out_of_the_rollouts():
    bot, tables = kortspill.load_bot(f"search@16:{__name__}:Listener", "uno"), logged_game({"max_turns": 3})
    assert bot.listens
    played(bot, tables)
    assert not Listener.finished
    assert heard_at_the_end(bot, tables)


def test_a_listener_starts_over_when_moves_are_taken_back():
    bot, tables = kortspill.load_bot(Listener, "uno"), logged_game()
    before = tables.states.copy(), tables.masks.copy(), tables.log(0).copy()
    played(bot, tables, 4)
    tables.states[:], tables.masks[:], tables.log(0)[:] = before
    tables.step(tables.rows, tables.masks[0].nonzero()[0][-1:])
    played(bot, tables)
    assert heard_at_the_end(bot, tables)


def test_a_copy_of_a_game_has_its_own_listeners():
    original = kortspill.load_bot(Listener, "uno"), logged_game()
    played(*original, 3)
    for bot, tables in (copy.deepcopy(original), original):
        played(bot, tables)
        assert heard_at_the_end(bot, tables)


def test_a_loaded_bot_passes_events_on():
    events, own = logs_of(1, 2, SHORT)[0], Listener()
    for source in (own, f"search:{__name__}:Listener", "greedy"):
        kortspill.load_bot(source, "uno").on_events(events)
    assert (own.events, Listener.finished) == (events, [events, events])


def test_a_fault_at_the_end_of_a_game_names_the_game():
    class SoreLoser(Listener):
        def on_events(self, events):
            assert events[-1:] != [{"kind": "game-over"}]
            super().on_events(events)

    with pytest.raises(BotError, match=r"SoreLoser raised AssertionError(.|\n)*game 1 with seed 3") as fault:
        kortspill.simulate("uno", SoreLoser, rules=SHORT, games=1, seed=3)
    assert fault.value.view["over"]


def test_listeners_are_told_in_a_tournaments_workers():
    settings = {"players": 2, "rules": SHORT, "games": 8}
    results = [kortspill.tournament("uno", [Listener, "greedy"], workers=count, **settings) for count in (1, 2)]
    assert results[0] == results[1]
    assert len(Listener.finished) == 8
