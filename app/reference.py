"""A game's reference as Markdown, made from its code. `kortspill rules` and the docs both show it."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence

from kortspill.common.settings import Settings, allowed_values
from kortspill.envs.engine.registry import find_listing
from kortspill.envs.spec.features import Form
from kortspill.envs.spec.game import Game
from kortspill.envs.spec.options import Options
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.spec.table import Knowledge


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join("| " + " | ".join(map(str, row)) + " |" for row in (header, ["---"] * len(header), *rows))


def setting_rows(settings: type[Settings], last: Iterable[str] = ()) -> Iterator[tuple[str, str, str, str]]:
    """Each setting's name, default, allowed values and meaning."""
    for name, schema in sorted(settings.schemas().items(), key=lambda item: item[0] in last):
        default = "" if schema.get("default") is None else json.dumps(schema["default"])
        yield name, default, allowed_values(schema), " ".join(schema["description"].split())


def settings_table(settings: type[Settings], last: Iterable[str] = ()) -> str:
    rows = ((f"`{name}`", default and f"`{default}`", *rest) for name, default, *rest in setting_rows(settings, last))
    return markdown_table(("Name", "Default", "Values", "Meaning"), rows)


def view_table(record: type[Knowledge], without: Iterable[str] = ()) -> str:
    rows = []
    for name, field in shown_fields(record).items():
        shown = field.shown
        if name not in without:
            default = "required" if field.required else f"`{json.dumps(shown.default, default=str)}`"
            derived = shown.default is None and shown.kind.label != "name"
            left_out = "forgotten" if shown.memory else "see meaning" if derived else default
            names = f" Names: {', '.join(f'`{one}`' for one in field.vocabulary.names)}." * (shown.of == "phases")
            rows.append((f"`{name}`", shown.kind.label + ", by seat" * shown.by_seat, left_out, shown.doc + names))
    return markdown_table(("Field", "Kind", "If left out", "Meaning"), rows)


def _observation_table(game: Game) -> str:
    layout = game.layout
    rows = []
    for block in layout.blocks:
        span, form = layout.spans[block.name], block.form.name.lower().replace("_", "-")
        form += f", least {block.least}" * (block.form == Form.BY_SUIT)
        seats = ", ".join(map(str, block.seats)) if layout.field(block).shown.by_seat else ""
        rows.append(
            (f"`{block.name}`", f"{span.start}:{span.stop}", f"`{block.field}`", form, layout.cap(block), seats)
        )
    return markdown_table(("Block", "Slice", "Field", "Form", "Cap", "Seats"), rows)


def sections(game: Game) -> dict[str, str]:
    """In the order of a game's page."""
    parts = re.split(r"^## (.+)\n", game.guide, flags=re.MULTILINE)
    guide = {title: text.strip() for title, text in zip(parts[1::2], parts[2::2], strict=True)}
    return {
        "Rules": guide["Rules"],
        "Rulings": guide["Rulings"],
        "Options": settings_table(game.options, last=Options.model_fields),
        "Moves": f"There are {len(game.moves)} moves. `action_names` lists them in order.\n\n{guide['Moves']}",
        "Observation": f"{game.layout.size} features from 0 to 1.\n\n{_observation_table(game)}",
        "View": "Beside [the fields of every view](../views.md):\n\n"
        + view_table(game.knowledge, shown_fields(Knowledge)),
        "Payoff": guide["Payoff"],
    }


def page(game: Game, titles: Iterable[str] | None = None) -> str:
    aliases = find_listing(game.name).aliases
    lead = f"`{game.name}`, for {game.players[0]} to {game.players[-1]} players ({game.default_players} by default)."
    lead += f" Also known as {', '.join(aliases)}." if aliases else ""
    texts = sections(game)
    return (
        "\n\n".join([f"# {game.title}", lead, *(f"## {title}\n\n{texts[title]}" for title in titles or texts)]) + "\n"
    )
