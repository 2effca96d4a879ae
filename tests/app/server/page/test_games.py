"""Whole games, played by clicking."""

import re

import pytest

from kortspill.envs.engine.registry import LISTINGS, find_game
from tests.support.browsers import LAPTOP, PHONE, PHONE_ON_ITS_SIDE, in_both_browsers
from tests.support.player import expert_move
from tests.support.secrecy import Witness

pytestmark = pytest.mark.slow

NAMES = ["You", "Fox", "Elk", "Owl"]
UNO_RULES = {"target": 40, "jump_in": True, "seven_zero": True, "stacking": True, "several_at_once": True}
VRI_ATTER_RULES = {"eliminate_at": 12, "stack_twos": True, "ace_all_draw": True, "skip_rank": "J"}
# The seed, players and house rules of a short game, and the kinds of event that the player must bring about in it.
GAMES = {
    "uno": (4, 3, UNO_RULES, {"play", "draw"}),
    "vri-atter": (2, 3, VRI_ATTER_RULES, {"play", "draw"}),
    "idioten": (8, 2, {"jokers": 2, "play_drawn": True, "stack_face_up": True}, {"face-up", "play"}),
    "glass": (33, 2, {"first_card": "any"}, {"play"}),
    "gris": (1, 3, {"goal": "four-of-a-kind", "hand_size": 4, "letters": 2}, {"pass"}),
    "krig": (277, 2, {}, {"flip", "stake"}),
    "liverpool": (8, 3, {"rounds": "1, 2", "cut_chance": 1}, {"buy", "meld", "lay-off"}),
    "remi": (5, 3, {"rounds": 3}, {"buy", "exchange", "lay-off"}),
    "kort-og-lang": (11, 3, {"rounds": 3}, {"buy", "consent", "refuse", "exchange"}),
}
CARD_WORDS = {"wild-draw4": "Wild +4", "wild": "Wild", "shuffle": "Shuffle Hands", "blank": "blank Wild", "draw2": "+2"}
KEEP_REPLIES = """() => {
  const send = window.fetch;
  window.replies = [];
  window.fetch = async (...request) => {
    const reply = await send(...request);
    if (/table(.moves|.reaction)?$/.test(reply.url)) window.replies.push(await reply.clone().json());
    return reply;
  };
}"""
CONTROLS = """() => [".status", ".actions > :first-child", ".hand", ".tools"].map((selector) => {
  const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
  return [x, y, width, height];
})"""


def eager():
    """An expert who also buys deep once, refuses once, and takes every joker that she can."""
    wishes = ["buy 3", "refuse"]

    def choose(view):
        for wish in set(wishes) & set(view["legal"]):
            wishes.remove(wish)
            return wish
        return next((move for move in view["legal"] if move.startswith("exchange")), None) or expert_move(view)

    return choose


def card_in_words(card):
    if card[-1] in "CDHS":
        return card[:-1] + "♣♦♥♠"["CDHS".index(card[-1])] + "\ufe0e"
    colour, _, face = card.partition("-")
    return CARD_WORDS.get(card) or f"{colour} {CARD_WORDS.get(face, face.title())}".strip()


def expected_log(game, steps):
    """The server's own sentence for each event, with the page's names for seats, cards and melds."""
    melds = {}
    for step in steps:
        told = [
            event for event, kind in zip(step["events"], step["kinds"], strict=True) if game.events.kinds[kind].says
        ]
        for event, line in zip(told, step["told"], strict=True):
            if event["kind"] == "pass" and "other" in event and "cards" not in event:
                continue
            if cards := event.get("cards"):
                line = line.replace(" ".join(cards), ", ".join(map(card_in_words, cards)), 1)
            if event["kind"] == "meld":
                owner = f"{NAMES[event['seat']]}'s" if event["seat"] else "your"
                melds[event["meld"]] = f"{owner} {event['cause']}"
            line = re.sub(r"meld (\d+)", lambda found: melds[int(found[1])], re.sub(r" as meld \d+", "", line))
            line = re.sub(r"Seat (\d)", lambda found: NAMES[int(found[1])], line).replace("exchange", "swap")
            yield line.replace('"Inkast"', "the jump-in") if game.name == "uno" else line


def check_status(status, game, view):
    """It offers a kind of move only if there is one, and denies one only if there is none."""
    kinds = {game.typed_moves[game.moves.index[move]].kind for move in view["legal"]}
    offers = {
        "play a card|add another|add to the stack|play it,": {"play"},
        "(^|or |[.,] )draw": {"draw"},
        "(^|or |[.,] )pass": {"pass"},
        "take the pile": {"take"},
        "chance the stock": {"chance"},
        "challenge": {"challenge"},
        "lay off": {"lay-off"},
        "swap for": {"exchange"},
        "you can go": {"lay-down"},
        "refuse": {"refuse"},
    }
    for words, needed in offers.items():
        assert not re.search(words, status.lower()) or needed <= kinds, status
    assert not (re.search("no card to play|cannot play", status) and "play" in kinds), status
    assert status
    assert not re.search("undefined|null|NaN|false", status)


@in_both_browsers
@pytest.mark.parametrize("name", [listing.name for listing in LISTINGS])
def test_a_game_is_played_to_its_end_and_told_as_it_happened(player, tab, client, browser, name, monkeypatch):
    game, (seed, players, rules, own_kinds) = find_game(name), GAMES[name]
    witness, places = Witness(game, monkeypatch), []
    # Each game is played on a phone with a finger, and with a mouse at one of the other sizes.
    tab.uses_finger = browser == "chromium"
    tab.resize(PHONE if tab.uses_finger else (LAPTOP, PHONE_ON_ITS_SIDE)[len(name) % 2])
    tab.run(KEEP_REPLIES)

    def look(waits_for):
        if waits_for != "move" or len(places) % 4 == 0:
            assert player.misfits == []
        if waits_for == "move":
            view = player.view
            check_status(player.status, game, view)
            assert sorted(player.hand) == sorted(view["hand"])
            places.append(tab.run(CONTROLS))

    player.deal(name, seed, players, rules, "expert-v1")
    player.play(eager(), look=look)

    assert (player.view["over"], player.view["capped"]) == (True, False)
    assert all(place == places[0] for place in places)
    steps = client.get("/v1/table/log", headers={"authorization": f"Bearer {player.session['token']}"}).json()["steps"]
    assert player.log == list(expected_log(game, steps))
    own_events = [event for step in steps for event in step["events"] if event.get("seat") == 0]
    assert own_kinds <= {event["kind"] for event in own_events}
    if name == "glass":
        assert any("the last to slap" in line for line in player.log)
    if name == "kort-og-lang":
        assert max(event["count"] for event in own_events if event["kind"] == "buy") >= 3
    for reply in tab.run("() => window.replies"):
        witness.check(reply)


def test_a_game_from_outside_is_played_with_buttons(player, tab, outside):
    tab.open(str(outside.base_url))
    player.deal("bidding")
    assert player.hand == ["copper", "<i>silver", "gold"]
    assert not tab.texts("main i")
    tab.press("Bid gold")
    tab.wait_for("[role=log]", 'You choose "bid gold"')
    tab.wait_for(".centre", "Best bid: gold")
    tab.wait_for(".seat", "Points: 0")
    tab.press("Rules")
    tab.wait_for("dialog[open]", "<img src=x> is only text")
    for label in ("Close", "Bid copper", "Bid <i>silver"):
        tab.press(label)
    tab.wait_for(".result")
