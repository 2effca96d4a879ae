"""A seat's events account for all that it sees change, and tell it nothing else."""

import copy
import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from kortspill.conformance.playing import SEEDED, busy_variant, random_play, redealt, seeds, variants
from kortspill.envs.engine.logged import Logged, LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.events import GAME_OVER, HAND, NEW_DEAL, OTHER_HAND
from kortspill.envs.spec.game import Game
from kortspill.envs.views.events import Event, sentences, write_event, write_events
from kortspill.envs.views.view import View, write_view


def logged_deal(variant: Variant, seed: int) -> LoggedTables:
    if not variant.game.events.are_declared:
        pytest.skip("The game declares no events.")
    tables = LoggedTables(variant, 1)
    tables.reset(seed)
    return tables


class Follower:
    """Keeps a seat's hand and the public counts from its events alone."""

    def __init__(self, game: Game, seat: int, first_view: View) -> None:
        self._game, self._seat = game, seat
        self.counts = {name: np.zeros_like(place.count(first_view)) for name, place in game.events.places.items()}
        self.hand: Counter[str] = Counter()
        self._sees_hand = len(first_view["hand"]) == first_view["hand_sizes"][seat]
        self._read = 0

    def follow(self, log: list[Logged]) -> None:
        for logged in log[self._read :]:
            kind, event = self._game.events.kinds[logged.entry.kind], write_event(self._game, logged, self._seat)
            if logged.entry.kind == NEW_DEAL:
                self.hand.clear()
                for name, place in self._game.events.places.items():
                    self.counts[name] *= place.across_deals
            self._move(event, kind.source, -1)
            self._move(event, kind.target, 1)
        self._read = len(log)

    def _move(self, event: Event, place: str | None, sign: int) -> None:
        if place is None:
            return
        place, seat = (HAND, event["other"]) if place == OTHER_HAND else (place, event.get("seat"))
        counts = self.counts[place]
        counts[seat if counts.ndim else ()] += sign * event["count"]
        if place == HAND and seat == self._seat:
            for card in event.get("cards", ()):
                self.hand[card] += sign

    def check(self, view: View) -> None:
        shown = {name: np.asarray(place.count(view)).tolist() for name, place in self._game.events.places.items()}
        assert {name: counts.tolist() for name, counts in self.counts.items()} == shown
        assert not self._sees_hand or self.hand == Counter(view["hand"])


@SEEDED
@given(st.data(), seeds)
def test_a_seats_hand_and_the_public_counts_follow_from_its_events(game: Game, data: st.DataObject, seed: int) -> None:
    tables = logged_deal(data.draw(variants(game)), seed)
    followers = [Follower(game, seat, write_view(tables, 0, seat)) for seat in range(tables.variant.players)]
    for step, _ in enumerate(random_play(tables, seed)):
        for seat in {int(tables.states[0].actor), step % len(followers)}:
            followers[seat].follow(tables.log(0))
            followers[seat].check(write_view(tables, 0, seat))
    assert [logged.entry.kind for logged in tables.log(0)].index(GAME_OVER) == len(tables.log(0)) - 1


def _of_others_cards(tables: LoggedTables, seat: int, since: int) -> Iterator[Any]:
    """The seat's new events, without the cards that it is entitled to."""
    for logged in tables.log(0)[since:]:
        kind, event = tables.game.events.kinds[logged.entry.kind], write_event(tables.game, logged, seat)
        is_own = kind.private and seat in (logged.entry.seat, logged.entry.other)
        yield None if kind.reveals else event | {"cards": None} if is_own else event


@SEEDED
@given(st.data(), seeds)
def test_a_redeal_changes_none_of_the_seats_events(game: Game, data: st.DataObject, seed: int) -> None:
    """Nor those of the next move, as long as that leaves the seat with the same view."""
    tables, random = logged_deal(data.draw(variants(game)), seed), np.random.default_rng(seed)
    for step, _ in enumerate(random_play(tables, seed)):
        seat, since = step % tables.variant.players, len(tables.log(0))
        one, twin = copy.deepcopy(tables), redealt(tables, seat, step)
        assert step % 16 or write_events(twin, 0, seat) == write_events(tables, 0, seat)
        # The same luck from here on, so that only the hidden cards differ.
        for name in ("origin", "rng"):
            twin.states[name] = one.states[name]
        if one.actor(0) == twin.actor(0) and len(shared := np.flatnonzero(one.masks[0] & twin.masks[0])):
            move = random.choice(shared, 1)
            for each in (one, twin):
                each.step(each.rows, move)
            told, told_in_twin = (list(_of_others_cards(each, seat, since)) for each in (one, twin))
            if None not in told + told_in_twin and write_view(one, 0, seat) == write_view(twin, 0, seat):
                assert told == told_in_twin


def test_events_are_json_and_can_be_told(game: Game) -> None:
    for seed in range(4):
        tables = logged_deal(busy_variant(game, game.default_players, max_turns=150), seed)
        for _ in random_play(tables, seed):
            pass
        events = write_events(tables, 0, 0)
        assert json.loads(json.dumps(events)) == events
        for sentence in sentences(game, tables.log(0), 0, "Bot {}".format):
            assert not sentence[0].islower()
            assert not set(sentence) & set("{}[]|")
