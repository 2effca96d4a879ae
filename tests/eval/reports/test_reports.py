import csv
import json
import re
from dataclasses import asdict
from html.parser import HTMLParser
from statistics import correlation

import pytest

import kortspill
from kortspill.envs.engine.registry import find_game
from kortspill.eval.reports.files import write_reports
from tests.support.tools import V1

NAMES = ["<script>alert(1)</script>", '=HYPERLINK("x")', 'Blåbær, "{{ 7 * 7 }}"', "a;-1", "1e5", "greedy"]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, text):
        self.texts.append(text)


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    bots = dict(zip(NAMES, ["expert", "greedy"] * 3, strict=True))
    return kortspill.tournament("uno", bots, games=300, workers=1, out=tmp_path_factory.mktemp("tournament"))


def test_the_page_loads_nothing_and_names_stay_text(result):
    page = Page(result.folder / "report.html")
    assert set(NAMES) <= set(page.texts)
    assert not [tag for tag, attributes in page.tags if tag == "script" or {"src", "href"} & attributes.keys()]


def test_the_chart_puts_ratings_in_their_places(result):
    page = Page(result.folder / "report.html")
    places = [float(attributes["cx"].strip("%")) for tag, attributes in page.tags if tag == "circle"][: len(NAMES)]
    ratings = [standing.rating for standing in result.standings]
    scale = (places[0] - places[-1]) / (ratings[0] - ratings[-1])
    assert 0 <= places[-1] < places[0] <= 100
    assert places == pytest.approx([places[0] + scale * (rating - ratings[0]) for rating in ratings], abs=0.02)


def test_names_stay_text_in_a_spreadsheet(result):
    with (result.folder / "standings.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert {row["bot"] for row in rows} == {NAMES[0], f"'{NAMES[1]}", NAMES[2], "a;'-1", "'1e5", "greedy"}
    assert [float(row["payoff_low"]) for row in rows] == [standing.payoff_ci[0] for standing in result.standings]
    assert not re.search(r'(^|,)"?=', (result.folder / "head-to-head.csv").read_text("utf-8-sig"), re.MULTILINE)


def test_the_json_is_the_result(result):
    expected = json.loads(json.dumps(asdict(result), default=str, allow_nan=False))
    assert json.loads((result.folder / "results.json").read_text()) == expected


def test_a_tournament_of_two_deals_in_which_nothing_happens_has_a_report(tmp_path):
    result = kortspill.tournament("uno", ["greedy"] * 2, games=1, rules={"max_turns": 1}, workers=1, out=tmp_path)
    json.dumps(asdict(result), default=str, allow_nan=False)
    assert "These games cannot tell greedy apart from greedy #2." in Page(tmp_path / "report.html").texts


def test_results_carry_the_warning_of_a_bot_that_was_not_trained_for_the_rules(tmp_path):
    bot, settings = V1 / "export", {"players": 3, "rules": {"seven_zero": True, "max_turns": 2}, "games": 3}
    (warning,) = kortspill.match("uno", bot, bot, **settings).warnings
    assert "not trained for" in warning
    assert kortspill.simulate("uno", bot, **settings).warnings == [warning]
    assert kortspill.simulate("uno", "greedy", **settings).warnings == []
    kortspill.tournament("uno", {"Mine": bot, "greedy": "greedy"}, workers=1, out=tmp_path, **settings)
    assert json.loads((tmp_path / "results.json").read_text())["warnings"] == [f"Mine: {warning}"]
    assert f"Mine: {warning}" in Page(tmp_path / "report.html").texts


@pytest.mark.parametrize(("has_loser", "title", "rate"), [(True, "Losses", "loss_rate"), (False, "Wins", "win_rate")])
def test_the_charts_show_losses_in_a_game_with_one_loser(result, tmp_path, monkeypatch, has_loser, title, rate):
    monkeypatch.setitem(vars(find_game("uno")), "has_loser", has_loser)
    write_reports(result, tmp_path)
    page = Page(tmp_path / "report.html")
    assert title in page.texts
    dots = [float(attributes["cx"].strip("%")) for tag, attributes in page.tags if tag == "circle"][len(NAMES) :]
    for rows, places in ((result.standings, dots[: len(NAMES)]), (result.seats, dots[len(NAMES) :])):
        assert correlation([getattr(row, rate) for row in rows], places) > 0.9999
    assert sum(seat.loss_rate for seat in result.seats) == pytest.approx(1)
