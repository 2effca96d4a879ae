"""A game's page in the docs: its guide, with tables made from its code."""

import json
import re
from collections.abc import Iterable, Sequence

from kortspill.common.settings import Settings
from kortspill.envs.spec import EventKind, Form, Game, Knowledge, Move, Name, Options, Shown
from kortspill.envs.spec.features import Layout
from kortspill.envs.spec.records import shown_fields
from kortspill.reference import guide, page, setting_rows

MOVE_PARTS = ("card", "rank", "count", "colour", "suit", "steps", "meld", "end")


def game_page(game: Game) -> str:
    return page(game, ()) + "".join(f"\n## {title}\n\n{text}\n" for title, text in sections(game).items())


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))


def settings_table(settings: type[Settings], last: Iterable[str] = ()) -> str:
    rows = ((f"`{name}`", default and f"`{default}`", *rest) for name, default, *rest in setting_rows(settings, last))
    return markdown_table(("Name", "Default", "Values", "Meaning"), rows)


def _if_left_out(shown: Shown) -> str:
    if shown.memory or shown.derived:
        return "forgotten" if shown.memory else "worked out"
    if shown.default is ...:
        return "required"
    if shown.default is None and not isinstance(shown.kind, Name):
        return "see meaning"
    return f"`{json.dumps(shown.default)}`"


def view_table(record: type[Knowledge], without: Iterable[str] = ()) -> str:
    rows = []
    for name, field in shown_fields(record).items():
        shown = field.shown
        if name not in without:
            names = f" Names: {_code(field.vocabulary.names)}." * (shown.of == "phases")
            kind = shown.kind.label + ", by seat" * shown.by_seat
            rows.append((f"`{name}`", kind, _if_left_out(shown), shown.doc + names))
    return markdown_table(("Field", "Kind", "If left out", "Meaning"), rows)


def _observations(game: Game) -> str:
    return "\n\n".join(
        f"With `env_version={version}` there are {layout.size} features from 0 to 1, and the first {moves} moves.\n\n"
        + _observation_table(layout)
        for version, layout, moves in reversed(game.spaces)
    )


def _observation_table(layout: Layout) -> str:
    rows = []
    for block in layout.blocks:
        span, form = layout.spans[block.name], block.form.name.lower().replace("_", "-")
        form += f", least {block.least}" * (block.form == Form.BY_SUIT)
        form += f", {block.packs} packs" * (block.packs > 1)
        if block.names:
            first, *_, last = 2 * layout.field(block).vocabulary.names
            form += f", {_code([first])}" + f" to {_code([last])}" * (first != last)
        seats = ", ".join(map(str, block.seats)) if layout.field(block).shown.by_seat else ""
        columns = f"{span.start}:{span.stop}"
        rows.append((f"`{block.name}`", columns, f"`{block.field}`", form, layout.cap(block), seats))
    return markdown_table(("Block", "Slice", "Field", "Form", "Cap", "Seats"), rows)


def _code(names: Iterable[object]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _moves_table(game: Game) -> str:
    kinds: dict[str, list[Move]] = {}
    for move in game.typed_moves:
        kinds.setdefault(move.kind, []).append(move)
    rows = []
    for kind, moves in kinds.items():
        parts = (part for part in MOVE_PARTS if any(getattr(move, part) is not None for move in moves))
        rows.append((f"`{kind}`", len(moves), _code(parts), f"`{moves[-1].name}`"))
    return markdown_table(("Kind", "Moves", "Attributes", "Example"), rows)


def _event_row(kind: EventKind) -> tuple[str, ...]:
    # Without the marks that make a sentence agree with "you" and with the count.
    says = re.sub(r"\((\w+)(?:\|\w+)?\)|\[(\w+)\]", r"\1\2", kind.says)
    places = [f"{word} {place}" for word, place in (("from", kind.source), ("to", kind.target)) if place]
    detail = f"`{kind.detail}`: {_code(kind.values) or 'a number'}" if kind.detail else ""
    return f"`{kind.name}`", re.sub(r"{(\w+)}", r"`\1`", says), " ".join(places), "yes" * kind.private, detail


def _events(game: Game) -> str:
    header = ("Kind", "Told as", "`count` goes", "Private", "Further key")
    causes = dict.fromkeys(f"`{cause.name}`" + f" ({cause.says})" * bool(cause.says) for cause in game.events.causes)
    return (
        "An event has its `kind`, and what applies of `seat`, `other` (a second seat), `count`, `cards` and `cause`. "
        "Every seat learns of every event. Only `seat` and `other` see the `cards` of a private one.\n\n"
        + markdown_table(header, sorted(set(map(_event_row, game.events.kinds))))
        + f"\n\nA `cause` is one of: {', '.join(causes)}." * bool(causes)
    )


def sections(game: Game) -> dict[str, str]:
    """In the order of a game's page."""
    written = guide(game)
    return {
        "Rules": written["Rules"],
        "Rulings": written["Rulings"],
        "Options": settings_table(game.options, last=Options.model_fields),
        "Moves": f"There are {len(game.moves)} moves. `action_names` lists them in order.\n\n{written['Moves']}\n\n"
        f"`moves` gives each one's `name`, `kind` and attributes.\n\n{_moves_table(game)}",
        "Events": f"{_events(game)}\n\n{written.get('Events', '')}".strip(),
        "Observation": _observations(game),
        "View": "Beside [the fields of every view](../views.md):\n\n"
        + view_table(game.knowledge, shown_fields(Knowledge)),
        "Payoff": written["Payoff"],
    }
