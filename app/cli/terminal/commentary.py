"""What happened in a move, told from the person's views before and after it."""

from collections import Counter
from collections.abc import Iterator

from kortspill.cli.terminal.screen import letters
from kortspill.cli.terminal.wording import YOU, cards, does, name
from kortspill.common.errors import amount
from kortspill.envs.hosting.session import SeenMove
from kortspill.envs.views.view import View

# By a move's first word, where that alone is no verb to put after a name. {} stands for the move's other words.
PHRASES = {
    "colour": ("name", "{}"),
    "swap": ("swap", "hands with the seat {}"),
    "face-up": ("lay", "{} face up"),
    "blind": ("play", "a face-down card"),
    "chance": ("chance", "the top of the stock"),
    "lay-down": ("lay", "down"),
    "lay-off": ("lay", "off {}"),
    "set": ("open", "a set of {}"),
    "run": ("open", "a run from {}"),
    "onto": ("choose", "meld {}"),
    "close": ("close", "the meld"),
}


def tell(before: View, step: SeenMove) -> Iterator[str]:
    after = step.view
    if "turned" in after:
        yield from _battle(before, after)
        return
    new_deal = after["deals"] != before["deals"] and not after["over"]
    if step.seat is not None and step.move is not None:
        yield _move(step.seat, step.move, before)
    if not new_deal:
        yield from _on_the_table(before, after, step)
        if not ("face_up" in after and after["phase"] == "swap"):
            yield from _gains(before, after)
    yield from _scores(before, after)
    if new_deal:
        yield "The cards are dealt again."


def _move(seat: int, move: str, before: View) -> str:
    first, _, rest = move.partition(" ")
    verb, phrase = PHRASES.get(first, (first, "{}"))
    if first == "take":
        phrase = "the pile" if "to_beat" in before else before["top"]
    elif first == "buy":
        phrase = cards(before["pile"][: int(rest or 1)])
        if before["rules"]["consent"] and seat != before["turn"]:
            verb, phrase = "ask", f"to buy {phrase}"
    elif first == "play" and " " in rest and "to_beat" not in before:
        rest = rest.replace(" ", ", as ")
    return does(seat, verb, phrase.format(rest))


def _on_the_table(before: View, after: View, step: SeenMove) -> Iterator[str]:
    if "burnt" in after:
        turned = _in_sight(after) - _in_sight(before)
        if step.move in ("blind", "chance") and turned:
            yield f"It is {cards(turned)}."
        if len(after["burnt"]) > len(before["burnt"]):
            yield "The pile is burnt."
    if step.move == "lay-down":
        yield from (f"  {cards(meld['cards'])}" for meld in after["melds"][len(before["melds"]) :])
    for card in sorted(after.get("shown", {}).keys() - before.get("shown", {}).keys()):
        yield f"{card} has come round, and goes under the stock."
    for seat, place in enumerate(after.get("gone_out", ())):
        if place != before["gone_out"][seat]:
            yield does(seat, "go", "out")


def _in_sight(view: View) -> Counter[str]:
    """Idioten's cards that everyone has seen."""
    return Counter(
        card for part in (view["pile"], view["burnt"], *view["known_cards"], *view["face_up"]) for card in part
    )


def _gains(before: View, after: View) -> Iterator[str]:
    gained: Counter[str] = Counter(after["hand"]) - Counter(before["hand"])
    if gained:
        yield f"You get {cards(gained.elements(), by_rank='to_beat' in after)}."
    for seat, (had, has) in enumerate(zip(before["hand_sizes"], after["hand_sizes"], strict=True)):
        if seat != YOU and has > had + 1:
            yield f"{name(seat)} now has {has} cards."
        elif seat != YOU and has == 1 < had and "face_down" not in after:
            yield f"{name(seat)} has one card left."


def _scores(before: View, after: View) -> Iterator[str]:
    for seat in range(after["players"]):
        if "letters" in after and after["letters"][seat] != before["letters"][seat]:
            yield "The deal is over. " + does(seat, "get", f"a letter: {letters(after, seat)}")
        if "scores" in after and (points := after["scores"][seat] - before["scores"][seat]):
            yield does(seat, "get", amount(points, "point"))


def _battle(before: View, after: View) -> Iterator[str]:
    turned = ", ".join(f"{name(seat)}: {card}" for seat, card in enumerate(after["turned"]) if card)
    yield f"After {amount(after['wars'], 'war')}: {turned}." if after["wars"] else f"{turned}."
    for seat, (had, has) in enumerate(zip(before["hand_sizes"], after["hand_sizes"], strict=True)):
        if has > had:
            yield does(seat, "win", amount(has - had, "card"))


def verdict(view: View, has_loser: bool) -> str:
    places = view["places"]
    if not any(places):
        return "Nobody wins."
    singled_out = [seat for seat, place in enumerate(places) if place == (max(places) if has_loser else 0)]
    verb = "lose" if has_loser else "win"
    return does(singled_out[0], verb) if len(singled_out) == 1 else f"{' and '.join(map(name, singled_out))} {verb}."
