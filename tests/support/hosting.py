"""Helpers for a server's tables."""

from kortspill.agents.loading import load_bot
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.variant import Variant
from kortspill.eval.records.recorder import record_moves
from kortspill.server.messages import EXAMPLE_VIEW
from tests.support.playing import dealt

QUESTION = {"view": EXAMPLE_VIEW}
OUTSIDE_GAME = "tests.support.bidding:GAME"


def refused(reply, status=422):
    assert reply.status_code == status, reply.text
    return reply.json()["detail"]


def saved_game(game, rules, names=None):
    """The record of experts' play with the seed 1."""
    variant = Variant.of(game, None, rules)
    tables, bot, moves = dealt(variant, 1), load_bot("expert", variant.game), []
    while not tables.states[0].over:
        moves.append(bot.choose(tables, tables.rows)[0])
        tables.step(tables.rows, tables.rows + moves[-1])
    logged = LoggedTables(variant, 1)
    logged.reset(1)
    return record_moves(logged, moves, names or ["expert"] * variant.players).document


class Hosted:
    def __init__(self, client, game="uno", seed=1, **fields):
        reply = client.post("/v1/tables", json={"game": game, "seed": seed, **fields})
        assert reply.status_code == 201, reply.text
        self.client, self.update = client, reply.json()
        self.token, self.steps = self.update["token"], list(self.update["steps"])
        self.headers = {"authorization": f"Bearer {self.token}"}

    def get(self, path=""):
        return self.client.get(f"/v1/table{path}", headers=self.headers)

    def send(self, *moves, **fields):
        return self._post("moves", {"moves": moves, **fields})

    def catch(self, seat):
        return self._post("catch", {"seat": seat})

    def _post(self, route, fields):
        body = {"version": self.update["version"], **fields}
        reply = self.client.post(f"/v1/table/{route}", json=body, headers=self.headers)
        if reply.is_success:
            self.update = reply.json()
            self.steps += self.update["steps"]
        return reply

    def follow_hints(self, until=lambda view: False):
        while self.update["next"] != "over" and not until(self.update["view"]):
            moves = [self.get("/hint?bot=expert-v1").json()["move"]] if self.update["next"] == "move" else []
            reply = self._post("reaction", {"seconds": 0}) if self.update["prompt"] else self.send(*moves)
            reply.raise_for_status()


def table_where(client, game, wanted, seeds=range(40), **fields):
    """A table that experts have played on until the view is as wanted."""
    for seed in seeds:
        table = Hosted(client, game, seed, opponents="expert-v1", **fields)
        table.follow_hints(wanted)
        if wanted(table.update["view"]):
            return table
    raise AssertionError("No game came to that")
