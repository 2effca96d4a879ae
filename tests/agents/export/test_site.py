"""A site's files, and the tables that it stores."""

import base64
import hashlib
import json
import re
import struct
from pathlib import Path

import pytest

from kortspill.agents.export.kit import Kit
from kortspill.agents.export.site.facts import facts_of
from kortspill.agents.export.site.files import _index
from kortspill.agents.lineup import weakest_first
from kortspill.envs.engine.registry import NAMED_GAMES
from kortspill.envs.engine.variant import Variant
from kortspill.jobs.bots import PAGE
from kortspill.reference import game_entry
from tests.support.kits import kit_of
from tests.support.sites import ask_site, export_site, site_of

LOOK = [["GET", "table", None], ["GET", "table/log", None]]
# A table of Uno in its second deal that waits for a call, with the replies to LOOK. It is never written again.
STORED_V1 = json.loads(Path(__file__).with_name("site-table-v1.json").read_text(encoding="utf-8"))


def test_the_page_is_the_servers_and_every_file_is_kept_for_offline():
    site = site_of("uno")
    served = [path.relative_to(PAGE) for path in PAGE.rglob("*.[jc]s*")]
    assert [str(path) for path in served if (site / "page" / path).read_bytes() != (PAGE / path).read_bytes()] == [
        "backend.js"
    ]
    listed = json.loads(re.search(r"\nserveOffline\(\S+, (.*)\);", (site / "service-worker.js").read_text(), re.S)[1])
    files = {path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()}
    del files["service-worker.js"]
    assert {name: base64.b64decode(one.removeprefix("sha256-")) for name, one in listed.items()} == {
        name: hashlib.sha256(content).digest() for name, content in files.items()
    }
    for icon in json.loads(files["app.webmanifest"])["icons"]:
        assert "{}x{}".format(*struct.unpack(">II", files[icon["src"]][16:24])) == icon["sizes"]


def test_only_an_export_that_asks_for_it_has_a_site():
    assert not (kit_of("uno") / "site").exists()
    assert "`site/` is the whole game" in (site_of("uno").parent / "README.md").read_text(encoding="utf-8")


def test_a_games_title_stays_text():
    assert "<title>&lt;b&gt;\\1</title>" in _index("<title>kortspill</title></head>", "<b>\\1")


def test_the_users_bot_and_table_are_the_default(tmp_path, uno_run):
    site = export_site(f"skill@0.5:{uno_run}", tmp_path, rules={"jump_in": True})
    ((_, [entry]), (_, opened)), _ = ask_site(site, [["GET", "games", None], ["POST", "tables", {"game": "uno"}]])
    (own,) = (bot for bot in entry["bots"] if bot["rules"])
    assert (entry["default_bot"], entry["default_players"], own["name"]) == ("skill@0.5", 2, "skill@0.5")
    assert (own["rules"]["stacking"], own["rules"]["jump_in"]) == (True, True)
    assert (opened["seats"], opened["view"]["rules"]) == ([None, "skill@0.5"], own["rules"])
    assert opened["warnings"] == ["The bot skill@0.5 was not trained for this setting of jump_in, and may play worse."]


def test_a_house_rule_that_the_kit_has_fixed_is_read_only(monkeypatch):
    def read_only(name):
        kit = Kit(Variant.of(name), "random")
        options = facts_of(kit, game_entry(kit.game), {}, {})["entry"]["options"]
        return {rule for rule, schema in options.items() if schema.get("readOnly")}

    monkeypatch.setenv(NAMED_GAMES, "tests.support.odd_game:GAME")
    assert "stakes" in read_only("odd")
    assert not read_only("uno")


def test_a_point_of_the_dial_stands_among_the_levels():
    ladder = ["beginner", "skill@0.1", "easy", "skill@0.5", "skill@0.55", "medium", "skill@0.9", "hard", "master"]
    assert weakest_first(reversed(ladder)) == ladder


def test_a_table_of_version_1_opens_and_goes_on():
    react = ["POST", "table/reaction", {"version": STORED_V1["table"]["version"], "seconds": None}]
    ((_, table), (_, log), (_, after)), _ = ask_site(site_of("uno"), [*LOOK, react], STORED_V1["stored"])
    assert table["view"]["hand"] == STORED_V1["table"]["view"]["hand"]
    assert table | {"view": None} == STORED_V1["table"] | {"view": None}
    assert [step["events"] for step in log["steps"]] == [step["events"] for step in STORED_V1["log"]["steps"]]
    assert after["steps"][0]["view"]["hand_sizes"][0] == 3


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"format_version":1,"save"', '"format_version":2,"save"', "A newer release"),
        ("kortspill-site-table", "other", "damaged"),
        ('\\"game\\":\\"uno\\"', '\\"game\\":\\"gris\\"', "but this kit plays uno"),
        ('"expert"', '"hard"', "no bot 'hard'"),
        ("}", "", "cannot be opened"),
    ],
)
def test_a_table_that_cannot_be_opened_is_gone_and_says_why(old, new, reason):
    [(status, reply)], _ = ask_site(site_of("uno"), LOOK[:1], STORED_V1["stored"].replace(old, new))
    assert (status, reason in reply["detail"]) == (404, True), reply


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        ({"rules": {"hand_size": 99}}, "'hand_size'"),
        ({"opponents": ["nobody"]}, "no bot 'nobody'"),
        ({"seed": -1}, "seed"),
    ],
)
def test_a_bad_setup_is_refused_and_stores_nothing(setup, reason):
    [(status, reply)], stored = ask_site(site_of("uno"), [["POST", "tables", {"game": "uno", **setup}]])
    assert (status, reason in reply["detail"], stored) == (422, True, None), reply
