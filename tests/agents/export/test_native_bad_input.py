"""The C library names the cause of a refusal, keeps its game, and stays within its buffers."""

import json
import math
import random
import re

import pytest

from tests.support.kits import resealed
from tests.support.native import FUNCTIONS, REPLAY, Call, RefusedError, Table, compile_for_host, library, replay, tool

pytestmark = pytest.mark.slow

NEED_A_GAME = {"view": [0], "events": [0, 0], "play": ["draw"], "bot_move": ["hard", 0], "payoffs": [], "save": []}
NOT_UTF8 = b"\xff", b"r\xf8d", b"\x80", b"\xc3", b"\xc0\xaf", b"\xe2\x82", b"\xed\xa0\x80", b"\xf4\x90\x80\x80"
NUMBERS = [-(2**63), -(2**31), -129, -2, -1, 0, 1, 2, 3, 4, 9, 10, 56, 57, 112, 127, 255, 2**15, 2**31 - 1, 2**32]
VALUES = [*NUMBERS, 0.5, 1e300, None, True, "", "red-1", "18446744073709551615", "å" * 300, [], [[]], {}, {"a": 1}]
PIECES = [*b'{ } [ ] " , : \\ \\u \\ud800 - . e 1e999 null \xc3\xa5 \xff \x01 \n'.split(b" "), b"[" * 500, b"9" * 400]


def changed_save(save, **changes):
    return resealed(save | changes)


def assert_refused(table, cause, name, *arguments):
    before, actor = table.save(), table.actor
    with pytest.raises(RefusedError, match=re.escape(cause)):
        getattr(table, name)(*arguments)
    assert (table.save(), table.actor, table.error()) == (before, actor, "")


@pytest.fixture
def table():
    return Table(players=3, seed=1).advance(12)


@pytest.mark.parametrize(
    ("cause", "call"),
    [
        *(("The text is NULL", [name, None]) for name in ("deal", "play", "restore")),
        ("no seat 3", ["view", 3]),
        ("no seat -1", ["view", -1]),
        ("no seat -2", ["events", -2, 0]),
        ("no seat 2147483647", ["events", 2**31 - 1, 0]),
        ("'since' must be", ["events", 0, -1]),
        ("no move 'fly'", ["play", "fly"]),
        ("no move ''", ["play", ""]),
        ("no move 'rød-€-🂡'", ["play", "rød-€-🂡"]),
        ("åå...'", ["play", "x" + "å" * 5000]),
        ("no bot 'harder'", ["bot_move", "harder", 0]),
        ("temperature", ["bot_move", "hard", math.nan]),
        ("temperature", ["bot_move", "hard", math.inf]),
        ("not JSON", ["deal", ""]),
        ("not JSON", ["deal", '{"seed": 1']),
        ("not JSON", ["deal", "[" * 100_000]),
        ("are an object", ["deal", "[]"]),
        ("need a 'seed'", ["deal", "{}"]),
        ("The seed must be", ["deal", '{"seed": 18446744073709551616}']),
        ("Unknown option", ["deal", '{"seed": 1, "player": 2}']),
        ("'players' must be", ["deal", '{"seed": 1, "players": 11}']),
        ("Unknown house rule", ["deal", '{"seed": 1, "rules": {"stack": true}}']),
        ("stacking", ["deal", '{"seed": 1, "rules": {"stacking": "yes"}}']),
        ("max_turns", ["deal", '{"seed": 1, "rules": {"max_turns": -5}}']),
        ("not JSON", ["restore", ""]),
        ("no saved game", ["restore", '{"seed": 1}']),
    ],
    ids=lambda value: value if isinstance(value, str) else value[0],
)
def test_a_bad_call(table, cause, call):
    assert_refused(table, cause, *call)


@pytest.mark.parametrize("text", NOT_UTF8)
def test_text_that_is_not_utf8(table, text):
    for call in (["deal", b'{"%b": 1}' % text], ["play", text], ["restore", text], ["bot_move", text, 0]):
        assert_refused(table, "not UTF-8", *call)


def test_text_over_the_limit(table):
    assert_refused(table, "limit of 64 MiB", "restore", b" " * (2**26 + 1))


def test_an_illegal_move_names_the_legal_ones(table):
    legal = table.view(table.actor)["legal"]
    for move in set(table.about()["moves"]) - set(legal):
        assert_refused(table, f"'{move}' is not legal now. Legal moves: {', '.join(legal)}.", "play", move)


def test_no_move_after_the_end(table):
    assert table.advance().actor == -1
    assert_refused(table, "The game is over", "play", "draw")
    assert_refused(table, "The game is over", "bot_move", None, -1)


def test_a_bad_save(table):
    text = Table(seed=5).advance(5).save()
    save = json.loads(text)
    for cause, bad in [
        *(("cut off", text[:end]) for end in (1, len(text) // 2, -1)),
        ("checksum does not fit", text.replace('"dealer":3', '"dealer":2')),
        ("it has no 'events'", json.dumps({key: save[key] for key in save if key != "events"})),
        ('is of "idioten", but this kit plays uno', changed_save(save, game="idioten")),
        ("newer format", changed_save(save, format_version=99)),
        ("newer version", changed_save(save, game_version=99)),
        ("'hands' does not fit", changed_save(save, state=save["state"] | {"hands": 1})),
        ("an event that this kit does not know", changed_save(save, events=[{"kind": "juggle"}])),
        ("cannot go on", changed_save(save, state=save["state"] | {"actor": 99})),
    ]:
        assert_refused(table, cause, "restore", bad)


def test_a_table_with_no_game():
    table = Table()
    assert table.error() == ""
    with pytest.raises(RefusedError):
        table.deal("{}")
    assert table.actor == -1
    for name, arguments in NEED_A_GAME.items():
        with pytest.raises(RefusedError, match="has no game"):
            getattr(table, name)(*arguments)


def test_a_table_that_is_null():
    for name in FUNCTIONS.keys() - {"new", "error"}:
        arguments = [one.encode() if isinstance(one, str) else one for one in NEED_A_GAME.get(name, [])]
        given = [b'{"seed": 1}'] if name in ("deal", "restore") else arguments
        assert getattr(library(), f"kortspill_{name}")(None, *given) in (None, -1)
    assert library().kortspill_error(None) == b"The table is NULL."


def with_bytes_changed(choose, text):
    text = text.encode()
    for _ in range(choose.randint(1, 3)):
        start = choose.randint(0, len(text))
        rest = text[start + choose.choice([0, 1, 1, 9, len(text)]) :]
        text = text[:start] + choose.choice([*PIECES, bytes([choose.randint(1, 255)])]) + rest
    return text


def with_a_value_changed(choose, value, values=VALUES):
    if not (isinstance(value, dict | list) and value) or choose.random() < 0.03:
        return choose.choice(values)
    changed = value.copy()
    # In a save the first items are those of the seats that play.
    key = choose.choice(list(value) if isinstance(value, dict) else range(min(len(value), choose.choice([3, 999]))))
    changed[key] = with_a_value_changed(choose, value[key], values)
    return changed


def fuzzed_calls(seed, rounds):
    choose, about = random.Random(seed), Table().about()
    flags = [name for name, value in about["rules"].items() if isinstance(value, bool)]
    for _ in range(rounds):
        rules = about["rules"] | {flag: choose.random() < 0.5 for flag in flags}
        options = {"players": choose.randint(2, 10), "rules": rules, "seed": choose.getrandbits(64)}
        text = Table(**options).advance(choose.choice([0, 5, 30, 1000])).save()
        save = json.loads(text)
        state = save["state"]
        for _ in range(choose.choice([1, 1, 2, 8])):
            state = with_a_value_changed(choose, state, NUMBERS[2:-3] if choose.random() < 0.7 else NUMBERS)
        part = choose.choice(["players", "rules", "state", "events", "events"])
        for first in (
            Call("deal", with_bytes_changed(choose, json.dumps(options))),
            Call("deal", json.dumps(with_a_value_changed(choose, options)).encode()),
            Call("restore", with_bytes_changed(choose, text)),
            Call("restore", changed_save(save, **{part: with_a_value_changed(choose, save[part])}).encode()),
            Call("restore", changed_save(save, state=state).encode()),
        ):
            if choose.random() < 0.3:
                yield Call("new")
                yield choose.choice([first, Call("restore", text.encode()), Call("deal", json.dumps(options).encode())])
            yield first
            yield Call("play", with_bytes_changed(choose, choose.choice(about["moves"])))
            yield Call("play", choose.choice(about["moves"]).encode())
            yield Call("view", seat=choose.randint(-1, 4))
            yield Call("events", seat=choose.randint(-1, 4), since=choose.choice([-1, 0, 0, 5, 2**31 - 1]))
            for _ in range(choose.choice([1, 3, 12])):
                yield Call("bot", choose.choice(about["bots"]).encode(), since=choose.choice([-1, 0, 1, 2**31 - 1]))
        yield from map(Call, ("payoffs", "save", "about"))


def fuzz(command, calls, folder):
    """replay.c fails if a refusal changes the game."""
    answers = replay([*command, compile_for_host(REPLAY, folder / "replay")], calls, folder)
    for call, answer in zip(calls, answers, strict=True):
        if answer.startswith("!"):
            assert len(answer) > 10
        elif call.name in ("view", "events", "payoffs", "save", "about"):
            json.loads(answer)
    for name in ("deal", "restore", "play"):
        assert {bool(answer) for call, answer in zip(calls, answers, strict=True) if call.name == name} == {True, False}


def test_fuzzed_calls(tmp_path):
    fuzz([], list(fuzzed_calls(0, 60)), tmp_path)


def test_fuzzed_calls_read_only_what_was_written_and_leak_nothing(tmp_path):
    valgrind = tool("valgrind"), "--quiet", "--error-exitcode=9", "--leak-check=full"
    fuzz(valgrind, list(fuzzed_calls(1, 12)), tmp_path)
