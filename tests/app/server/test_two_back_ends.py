"""An exported site answers the page as the server does."""

import re
from random import Random

import pytest

import kortspill
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.server import messages
from tests.support.hosting import OUTSIDE_GAME
from tests.support.sites import ask_site, export_site, site_of

pytestmark = pytest.mark.slow


class Visit:
    """Plays at the server as an erratic person, and notes each request with its reply."""

    def __init__(self, client, seed):
        self.client, self.random, self.headers = client, Random(seed), {}
        self.requests, self.replies = [], []

    def ask(self, method, path, body=None):
        reply = self.client.request(method, f"/v1/{path}", json=body, headers=self.headers)
        self.requests.append([method, path, body])
        self.replies.append((reply.status_code, reply.json() if reply.content else None))
        return reply

    def play(self, setup, adviser="expert"):
        update = self.ask("POST", "tables", setup | {"steps": 1}).raise_for_status().json()
        self.headers = {"authorization": f"Bearer {update['token']}"}
        while update["next"] != "over":
            path, fields = self._choose(update, adviser)
            body = {"version": update["version"], "steps": self.random.choice([1, 1, 3, 100]), **fields}
            reply = self.ask("POST", path, body)
            update = reply.json() if reply.is_success else update
            if self.random.random() < 0.03:
                self.ask("POST", path, body)
                self.ask("POST", path, body | {"version": -1})
                self.ask("GET", "table")
        self.ask("POST", "table/moves", {"version": update["version"]})
        self.ask("GET", "table/log")
        self.ask("DELETE", "table")

    def _choose(self, update, adviser):
        random, view = self.random, update["view"]
        moves = find_game(view["game"]).typed_moves
        if random.random() < 0.04:
            some = [random.choice([*view["legal"], *random.choices(moves.names, k=3)]) for _ in range(2)]
            mistakes = [("moves", {"moves": some[:1]}), ("moves", {"moves": some}), ("catch", {"seat": 1})]
            route, fields = random.choice([*mistakes, ("reaction", {"seconds": 1})])
            return f"table/{route}", fields
        if update["unnoticed"] and random.random() < 0.5:
            return "table/catch", {"seat": update["unnoticed"][0]["seat"]}
        if update["prompt"]:
            return "table/reaction", {"seconds": random.choice([None, 0.2, 0.5, 2])}
        if update["next"] == "bots":
            return "table/moves", {}
        # Not the server's hint, whose ties fall otherwise in each run.
        move = kortspill.load_bot(adviser, view["game"], random.getrandbits(32)).act(view)
        move = random.choice(view["legal"]) if random.random() < 0.1 else move
        return "table/moves", {"moves": [move], "slips": ["jump_in", "sign"] * (random.random() < 0.03)}

    def assert_same_at(self, site):
        answers, _ = ask_site(site, self.requests)
        for request, answer, reply in zip(self.requests, answers, self.replies, strict=True):
            assert _comparable(*answer) == _comparable(*reply), request

    def updates(self):
        return [reply for _, reply in self.replies if reply and "next" in reply]


def _comparable(status, reply):
    """Without what only Python gives: the steps' sentences, and a game's own reason against a move."""
    reply = {key: value for key, value in (reply or {}).items() if key != "token"}
    if "steps" in reply:
        reply["steps"] = [{key: value for key, value in step.items() if key != "told"} for step in reply["steps"]]
    if "detail" in reply:
        reply["detail"] = re.sub("(?<=is not legal. ).*(?=Legal moves: )", "", reply["detail"])
    return status, reply


def _setups(game, count):
    """Tables as families set them, with bots that slip. The first is the smallest, and the last is watched."""
    random = Random(1)
    for seed in range(count):
        players = game.players[0] if seed == 0 else None
        variant = next(family_tables(game, random, players))
        rules = variant.rules | {"slip": 0.05 if game.simultaneous else 0.5}
        short = {"max_turns": 60, "max_deals": 3, "rounds": rules.get("rounds", [])[:2], "mask": "full"}
        rules |= {name: value for name, value in short.items() if name in rules}
        opponents = [random.choice(["expert", "greedy", "random"]) for _ in range(variant.players - 1)]
        setup = {"game": game.name, "opponents": opponents, "rules": rules, "seed": seed, "manners": seed != 1}
        yield setup | {"watch": "expert"} if seed == count - 1 else setup


def test_whole_games_get_the_same_answers(client, game):
    visit = Visit(client, 1)
    visit.ask("GET", f"games/{game.name}")
    for setup in _setups(game, 3 if game.hints.is_long else 4):
        visit.play(setup)
    visit.assert_same_at(site_of(game.name))


def test_so_do_offers_calls_races_and_catches(client):
    visit = Visit(client, 2)
    setup = {"game": "glass", "opponents": "expert", "rules": {"slip": 0.6, "max_turns": 60}, "manners": True}
    for seed, players in enumerate([2, 2, 2, 2, 5]):
        visit.play(setup | {"players": players, "seed": seed})
    updates = visit.updates()
    assert {update["prompt"]["kind"] for update in updates if update["prompt"]} == {"race", "call"}
    assert {slip["slip"] for update in updates for slip in update["unnoticed"]} >= {"last_card", "word"}
    causes = {event.get("cause") for update in updates for step in update["steps"] for event in step["events"]}
    assert causes >= {"slip", "missed-call", "slap", "jump-in"}
    visit.assert_same_at(site_of("glass"))


def test_melding_moves_are_made_all_or_none_there_too(client):
    visit = Visit(client, 3)
    setup = {"game": "liverpool", "opponents": "expert", "rules": {"mask": "full", "rounds": [1]}, "seed": 1}
    update = visit.ask("POST", "tables", setup).json()
    visit.headers = {"authorization": f"Bearer {update['token']}"}
    while "lay-down" not in update["view"]["legal"]:
        move = client.get("/v1/table/hint?bot=expert", headers=visit.headers).json()["move"]
        update = visit.ask("POST", "table/moves", {"version": update["version"], "moves": [move]}).json()
    opening = next(move for move in update["view"]["legal"] if move.startswith("set "))
    assert visit.ask("POST", "table/moves", {"version": update["version"], "moves": [opening, "close"]}).is_error
    rank = opening.removeprefix("set ")
    card = next(card for card in update["view"]["hand"] if card[:-1] == rank)
    chain = {"version": update["version"], "moves": [opening, f"add {card}"]}
    assert len(visit.ask("POST", "table/moves", chain).json()["steps"]) == 2
    visit.assert_same_at(site_of("liverpool"))


def test_a_game_from_outside_gets_the_same_answers(outside, tmp_path):
    visit = Visit(outside, 4)
    for seed in range(3):
        visit.play({"game": "bidding", "seed": seed, "manners": True}, "random")
    visit.assert_same_at(export_site("random", tmp_path, game=OUTSIDE_GAME))


def test_both_review_the_last_finished_deal_from_the_persons_views(client):
    """The person draws wherever that is allowed. The two searches have other random numbers, so their gains differ."""
    visit, review = Visit(client, 6), ["GET", "table/review", None]
    setup = {"game": "uno", "opponents": ["expert"], "rules": {"hand_size": 3, "target": 5000}, "seed": 1}
    update, chosen = visit.ask("POST", "tables", setup).json(), []
    visit.headers = {"authorization": f"Bearer {update['token']}"}
    assert "No deal has been finished" in visit.ask(*review).json()["detail"]
    while (view := update["view"])["deals"] < 2 or view["turns"] < 4:
        chosen.append((view, move := next(one for one in ("draw", "pass", *view["legal"]) if one in view["legal"])))
        update = visit.ask("POST", "table/moves", {"version": update["version"], "moves": [move]}).json()
    visit.assert_same_at(site := site_of("uno", "hard"))
    (*_, (_, at_site)), _ = ask_site(site, [*visit.requests, review])
    served = visit.ask(*review).json()
    assert visit.ask(*review).json() == served
    for found in map(messages.Review.model_validate, (served, at_site)):
        gains = [one.gain for one in found.moves]
        assert (found.unit, gains) == ("points", sorted(gains, reverse=True))
        assert 0 < len(gains) <= 3
        for one in found.moves:
            assert (one.view, one.move) in chosen
            assert (one.view["deals"], one.better in one.view["legal"], one.better != one.move) == (1, True, True)


def test_a_trained_bot_gives_the_same_hints_and_warnings(client):
    visit = Visit(client, 5)
    for rules in ({"target": 1000}, {}):
        setup = {"game": "uno", "opponents": ["hard", "skill@0.2", "expert"], "rules": rules, "seed": 3, "steps": 1}
        opened = visit.ask("POST", "tables", setup).json()
        assert len(opened["warnings"]) == 2 * len(rules)
    visit.assert_same_at(site := site_of("uno", "hard"))
    hints = [["GET", f"table/hint?bot={bot}", None] for bot in ("hard", "greedy")]
    (_, (_, trained), (_, greedy)), _ = ask_site(site, [visit.requests[-1], *hints])
    served = client.get("/v1/table/hint?bot=hard", headers={"authorization": f"Bearer {opened['token']}"}).json()
    assert list(trained["probabilities"]) == list(served["probabilities"])
    assert trained["probabilities"] == pytest.approx(served["probabilities"], abs=1e-4)
    assert (greedy["probabilities"]["draw"], sum(greedy["probabilities"].values())) == (0, pytest.approx(1))
