from dataclasses import replace

import numpy as np
import pytest

from kortspill.agents.loading import load_bot
from kortspill.common.errors import IllegalMoveError, KortspillError
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.hosting.session import Session
from kortspill.envs.views.events import write_events

MANY = 10_000


class Decliner:
    """Declines each offer, and otherwise makes its first legal move."""

    listens = False

    def __init__(self, quick=None):
        self.declined, self.quick = 0, quick or self

    def choose(self, tables, rows):
        offered = tables.states[0]["actor"] != tables.states[0]["turn"]
        self.declined += offered
        return np.array([tables.game.moves.index["decline"] if offered else tables.masks[0].argmax()])


class Listener(Decliner):
    listens = True

    def __init__(self, fails=False):
        super().__init__()
        self.fails, self.ends = fails, []

    def see_end(self, tables, rows, seats):
        if self.fails:
            raise RuntimeError
        self.ends += seats.tolist()


def dealt(variant, seed):
    tables = LoggedTables(variant, 1)
    tables.reset(seed)
    return tables


def seated(game, seed, players=3, rules=None, bot=None, **arguments):
    tables = dealt(Variant.of(game, players, rules), seed)
    bot = bot or load_bot("greedy", tables.game)
    return Session(tables, 0, [None] + [bot] * (players - 1), **arguments)


def prompted(game, kind):
    """Play first moves and react at once, until this is asked."""
    for seed in range(20):
        session = seated(game, seed, manners=True)
        session.begin(most=MANY)
        while not session.over:
            if not session.prompt:
                session.play(session.view["legal"][:1], most=MANY)
            elif session.prompt.kind == kind:
                return session
            else:
                session.react(0, most=MANY)
    raise AssertionError(f"{game} never asked for a {kind}")


@pytest.mark.parametrize("most", [1, MANY])
def test_offers_that_bots_decline_leave_no_trace(most):
    def replies(jump_in):
        """What the person gets for each request. Their own offers are declined, and the view then corrected."""
        bot = Decliner()
        session = seated("uno", 1, 6, {"jump_in": jump_in, "max_turns": 60}, bot)
        steps = session.begin(most=most)
        while not session.over:
            if "decline" in session.view["legal"]:
                declined, *others = session.play(["decline"], most=most)
                last = steps.pop()
                steps += [replace(last, view=declined.view, events=last.events + declined.events), *others]
            else:
                new = session.play(session.view["legal"][:1], most=most)
                assert new
                steps += new
        return [(step.seat, step.move, {**step.view, "rules": None}, step.events) for step in steps], bot.declined

    (with_offers, declined), (without, _) = replies(True), replies(False)
    assert declined > 3
    assert with_offers == without


@pytest.mark.parametrize(
    ("game", "rules"), [("uno", {"jump_in": True}), ("glass", {}), ("gris", {"letters": 1}), ("krig", {})]
)
def test_the_steps_hold_each_event_once(game, rules):
    session = seated(game, 2, rules={**rules, "max_turns": 60}, manners=True)
    steps = session.begin(most=1)
    assert steps[0].events[0]["kind"] == "new-deal"
    while not session.over:
        steps += session.react(0.3, most=1) if session.prompt else session.play(session.view["legal"][:1], most=1)
    assert [event for step in steps for event in step.events] == write_events(session.tables, 0, 0)
    assert steps[-1].events[-1] == {"kind": "game-over"}


def test_a_bot_that_listens_sees_the_end_once_and_a_failure_takes_back_the_events():
    bot = Listener(fails=True)
    session = Session(dealt(Variant.of("uno", 2, {"max_turns": 10}), 1), 0, [bot, bot])
    steps = session.begin(most=1)
    with pytest.raises(RuntimeError):
        session.play([], most=MANY)
    assert write_events(session.tables, 0, 0) == steps[0].events
    bot.fails = False
    steps += session.play([], most=MANY) + session.play([], most=MANY)
    assert [event for step in steps for event in step.events] == write_events(session.tables, 0, 0)
    assert bot.ends == [0, 1]


def test_offers_go_to_the_quick_policy():
    slow = Decliner(quick := Decliner())
    tables = dealt(Variant.of("uno", 6, {"jump_in": True, "max_turns": 60}), 1)
    Session(tables, 0, [slow] * 6).begin(most=MANY)
    assert slow.declined == 0 < quick.declined


def test_where_all_choose_at_once_a_step_is_a_turn_with_only_the_own_move():
    session = seated("gris", 0, 4)
    session.begin(most=MANY)
    move = session.view["legal"][0]
    (step,) = session.play([move], most=MANY)
    assert (step.seat, step.move, step.view["turns"]) == (0, move, 1)


@pytest.mark.parametrize(
    ("game", "kind", "field", "cost"),
    [("glass", "race", "hand_sizes", 3), ("gris", "race", "letters", 1), ("uno", "call", "hand_sizes", 2)],
)
def test_the_persons_reaction_decides(game, kind, field, cost):
    quick, never = (prompted(game, kind).react(seconds, most=1)[0].view[field][0] for seconds in (0.01, None))
    assert never == quick + cost


def test_a_move_that_waits_for_a_reaction_is_secret_and_cannot_be_changed():
    session = prompted("gris", "race")
    assert (session.prompt.seat, session.prompt.move, session.view["legal"]) == (None, None, [])
    with pytest.raises(IllegalMoveError, match="waits for your reaction"):
        session.play([f"pass {session.view['hand'][-1]}"], most=1)


def test_a_draw_cannot_be_tried_and_taken_back():
    session = seated("uno", 0)
    session.begin(most=MANY)
    before = session.tables.states.tobytes()
    with pytest.raises(KortspillError, match="one by one"):
        session.play(["draw", "challenge"], most=1)
    assert session.tables.states.tobytes() == before
