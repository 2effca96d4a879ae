"""Text and TOML as people save and type them."""

import codecs

import pytest

from kortspill import KortspillError
from kortspill.common.text_files import decode
from kortspill.common.toml_files import line_of, parse_assignment, read_toml


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
        return tmp_path / "rules.toml"

    return save


@pytest.mark.parametrize(
    ("encoding", "start", "newline"),
    [("utf-8", b"", "\n"), ("utf-8", codecs.BOM_UTF8, "\r\n"), ("utf-16", b"", "\r\n"), ("cp1252", b"", "\r")],
)
def test_toml_is_read_as_people_save_it(tmp_path, encoding, start, newline):
    path = tmp_path / "våre regler.toml"
    path.write_bytes(start + newline.join(['Game = "vri åtter"', "players = 3", ""]).encode(encoding))
    assert read_toml(path) == {"game": "vri åtter", "players": 3}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["", "€5", "ÅÄÖ", "x\N{MULTIPLICATION SIGN}y", "# coding: cp1252\nblå"])
def test_text_that_looks_odd_keeps_its_encoding(text, encoding):
    assert decode(text.encode(encoding), "It") == text


def test_what_is_no_text_is_refused():
    with pytest.raises(KortspillError, match="It is not text"):
        decode(b"\x89PNG\x81\x8d", "It")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *((f"a = 1\nb = {word}", "line 2.*Write true,") for word in ("yes", "Yes # ok", "on", "True", "TRUE", "ja")),
        *((f"b = {word}", "Write false,") for word in ("no", "OFF", "False", "nei", "[true, no]", "{a = no}")),
        *((f"b = {word}", "Put text in quotes") for word in ("suit", "none", "yesterday", "[expert, greedy]", "øl")),
        *((f"games = {number}", "ambiguous.*10_000") for number in ("10,000", "1.000.000", "{A = 1,000}")),
        *((f"games = {number}", "as 0.5 or 1_000") for number in ("2,5", "0,500", "10 000", "10'000")),
        ("```toml\na = 1\n```", "Remove the code fence"),
        ("stacking: true", "key = value"),
        ("stacking = true\nstacking = false", "given twice"),
        ("[rules]\n[rules]", "given twice"),
        ("stacking = true\nStacking = false", "given twice"),
        pytest.param("#" * 2**21, "limit of 1 MiB", id="size"),
    ],
)
def test_bad_toml_is_refused_with_what_to_write(saved, text, message):
    with pytest.raises(KortspillError, match=f"rules.toml .*{message}"):
        read_toml(saved(text))


LAYOUT = '''# A comment
text = """
seed = 1
"""
Seed = 2
ppo.clip = 1
ppo.games = 2

[rules]
stacking = true
"Jump-In" = true # Why not
points = {A = 1}

[[other]]
deck = 1
[[other]]
deck = 2

[rules.powers]
7 = "lower"
'''
LINES = {"seed": 5, "ppo": 6, "ppo.games": 7, "rules.stacking": 10, "rules.jump_in": 11, "rules.points.a": 12}
LINES |= {"rules.missing": 9, "other.0.deck": 15, "other.1.deck": 17, "rules.powers.7": 20, "missing": None}


def test_the_line_of_a_key_is_found(saved):
    assert {key: line_of(saved(LAYOUT), key) for key in LINES} == LINES


def test_no_part_of_an_assignment_is_dropped():
    assert parse_assignment("target=5\nstacking=true") == ("target", "5\nstacking=true")
