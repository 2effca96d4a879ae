import json
import re
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from kortspill.common.errors import KortspillError
from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.hosting import session
from kortspill.server import limits, lobby, messages, routes
from kortspill.server.roster import Roster
from tests.support.hosting import QUESTION, Hosted, refused, saved_game
from tests.support.playing import run_python
from tests.support.secrecy import Witness
from tests.support.tools import ROOT


class Cheat:
    def act(self, view):
        return "play the ace up my sleeve"


class Listener:
    """Draws if the events have shown it the hand that it holds, and otherwise cheats."""

    def on_events(self, events):
        self.heard = [*getattr(self, "heard", ()), *events]

    def act(self, view):
        dealt = [card for event in self.heard if event["kind"] == "deal" for card in event.get("cards", ())]
        return "draw" if sorted(dealt) == sorted(view["hand"]) else Cheat().act(view)


def test_a_view_gets_a_move(client):
    advice = client.post("/v1/advice", json=QUESTION).json()
    assert advice["move"] == "play red-7"
    assert sum(advice["probabilities"].values()) == pytest.approx(1)
    impossible = {**QUESTION["view"], "hand": ["red-7"] * 3}
    assert "red-7" in refused(client.post("/v1/advice", json={"view": impossible}))


def test_a_table_is_played_to_its_end_in_replies_that_fit_the_docs(client, game):
    table = Hosted(client, game.name, rules={"max_turns": 3, **({"rounds": [1]} if game.has_penalty_points else {})})
    messages.OpenedTable.model_validate(table.update)
    table.follow_hints()
    assert messages.Update.model_validate(table.get().json()).view["over"]
    assert "over" in refused(table.send(game.moves.names[0]))
    assert "<li>" in client.get(f"/v1/games/{game.name}").json()["guide"]


def test_the_games_and_routes_are_described(client):
    assert [game["name"] for game in client.get("/v1/games").json()] == [listing.name for listing in LISTINGS]
    manual = (ROOT / "docs" / "server.md").read_text(encoding="utf-8")
    for path, methods in client.get("/openapi.json").json()["paths"].items():
        assert all(f"`{method.upper()} {path}`" in manual for method in methods)


def test_the_bots_are_listed_weakest_first_with_a_line_each(client):
    for game in client.get("/v1/games").json():
        names = [bot["name"] for bot in game["bots"]]
        ladder = [name for name in names if name in ("random", "beginner", "easy", "medium", "expert", "hard")]
        assert ladder == ["random", "beginner", "easy", "medium", "expert", "hard"]
        lines = {bot["description"] for bot in game["bots"]}
        assert len(lines) == (len(names) if find_game(game["name"]).has_choices else 1)


def test_the_common_house_rules_and_the_typed_moves_are_given(client):
    common = client.get("/v1/games").json()[0]["common_rules"]
    assert (common[0], "target" in common) == ("stacking", False)
    moves = {move.pop("name"): move for move in client.get("/v1/games/uno").json()["moves"]}
    assert list(moves) == list(find_game("uno").moves.names)
    assert moves["play wild blue"] == {"kind": "play", "card": "wild", "colour": "blue", "needs": ["wild"]}
    assert moves["decline"] == {"kind": "decline", "declines": True, "is_default": True}


def test_the_log_has_every_step_as_it_was_told(client):
    table = Hosted(client, opponents="greedy", rules={"jump_in": True, "max_turns": 30}, manners=True)
    table.follow_hints()
    log = table.get("/log").json()
    messages.Log.model_validate(log)
    assert log["steps"] == [{key: value for key, value in step.items() if key != "view"} for step in table.steps]


def test_a_bot_that_forgot_its_call_can_be_caught_once(client):
    table = Hosted(client, players=2, opponents="expert-v1", rules={"slip": 1}, seed=2)
    assert "no slip" in refused(table.catch(1))
    table.follow_hints(until=lambda view: table.update["unnoticed"])
    assert (table.update["unnoticed"], table.update["view"]["hand_sizes"][1]) == ([{"seat": 1, "slip": "last_card"}], 1)
    assert "no slip" in refused(table.catch(0))
    update = table.catch(1).json()
    step = update["steps"][0]
    assert (step["seat"], step["move"], step["view"]["hand_sizes"][1], update["unnoticed"]) == (0, None, 3, [])
    assert step["events"] == [{"kind": "draw", "seat": 1, "count": 2, "cause": "slip"}]
    assert "no slip" in refused(table.catch(1))


def test_a_review_finds_the_win_that_was_thrown_away(client):
    table = Hosted(client, players=2, opponents="expert-v1", rules={"hand_size": 3}, seed=4)
    table.follow_hints(until=lambda view: len(view["hand"]) == 1 and "draw" in view["legal"][1:])
    view = table.update["view"]
    assert "No deal has been finished" in refused(table.send("draw") and table.get("/review"))
    table.follow_hints()
    review = table.get("/review").json()
    assert review["unit"] == "payoff"
    assert review["moves"][0] | {"gain": None} == {
        "view": view,
        "move": "draw",
        "better": view["legal"][0],
        "gain": None,
    }
    assert "no reviews" in refused(Hosted(client, "krig").get("/review"))


def test_a_move_sent_twice_is_played_once(client):
    table = Hosted(client)
    first, again = table.send("DRAW"), table.send("DRAW", version=0)
    assert first.json()["steps"][0]["move"] == "draw"
    assert again.content == first.content
    assert table.get().json() == {**first.json(), "steps": []}
    assert "version 1" in refused(table.send("pass", version=0), 409)


def test_an_illegal_move_changes_nothing(client):
    table = Hosted(client)
    before = table.get().json()
    assert "no move to make" in refused(table.send())
    assert "Legal moves: " in refused(table.send("challenge"))
    assert table.get().json() == before


def test_melding_moves_are_made_all_or_none(client):
    table = Hosted(client, "liverpool", rules={"mask": "full", "rounds": [1]})
    table.follow_hints(until=lambda view: "lay-down" in view["legal"])
    before = table.get().json()
    opening = next(move for move in before["view"]["legal"] if move.startswith("set "))
    assert "A set needs at least 3 cards." in refused(table.send(opening, "close"))
    assert table.get().json() == before


def test_a_watched_table_takes_no_moves_and_gives_so_many_steps(client):
    table = Hosted(client, watch="greedy", opponents=["expert", "random"], steps=1)
    assert table.update["seats"] == ["greedy", "expert", "random"]
    assert refused(table.send("draw")) == "It is not your move."
    assert len(table.send(steps=5).json()["steps"]) == 5


def test_the_check_for_secrets_notices_a_card_passed_in_secret(client, monkeypatch):
    witness = Witness(find_game("gris"), monkeypatch)
    witness.check(Hosted(client, "gris", watch="expert", steps=4).update)
    monkeypatch.setitem(vars(find_game("gris")), "simultaneous", False)
    leaky = Hosted(client, "gris", watch="expert", steps=4).update
    with pytest.raises(AssertionError):
        witness.check(leaky)


@pytest.mark.parametrize("leak", ["write_event", "sentences"])
def test_the_check_for_secrets_notices_a_card_in_an_event(client, monkeypatch, leak):
    def as_for_seat_1(game, logged, seat, *rest):
        return honest(game, logged, 1, *rest)

    witness, honest = Witness(find_game("uno"), monkeypatch), getattr(session, leak)
    witness.check(Hosted(client, steps=1).update)
    monkeypatch.setattr(session, leak, as_for_seat_1)
    with pytest.raises(AssertionError):
        witness.check(Hosted(client, steps=1).update)


def test_a_step_is_told_to_the_person_and_to_one_who_watches(client):
    step = Hosted(client, seed=3).send("play red-9").json()["steps"][0]
    assert (step["events"], step["told"]) == (
        [{"kind": "play", "seat": 0, "count": 1, "cards": ["red-9"]}],
        ["You play red-9."],
    )
    watched = Hosted(client, seed=3, watch="expert", steps=2).update["steps"]
    assert watched[1]["told"] == ["Seat 0 plays red-9."]
    (deal,) = (sentence for sentence in watched[0]["told"] if "blue-7" in sentence)
    assert deal.startswith("Seat 0 ")
    assert all(card in deal for card in watched[0]["view"]["hand"])


def test_a_game_from_outside_is_served_with_the_bots_that_it_has(outside):
    entry = outside.get("/v1/games").json()[-1]
    assert (entry["name"], entry["default_bot"], len(entry["bots"])) == ("bidding", "random", 2)
    assert entry["fields"][0] == {"name": "points", "kind": "number", "by_seat": True}
    assert "<img" not in outside.get("/v1/games/bidding").json()["guide"]
    table = Hosted(outside, "bidding")
    assert table.update["seats"] == [None, "random"]
    assert table.get("/hint").json()["bot"] == "random"
    assert outside.post("/v1/advice", json={"view": table.update["view"]}).json()["bot"] == "random"
    assert "Unknown bidding bot" in refused(outside.post("/v1/tables", json={"game": "bidding", "opponents": "hard"}))
    (step,) = table.send("bid gold").json()["steps"]
    assert (step["told"], step["view"]["best_bid"]) == (['You choose "bid gold".'], "gold")


def test_no_request_imports_a_game(client):
    name, record = "tabnanny:GAME", saved_game("uno", {"max_turns": 1})
    for reply in (
        client.get(f"/v1/games/{name}"),
        client.post("/v1/tables", json={"game": name}),
        client.post("/v1/advice", json={"view": {**QUESTION["view"], "game": name}}),
        client.post("/v1/replay", json={**record, "game": name}),
    ):
        assert "Unknown game" in refused(reply)
    assert "tabnanny" not in sys.modules


def test_a_game_that_is_being_prepared_holds_up_no_other(client, monkeypatch):
    def slowly(game, *arguments):
        if game.name == "krig":
            begun.set()
            go_on.wait()
        return seat_bots(game, *arguments)

    begun, go_on, seat_bots = threading.Event(), threading.Event(), routes.seat_bots
    monkeypatch.setattr(routes, "seat_bots", slowly)
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(Hosted, client, "krig")
        try:
            begun.wait()
            assert Hosted(client).send("draw").is_success
            assert client.get("/v1/games/krig").is_success
            assert not waiting.done()
        finally:
            go_on.set()


def test_the_examples_in_the_api_docs_work(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    assert client.post("/v1/advice", json={"view": schemas["Question"]["properties"]["view"]["examples"][0]}).is_success
    assert (
        Hosted(client, **schemas["NewTable"]["examples"][0]).send(*schemas["Moves"]["examples"][0]["moves"]).is_success
    )


def test_a_table_needs_its_token(client):
    table = Hosted(client)
    assert "Bearer" in refused(client.get("/v1/table"), 401)
    refused(client.get("/v1/table", headers={"authorization": f"{table.headers['authorization']}x"}), 404)
    assert client.delete("/v1/table", headers=table.headers).status_code == 204
    refused(table.get(), 404)


def test_tables_are_limited_and_idle_ones_end(serving, monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(lobby, "time", clock)
    monkeypatch.setattr(limits, "TABLES", 2)
    with serving() as client:
        finished = Hosted(client, watch="greedy", rules={"max_turns": 1})
        busy, idle = Hosted(client), Hosted(client)
        refused(finished.get(), 404)
        assert "limit of 2 tables" in refused(client.post("/v1/tables", json={"game": "uno"}), 503)
        for _ in range(2):
            clock.now += limits.IDLE_SECONDS - 1
            assert busy.get().is_success
        assert "120 idle minutes" in refused(idle.get(), 404)
        Hosted(client)


def test_a_request_names_no_path_module_or_budget(client, uno_run):
    for bot in (str(uno_run)[:80], ".", f"{__name__}:Cheat", "search@1000000:expert", "search:."):
        assert "Unknown uno bot" in refused(client.post("/v1/advice", json={**QUESTION, "bot": bot}))
        for field in ("opponents", "watch"):
            assert "Unknown uno bot" in refused(client.post("/v1/tables", json={"game": "uno", field: bot}))
    assert client.post("/v1/advice", json={**QUESTION, "bot": "search:expert"}).json()["bot"] == "search:expert"


def test_a_trained_bot_brings_its_table_and_keeps_its_path_to_itself(serving, uno_run):
    with serving([f"mine={uno_run}"]) as client:
        table = Hosted(client, opponents="mine")
        assert (table.update["seats"], table.update["view"]["rules"]["stacking"]) == ([None, "mine"], True)
        assert str(uno_run) not in table.get("/hint?bot=mine").text + client.get("/v1/games").text
        assert "Unknown glass bot" in refused(client.post("/v1/tables", json={"game": "glass", "opponents": "mine"}))


def test_a_bot_that_listens_hears_the_seats_events_once_before_its_hints(serving):
    with serving([f"{__name__}:Listener"]) as client:
        table = Hosted(client, seed=3, opponents="greedy")
        assert [table.get("/hint?bot=Listener").json()["move"] for _ in range(2)] == ["draw", "draw"]


def test_a_move_is_read_as_people_write_it(client):
    table = Hosted(client, "vri-atter", 2, players=3, opponents="greedy")
    assert table.send("Play 5♣", steps=1).json()["steps"][0]["move"] == "play 5C"


def test_a_bot_that_fails_shows_no_cards_and_loses_no_game(serving):
    with serving([f"{__name__}:Cheat"]) as client:
        table = Hosted(client, opponents="Cheat", players=2, seed=2)
        table.send("draw")
        before = table.get().json()
        assert (
            refused(table.send("pass"), 502) == "A bot failed, and nothing was played. The server's log has the cause."
        )
        assert table.get().json() == before


@pytest.mark.parametrize(
    ("entry", "reason"),
    [("expert=greedy", "is taken"), ("<b>=greedy", "cannot name a bot"), ("mine=no/such/run", "no run folder")],
)
def test_a_bad_bot_is_refused_at_the_start(entry, reason):
    with pytest.raises(KortspillError, match=reason):
        Roster([entry])


@pytest.mark.parametrize("name", ["glass", "gris"])
def test_a_record_is_replayed_as_a_table_would_show_it(client, name):
    def plain(steps):
        return [step | {"view": step["view"]["hand"]} for step in steps]

    rules = {"max_turns": 30, **({"letters": 1} if name == "gris" else {})}
    watched = Hosted(client, name, watch="expert", opponents="expert", rules=rules).update
    assert watched["next"] == "over"
    assert plain(client.post("/v1/replay", json=saved_game(name, rules)).json()["steps"]) == plain(watched["steps"])


def test_a_record_without_events_is_told_by_its_moves_and_a_strange_event_is_left_out(client):
    old = client.post("/v1/replay", content=(ROOT / "tests" / "formats" / "v1" / "record.json").read_bytes())
    step = old.json()["steps"][1]
    assert (step["events"], step["told"]) == ([], [f'Seat {step["seat"]} chooses "{step["move"]}".'])
    record = saved_game("uno", {"max_turns": 2})
    strange = [
        {"kind": "sneeze"},
        {"kind": "play"},
        {"kind": "draw", "seat": 1, "count": "x"},
        {"kind": "call", "seat": 1},
    ]
    record["steps"][1]["events"] = [*strange, {"kind": "pass", "seat": 1}]
    assert client.post("/v1/replay", json=record).json()["steps"][1]["told"] == ["Seat 1 passes."]


def test_kinds_tell_apart_the_events_that_share_a_name_also_in_a_record(client):
    def shuffles(steps):
        pairs = [pair for step in steps for pair in zip(step["events"], step["kinds"], strict=True)]
        assert all(event["kind"] == kinds[number]["name"] for event, number in pairs)
        return [kinds[number]["source"] for event, number in pairs if event["kind"] == "shuffle"]

    kinds = client.get("/v1/games/uno").json()["events"]["kinds"]
    rules = {"hand_size": 15, "max_turns": 100, "draw_until_playable": True, "target": 500}
    watched = Hosted(client, watch="expert", opponents="expert", rules=rules)
    watched.follow_hints()
    assert shuffles(watched.steps)[:2] == [None, "pile"]
    assert shuffles(client.post("/v1/replay", json=saved_game("uno", rules)).json()["steps"]) == shuffles(watched.steps)


def test_a_record_may_be_larger_than_any_other_body(client):
    text = json.dumps(saved_game("uno", {"max_turns": 2}))
    assert client.post("/v1/replay", content=text.ljust(limits.RECORD_BYTES)).is_success
    assert "8 MiB" in refused(client.post("/v1/replay", content=text.ljust(limits.RECORD_BYTES + 1)), 413)


def test_a_bad_record_is_refused(client):
    record = saved_game("uno", {"max_turns": 2})
    assert "newer" in refused(client.post("/v1/replay", json={**record, "version": 99}))
    assert "limit" in refused(client.post("/v1/replay", json={**record, "steps": [{}] * 10_001}))
    assert "seat" in refused(client.post("/v1/replay?seat=4", json=record))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ("", "The saved game must be a JSON object"),
        ('{"format": "kortspill-record", "steps": [', "The saved game is not valid JSON.*cut off"),
        ('{"format": "kortspill-save"}', "a kit saved.*--record DIR"),
        (json.dumps(QUESTION["view"]), "one seat's view.*--record DIR"),
        ('{"games": 100}', "no game record.*--record DIR"),
    ],
)
def test_a_file_that_is_no_record_is_called_what_it_is(client, content, reason):
    assert re.search(reason, refused(client.post("/v1/replay", content=content)))


def test_the_example_client_plays_a_game(client):
    result = run_python(ROOT / "examples" / "http_client.py", client.base_url, no_proxy="*")
    assert result.stdout.startswith("The expert would play red-7\n")
    assert "You came in place" in result.stdout
