import csv
import json
import re
from dataclasses import asdict
from html.parser import HTMLParser

import pytest

import kortspill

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
