"""Bad input to game.mjs names its cause, and leaves the table as it was."""

import json
import random
import subprocess
from pathlib import Path

import pytest

import kortspill
from kortspill import KortspillError
from kortspill.agents.export.core.reading import DEEPEST
from tests.support.kits import in_kit, kit_of, resealed
from tests.support.tools import node

DEAL = ["t", "deal", {"players": 3, "seed": 1}]


def saved(name, moves=30):
    env, bot, calls = kortspill.env(name, 3), kortspill.load_bot("random", name, 0), [DEAL]
    env.reset(seed=1)
    for _ in range(moves):
        calls.append(["t", "play", bot.act(env.view(env.agent_selection))])
        env.step(env.action_names.index(calls[-1][2]))
    return in_kit(kit_of(name), [*calls, ["t", "save"]])[-1]


def assert_refused(name, cases):
    before, *answers, after = in_kit(
        kit_of(name), [DEAL, ["t", "save"], *(["t", *call] for call, _ in cases), ["t", "save"]]
    )[1:]
    for (call, message), answer in zip(cases, answers, strict=True):
        assert message in (answer or {}).get("error", ""), call
    assert after == before


def test_a_bad_call_is_refused():
    assert_refused(
        "uno",
        [
            (["play", "fly"], "There is no move 'fly' in uno. Legal moves: "),
            (["play", "challenge"], "The move 'challenge' is not legal now. Legal moves: "),
            (["play", "å" * 5000], "ååå...' in uno"),
            (["play", "draw\0"], "There is no move"),
            *((["play", move], "The move must be a name") for move in (None, 3, "", ["draw"])),
            *((["view", seat], f"There is no seat {seat}. Seats run from 0 to 2.") for seat in (-1, 3, 2**31 - 1)),
            *((["view", seat], "The seat must be a whole number") for seat in ("0", 0.5, None, 2**32)),
            (["view"], "not undefined"),
            (["events", -2], "There is no seat -2"),
            (["events", 0, -1], "'since' must be a whole number from 0"),
            (["botMove", "wizard"], "no bot 'wizard'. Choose from: random, greedy, expert, expert-v1, beginner, easy"),
            (["botMove", 7], "The bot must be a name"),
            (["botMove", "hard", {"temperature": -1}], "The temperature must be a number from 0"),
            *((["botMove", "hard", options], "The options of botMove") for options in (1, None, {"temp": 1})),
            (["restore", {}], "A saved game is the string"),
            (["deal", 4], "The options of a deal are an object"),
            (["deal", {"player": 4}], 'Unknown option "player". Choose from: players, rules, seed.'),
            *((["deal", {"players": count}], "from 2 to 10") for count in (1, 11, 2.5, "4", True, 2**40)),
            *((["deal", {"seed": seed}], "The seed must be") for seed in (-1, 0.5, "x", "", str(2**64), [1])),
            (["deal", {"seed": 2**60}], "Give it as a BigInt"),
            (["deal", {"rules": []}], "'rules' must be an object"),
            (["deal", {"rules": {"stack": True}}], 'Unknown house rule "stack". Choose from: max_turns,'),
            (["deal", {"rules": {"stacking": "yes"}}], "'stacking' cannot hold \"yes\". It must be true or false."),
            (["deal", {"rules": {"stacking": 2}}], "'stacking' cannot hold 2"),
            (["deal", {"rules": {"deck": 110}}], "It must be 112 or 108."),
            (["deal", {"rules": {"max_turns": True}}], "'max_turns' cannot hold true"),
            (["deal", {"rules": {"max_turns": 0}}], "from 1 to 1,000,000"),
            (["deal", {"rules": {"reaction": 0}}], "above 0"),
            (["deal", {"rules": {"slip": [0.1, 0.2]}}], "'slip' must list each of the 4 seats"),
        ],
    )


def test_bad_tables_and_lists_of_house_rules_are_refused():
    rules = [
        ({"contracts": ["SX"]}, "'contracts' cannot hold \"SX\""),
        ({"contracts": ["S"] * 17}, "a list of up to 16"),
        ({"contracts": []}, "from 1 to 16 rounds"),
        ({"rounds": [2, 1]}, "in rising order, not [2,1]"),
        ({"points": {"knight": 1}}, "'points' cannot hold \"knight\""),
        ({"points": {"A": 1001}}, "'points' cannot hold 1001"),
        ({"jokers": "many"}, "'two-a-pack'"),
        ({"jokers": -1}, "from 0 to 12"),
        ({"contracts": ["RRRR11"]}, "round 1, RRRR11, cannot be met"),
    ]
    assert_refused("remi", [(["deal", {"rules": given}], message) for given, message in rules])


def test_nothing_is_played_after_the_end():
    moves = [["t", "play", "flip"]] * 40
    calls = [["t", "deal", {"seed": 0, "rules": {"max_turns": 1}}], *moves, ["t", "botMove", "hard"], ["t", "actor"]]
    *_, played, chosen, actor = in_kit(kit_of("krig"), calls)
    assert (played, chosen, actor) == (*[{"error": "The game is over, so no move is legal."}] * 2, -1)


def test_a_damaged_or_foreign_save_is_refused_in_both_languages():
    text = saved("uno")
    save = json.loads(text)
    state = save["state"]
    cases = [
        ("[1, 2]", "no saved game"),
        (json.dumps(save | {"format": "other"}), "no saved game"),
        (json.dumps(save | {"format_version": 2}), "newer format 2"),
        (resealed(save | {"game_version": 9}), "newer version 9"),
        (json.dumps({key: save[key] for key in save if key != "events"}), "it has no 'events'"),
        (json.dumps(save | {"players": 4}), "checksum"),
        (json.dumps(save | {"events": save["events"][:-1]}), "checksum"),
        (json.dumps(save | {"state": state | {"hand_sizes": state["hand_sizes"][::-1]}}), "checksum"),
        (json.dumps(save | {"rules": save["rules"] | {"slip": 0.001}}), "checksum"),
        (resealed(save | {"rules": {"fly": True}}), "house rule"),
        (resealed(save | {"state": state | {"hand_sizes": [1] * 11}}), "not fit"),
        (resealed(save | {"state": state | {"turn": 2**31}}), "not fit"),
        (resealed(save | {"state": state | {"actor": 3}}), "position"),
        (text[:-40], "JSON"),
    ]
    foreign = [(saved("krig", 2), 'is of "krig", but this kit plays uno'), ("", "cut off")]
    foreign += [(resealed(save | {"state": state | {"top": 112}}), "position")]
    for change in ({"kind": "fly"}, {"seat": 3}, {"cards": [None]}):
        foreign += [
            (resealed(save | {"events": [save["events"][-1] | change]}), "an event that this kit does not know")
        ]
    assert_refused("uno", [(["restore", given], message) for given, message in cases + foreign])
    for given, message in cases:
        with pytest.raises(KortspillError, match=message):
            kortspill.restore(given)


def test_a_save_opens_however_a_store_rewrote_it():
    text = saved("remi")
    save = json.loads(text)
    forms = [
        json.dumps(save, indent="\t", sort_keys=True).replace("\n", "\r\n"),
        f"\N{BYTE ORDER MARK}{text}\n",
        text.replace('"state"', '"\\u0073t\\u0061te"').replace('"reaction":0.5', '"reaction":5E-1'),
    ]
    answers = in_kit(kit_of("remi"), [call for form in forms for call in (["t", "restore", form], ["t", "save"])])
    assert answers[::2] == [None] * len(forms)
    assert [json.loads(answer) for answer in answers[1::2]] == [save] * len(forms)


def mutated(text, rng):
    at = rng.randrange(len(text))
    inserted = rng.choice(["", *'"\\,:[]{}-+.eE09 tfnu\n\0é', "\\u00", "null", text[at : at + 9]])
    return text[:at] + inserted + text[at + rng.choice([0, 1, 1, 2]) :]


def test_the_core_takes_just_what_is_json():
    def is_json(text):
        try:
            json.loads(text)
        except ValueError:
            return False
        return True

    rng, sample = (
        random.Random(0),
        '{"a": [1, -0.5e+3, true, null, {}], "b\\n\\u00e5": {"c": [[], "d\\""]}, "e": false}',
    )
    texts = [mutated(mutated(sample, rng) if rng.random() < 0.3 else sample, rng) for _ in range(4000)]
    answers = in_kit(kit_of("uno"), [["t", "restore", text] for text in [*texts, "[" * DEEPEST * 100]])
    assert ["not JSON" not in answer["error"] for answer in answers] == [*map(is_json, texts), False]
    assert 400 < sum(map(is_json, texts)) < 3500


def changed(value, rng):
    """With one leaf or branch replaced."""
    if isinstance(value, list | dict) and value and rng.random() < 0.95:
        key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        copy[key] = changed(value[key], rng)
        return copy
    return rng.choice([-1, 0, 1, 5, 53, 127, -128, 999, 2**31 - 1, -(2**31), 2**60, 0.5, "joker", None, [], {}, True])


@pytest.mark.parametrize("name", ["uno", "idioten", "gris", "remi"])
def test_fuzzed_saves_and_rules_never_crash_the_core_or_touch_another_table(name):
    rng, text = random.Random(0), saved(name, 12)
    save, calls = json.loads(text), [["other", "restore", text], ["t", "restore", text]]
    for _ in range(150):
        part = rng.choice(["state", "state", "state", "events", "rules"])
        calls += [
            ["t", "restore", mutated(text, rng)],
            ["t", "deal", {"seed": 0, "rules": changed(save["rules"], rng)}],
        ]
        calls += [["t", "restore", resealed(save | {part: changed(save[part], rng)})]]
        calls += [["t", "view", 0], ["t", "events", 1], ["t", "botMove", "hard"], ["t", "botMove", "expert"]]
        calls += [["t", "play", move] for move in rng.sample(kortspill.env(name).action_names[:12], 6)]
    answers = in_kit(kit_of(name), [*calls, ["other", "save"]])
    errors = [answer["error"] for answer in answers if isinstance(answer, dict) and "error" in answer]
    assert [error for error in errors if "CRASH" in error] == []
    assert any("cannot go on" in error for error in errors)
    assert answers[-1] == text


def test_many_tables_are_independent_and_many_deals_take_no_more_memory():
    command = [node(), "--expose-gc", Path(__file__).with_name("many_tables.mjs"), f"{kit_of('uno').as_uri()}/"]
    seen = json.loads(subprocess.check_output(command))
    assert (seen["differing"], seen["distinct"], seen["isLongWhole"]) == (0, 1000, True)
    assert seen["after"]["core"] == seen["before"]["core"]
    # That is 50 bytes for each deal.
    assert seen["after"]["host"] < seen["before"]["host"] + 10_000_000
