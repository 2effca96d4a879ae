import json
from itertools import groupby

import numpy as np
import pyarrow.parquet as pq
import pytest

import kortspill
from examples import clone_bot
from kortspill import BotError, KortspillError
from kortspill.eval.dataset import decisions
from tests.support.playing import run_python


def write(folder, game="uno", bot="expert", **arguments):
    path = folder / f"{len(list(folder.iterdir()))}.parquet"
    return kortspill.dataset(game, bot, path, **arguments), pq.read_table(path)


def test_each_row_is_a_seats_view_with_a_legal_move(game, tmp_path):
    _, table = write(tmp_path, game.name, "random", decisions=60, views=True)
    for row in table.to_pylist():
        view = json.loads(row["view"])
        encoded = kortspill.encode(view)
        assert (encoded["observation"].tolist(), encoded["action_mask"].tolist()) == (row["observation"], row["mask"])
        assert (view["seat"], row["mask"][row["move"]]) == (row["seat"], 1)


def test_the_rows_are_what_the_bot_saw_heard_and_did_and_how_it_ended(tmp_path):
    seats = []

    class Spy:
        def __init__(self):
            self.rows, self.news = [], []
            seats.append(self)

        def on_events(self, events):
            self.news += events

        def act(self, view):
            self.rows.append((view, self.news, move := view["legal"][0]))
            self.news = []
            return move

    result, table = write(tmp_path, bot=Spy, players=2, decisions=500, views=True, events=True)
    names = json.loads(table.schema.metadata[b"kortspill"])["moves"]
    games = [list(rows) for _, rows in groupby(table.to_pylist(), lambda row: row["game"])]
    assert [rows[0]["game"] for rows in games] == list(range(result.games))
    assert (table.num_rows, result.decisions) == (500, 500)
    assert len(games) > 3
    for rows in games[:-1]:
        for seat in range(2):
            own = [row for row in rows if row["seat"] == seat]
            written = [(json.loads(row["view"]), json.loads(row["events"]), names[row["move"]]) for row in own]
            assert any(spy.rows == written for spy in seats)
        # Whoever moved with one card left, and played it, won.
        last = next(row for row in reversed(rows) if names[row["move"]].startswith("play"))
        assert [row["payoff"] for row in rows] == [1 if row["seat"] == last["seat"] else -1 for row in rows]


@pytest.mark.parametrize("chunk", [7, 200])
def test_the_rows_depend_on_the_seed_and_not_on_the_length_or_the_chunks(tmp_path, monkeypatch, chunk):
    _, longer = write(tmp_path, decisions=3000, seed=5)
    monkeypatch.setattr(decisions, "CHUNK", chunk)
    monkeypatch.setattr(decisions, "FIRST_GAMES", 2)
    result, shorter = write(tmp_path, decisions=901, seed=5)
    assert shorter.equals(longer.slice(0, 901))
    file = pq.ParquetFile(result.file).metadata
    assert max(file.row_group(number).num_rows for number in range(file.num_row_groups)) <= chunk
    assert not write(tmp_path, decisions=901, seed=6)[1].equals(shorter)


def test_its_deals_are_not_those_of_a_match(tmp_path):
    env = kortspill.batch_env("uno", 1)
    first = np.array(write(tmp_path, decisions=1, seed=1)[1]["observation"][0].as_py(), np.float32)
    assert (first != env.reset(seed=1).observation[0]).any()


def test_a_failure_leaves_no_file_and_overwrites_none(tmp_path, monkeypatch):
    class Tiring:
        moves = 0

        def act_batch(self, observations, masks):
            self.moves += len(masks)
            assert self.moves < 3000
            return masks.argmax(axis=1)

    monkeypatch.setattr(decisions, "FIRST_GAMES", 1)
    with pytest.raises(BotError):
        write(tmp_path, bot=Tiring(), decisions=9000)
    with pytest.raises(KortspillError, match="from 1 to 1,000,000,000"):
        write(tmp_path, decisions=0)
    with pytest.raises(KortspillError, match="written as Parquet"):
        kortspill.dataset("uno", "greedy", tmp_path / "rows.csv")
    assert list(tmp_path.iterdir()) == []
    result, table = write(tmp_path, decisions=5)
    with pytest.raises(KortspillError, match="already exists"):
        kortspill.dataset("uno", "greedy", result.file)
    assert pq.read_table(result.file).equals(table)


def test_the_command_writes_what_the_example_clones(tmp_path, capsys):
    command = (
        "-m kortspill dataset uno expert --players 2 --rule stacking=true --decisions 3e4 --out rows.parquet --json"
    )
    outcome = run_python(*command.split(), cwd=tmp_path)
    assert outcome.returncode == 0, outcome.stderr
    assert (json.loads(outcome.stdout)["decisions"], json.loads(outcome.stdout)["rules"]["stacking"]) == (30_000, True)
    clone_bot.main(str(tmp_path / "rows.parquet"), games=400)
    lines = capsys.readouterr().out.splitlines()
    # `random` has -0.9 against `greedy`.
    assert float(lines[-1].split(": ")[1].split()[0]) > -0.2
