"""The table as the person sees it. Each fact is shown in the games whose views have its field."""

from collections.abc import Iterator

from kortspill.cli.terminal.wording import YOU, cards, name
from kortspill.common.errors import amount
from kortspill.envs.games.rummy.refusals import contract_in_words
from kortspill.envs.views.view import View

Row = tuple[str, str]

PIG = "GRIS"


def seat_rows(view: View) -> Iterator[Row]:
    for seat in range(view["players"]):
        yield name(seat), ", ".join(_about(view, seat))


def _about(view: View, seat: int) -> Iterator[str]:
    def own(field: str) -> object:
        return view[field][seat] if field in view else None

    yield "out" if own("gone_out") or own("out_in") else amount(view["hand_sizes"][seat], "card")
    if own("face_up"):
        yield f"face up {cards(view['face_up'][seat], by_rank=True)}"
    if own("face_down"):
        yield f"{own('face_down')} face down"
    if view["game"] == "uno" and seat != YOU and own("known_cards"):
        yield f"seen {cards(view['known_cards'][seat])}"
    if own("letters"):
        yield f"letters {letters(view, seat)}"
    if own("down"):
        yield "down"
    if own("buys"):
        yield amount(view["buys"][seat], "buy")
    if any(view.get("scores", ())):
        yield amount(view["scores"][seat], "point")
    if view["rules"].get("teams") and seat == (YOU + 2) % view["players"]:
        yield "your partner"


def letters(view: View, seat: int) -> str:
    count: int = view["letters"][seat]
    return PIG[:count] if view["rules"]["letters"] <= len(PIG) else f"{count} of {view['rules']['letters']}"


def table_rows(view: View) -> Iterator[Row]:
    if "round_number" in view:
        yield from _rummy_rows(view)
    elif "to_beat" in view:
        to_beat = f", and {view['to_beat']} is the rank to follow" * (view["to_beat"] is not None)
        yield "Pile", f"{amount(len(view['pile']), 'card')}, {view['top']} on top{to_beat}" if view["top"] else "empty"
    elif "top" in view:
        yield "Top", _top(view)
    if "stock_size" in view:
        yield "Stock", amount(view["stock_size"], "card")
    if view.get("direction") == -1 and view["players"] > 2:
        yield "Order", f"reversed: {name((YOU - 1) % view['players'])} is after you"
    if view.get("pending"):
        yield "To draw", amount(view["pending"], "card")
    if view.get("silent"):
        yield "Silence", "nobody may speak"
    if view["hand"]:
        yield (
            "Your hand",
            cards(view["hand"], by_rank="to_beat" in view or view["rules"].get("goal") == "four-of-a-kind"),
        )


def _top(view: View) -> str:
    named = view.get("colour") or view.get("suit")
    is_its_own = named is None or view["top"].startswith(named) or view["top"].endswith(named[0].upper())
    return str(view["top"]) if is_its_own else f"{view['top']}, as {named}"


def _rummy_rows(view: View) -> Iterator[Row]:
    contract = contract_in_words(view["sets"], view["runs"], view["run_length"])
    yield f"Round {view['round_number']}", contract + ", with the whole hand at once" * bool(view["at_once"])
    for number, meld in enumerate(view["melds"]):
        yield f"Meld {number}", f"{cards(meld['cards'])}  ({name(meld['seat'])})"
    within_reach = view["pile"][: view["rules"]["max_buy"]]
    yield "Discards", cards(within_reach) + " (top first)" * (len(within_reach) > 1)
    if view["owed"]:
        yield "To lay again", amount(view["owed"], "joker")


def question(view: View) -> str:
    """What the person must decide."""
    legal, phase = view["legal"], view.get("phase")
    if phase == "consent":
        buyer = max(range(view["players"]), key=view["request"].__getitem__)
        return (
            f"{name(buyer)} asks to buy {cards(view['pile'][: view['request'][buyer]])}. Refuse, and you buy instead."
        )
    if "decline" in legal:
        return "Buy, out of turn?" if phase == "buy" else f"Jump in on {view['top']}?"
    if "challenge" in legal:
        return f"The Draw Four was played on {view['colour_before']}. Accept it, or challenge?"
    if phase == "swap":
        return "Choose a card to lay face up." if "face_up" in view else "Swap hands with whom? +1 is the next in turn."
    if "chosen" in view and "sign" not in legal:
        return "Choose a card to pass to the left."
    return {"more": "One more of the same?", "colour": "Name the colour."}.get(str(phase), "Your move.")
