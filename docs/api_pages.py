"""The reference of a module's public names, from their signatures, docstrings and comments."""

import ast
import dataclasses
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from enum import Enum
from types import ModuleType
from typing import Any, Protocol

WIDTH = 100
# Fields whose names say enough in the source, and mean the same in every result.
COMMON_FIELDS = {
    "anchor": "The bot that is rated 0.",
    "bot": "The bot's name.",
    "capped": "The share of games in which a cap was reached.",
    "decisions": "The number of decisions that the run trained on.",
    "decisions_per_second": "The speed of play, over all seats.",
    "folder": "The folder that was written.",
    "game": "The game's name.",
    "games": "The number of games that were played.",
    "loss_rate": "How often the seat came last.",
    "mean_turns": "The mean length of a game.",
    "median_turns": "The median length of a game.",
    "move": "The move's name.",
    "opponent": "The other bot's name.",
    "payoff": "The mean payoff, from -1 to 1.",
    "penalty_points": "The mean for a game, or None in a game without penalty points.",
    "players": "The number of players.",
    "rules": "The value of each house rule.",
    "seat": "The seat that moved.",
    "seconds": "How long the run trained.",
    "seed": "The seed that gives these games again.",
    "win_rate": "How often the seat came first.",
}
# Likewise for the classes that a game is written with.
AUTHORING_FIELDS = {
    "Block.cap": "The largest number that the features tell apart.",
    "Block.form": "How the field's cells become features.",
    "EventKind.name": "The event's `kind` in JSON.",
    "EventKind.target": "See `source`.",
    "EventKind.values": "See `detail`.",
    "Families.players": "The weight of each player count.",
    "Families.rules": "For each house rule, the weight of each value, or `function(random, drawn_so_far)`.",
    "OlderSpaces.blocks": "Its observation.",
    "Game.default_players": "The number of players where none is given.",
    "Game.events": "The kinds of event that the rules emit.",
    "Game.hints": "Hints to the conformance tests.",
    "Game.knowledge": "The record of what one seat knows.",
    "Game.name": "What users type, such as `my-game`.",
    "Game.players": "The numbers of players that can play.",
    "Game.retired_blocks": "The blocks that only older bots read.",
    "Game.state": "The record of the whole game.",
    "Game.title": "The name as it is shown.",
    "Game.wording": "How a view is put in words.",
    "Layer.index": "For `select`.",
    "Layer.inputs": "The names of the values that it reads.",
    "Layer.kind": "See the list above.",
    "Layer.name": "The name of its result.",
    "Layer.width": "For `linear`.",
    "Move.card": "The card that the move is about.",
    "Move.count": "The number of cards.",
    "Move.kind": "What sort of move it is, such as `play`.",
    "Move.meld": "The number of a meld on the table.",
    "Move.name": "What bots and people send, such as `play 7H`.",
    "Move.rank": "The rank, where the suit does not matter.",
    "Move.suit": "The suit that the move is about.",
    "Name.nullable": "Whether the view may hold null.",
    "NameByName.values": "The names that a value can be.",
    "Names.longest": "The most names in the list.",
    "Number.high": "The largest value.",
    "Number.low": "The smallest value.",
    "Numbers.each": "The range of each number.",
    "Numbers.longest": "The most numbers in the list.",
    "Seat.high": "The largest value.",
    "Shown.by_seat": "Whether it has one value for each seat.",
    "Shown.doc": "Its meaning, for the docs and the schema.",
    "Shown.kind": "How its cells are written as JSON.",
    "State.reaction": "See `slip`.",
    "State.reported": "See `slip`.",
    "State.rng": "The generator that the rules draw from.",
    "State.unnoticed": "See `slip`.",
    "Stored.dtype": "The type of a cell.",
    "Stored.shape": "The array's dimensions.",
    "Table.players": "The number of players.",
    "Table.rules": "The house rules.",
    "Table.vocabularies": "The lists of names that fields refer to.",
}
# What the engine reads of a kind of field, and what pydantic reads of a model. A game sets none of them.
HIDDEN_FIELDS = ("label", "empty", "cell_per_name", "cell", "model_config")


def reference(module: ModuleType, members: dict[str, Sequence[str]] | None = None) -> str:
    """`members` has the public methods of the classes that also have others."""
    values = {name: getattr(module, name) for name in sorted(module.__all__, key=str.casefold)}
    functions = {name: value for name, value in values.items() if inspect.isfunction(value)}
    classes = {name: value for name, value in values.items() if _is_our_class(value)}
    lines = ["## Functions"]
    for name, function in functions.items():
        lines += [f"### `{name}`", f"```py\n{_signature(function)}\n```", _doc(function)]
    lines.append("## Classes")
    for name, value in classes.items():
        lines.append(section(f"`{name}`", value, (members or {}).get(name)))
    if others := [_constant(name, value) for name, value in values.items() if name not in (*functions, *classes)]:
        lines += ["## Constants and types", _table(("Name", "Definition", "Meaning"), others)]
    return "\n\n".join(filter(None, lines)) + "\n"


def section(title: str, value: type, methods: Sequence[str] | None = None) -> str:
    """A class. Without `methods`, it lists those that have a docstring."""
    parts = [f"### {title}", _doc(value)]
    if methods is None:
        methods = [name for name in vars(value) if name[0] != "_" and _doc(_member(value, name))]
    is_dataclass, is_enum = dataclasses.is_dataclass(value), issubclass(value, Enum)
    owners = [owner for owner in reversed(value.__mro__) if _is_our_class(owner)] if is_dataclass else [value]
    fields = {row[0]: row for owner in owners for row in _fields(owner)}
    if fields and (is_dataclass or not methods or hasattr(value, "model_fields")):
        parts.append(_table(("Field", "Value" if is_enum else "Type and default", "Meaning"), fields.values()))
    rows = [(f"`{_call(name, _member(value, name))}`", _doc(_member(value, name))) for name in methods]
    if "__init__" in vars(value) and not (is_dataclass or Protocol in value.__bases__) and ".spec." in value.__module__:
        rows.insert(0, (f"`{_call(value.__name__, value.__init__)}`", "The constructor."))
    if rows:
        parts.append(_table(("Member", "Meaning"), rows))
    return "\n\n".join(filter(None, parts))


def _is_our_class(value: Any) -> bool:
    return inspect.isclass(value) and value.__module__.startswith("kortspill")


def _member(owner: type, name: str) -> Any:
    member = inspect.getattr_static(owner, name)
    return None if inspect.isclass(member) else getattr(member, "__func__", member)


def _doc(value: Any) -> str:
    doc = vars(value).get("__doc__") if inspect.isclass(value) else None
    if inspect.isfunction(value) or isinstance(value, property | classmethod):
        doc = value.__doc__
    is_made_up = dataclasses.is_dataclass(value) and (doc or "").startswith(f"{value.__name__}(")
    return "" if is_made_up else inspect.cleandoc(doc or "")


def _node(value: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(value))).body[0]


def _signature(function: Any) -> str:
    node = _node(function)
    parameters, result = _parameters(node.args), ast.unparse(node.returns).strip("'").removeprefix("simulation.")
    line = f"{node.name}({', '.join(parameters)}) -> {result}"
    if len(line) <= WIDTH:
        return line
    return "\n".join([f"{node.name}(", *(f"    {parameter}," for parameter in parameters), f") -> {result}"])


def _parameters(arguments: ast.arguments) -> list[str]:
    def written(argument: ast.arg, default: ast.expr | None) -> str:
        equals = " = " if argument.annotation else "="
        return ast.unparse(argument) + (equals + ast.unparse(default) if default else "")

    required = [None] * (len(arguments.args) - len(arguments.defaults))
    parameters = list(map(written, arguments.args, [*required, *arguments.defaults]))
    if arguments.vararg or arguments.kwonlyargs:
        parameters.append("*" + (ast.unparse(arguments.vararg) if arguments.vararg else ""))
    parameters += map(written, arguments.kwonlyargs, arguments.kw_defaults)
    return parameters + ([f"**{ast.unparse(arguments.kwarg)}"] if arguments.kwarg else [])


def _call(name: str, member: Any) -> str:
    if not inspect.isfunction(member):
        return name
    arguments = _node(member).args
    del arguments.args[0]
    for argument in filter(None, (*arguments.args, arguments.vararg, *arguments.kwonlyargs, arguments.kwarg)):
        argument.annotation = None
    return f"{name}({ast.unparse(arguments)})"


def _comment(lines: list[str], node: ast.stmt) -> str:
    """The comment above an assignment, or after it on its line."""
    first = node.lineno - 1
    while first and lines[first - 1].lstrip().startswith("#"):
        first -= 1
    above = [line.strip(" #") for line in lines[first : node.lineno - 1]]
    return " ".join([*above, *re.findall(r"  # (.*)", lines[node.lineno - 1])])


def _fields(owner: type) -> Iterator[tuple[str, str, str]]:
    source = textwrap.dedent(inspect.getsource(owner))
    body = ast.parse(source).body[0].body
    for node, following in zip(body, [*body[1:], None], strict=True):
        if isinstance(node, ast.AnnAssign | ast.Assign):
            name, _, declared = re.sub(r"^(\w+)(:| =) ", r"\1 ", ast.unparse(node)).partition(" ")
            meaning = _comment(source.splitlines(), node)
            if isinstance(following, ast.Expr):
                meaning = following.value.value
            elif shown := re.fullmatch(r"Annotated\[(\w+), (Shown\(.*?, (['\"])(.*?)\3)?.*", declared):
                declared, meaning = shown[1], shown[4] or meaning
            if name[0] != "_" and name not in HIDDEN_FIELDS:
                yield f"`{name}`", f"`{_declaration(declared)}`", _sentence(meaning) or _usual_meaning(owner, name)


def _declaration(declared: str) -> str:
    declared = re.sub(r"field\(default_factory=(\w+).*\)", r"\1()", declared)
    return declared.removesuffix(" = field(compare=False)").replace("list()", "[]").replace("dict()", "{}")


def _sentence(comment: str) -> str:
    """A comment as a sentence, and one that opens with a call, such as "deal(s):", with that call as code."""
    if re.match(r"\w+\(", comment):
        return re.sub(r"^\w+\(.*?\)", r"`\g<0>`", comment)
    return comment and comment[0].upper() + comment[1:].removesuffix(".") + "."


def _usual_meaning(owner: type, name: str) -> str:
    if interval := re.fullmatch(r"(\w+)_ci(s?)", name):
        return f"The 95% interval of {'each of ' * bool(interval[2])}`{interval[1]}{interval[2]}`."
    if ".envs." in owner.__module__:
        return AUTHORING_FIELDS.get(f"{owner.__name__}.{name}", "")
    return COMMON_FIELDS.get(name, "")


def _constant(name: str, value: Any) -> tuple[str, str, str]:
    homes = (module for home, module in sys.modules.items() if re.match(r"kortspill\.envs\.(spec|rulekit|jit)\.", home))
    for source in map(inspect.getsource, homes):
        for node in ast.parse(source).body:
            if isinstance(node, ast.Assign) and name in re.findall(r"\w+", ast.unparse(node.targets[0])):
                if isinstance(node.targets[0], ast.Tuple):
                    place = [target.id for target in node.targets[0].elts].index(name)
                    return f"`{name}`", f"`{ast.unparse(node.value.elts[place])}`", f"{value}."
                return f"`{name}`", f"`{ast.unparse(node.value)}`", _sentence(_comment(source.splitlines(), node))
    raise LookupError(name)


def _table(heads: Sequence[str], rows: Any) -> str:
    cells = (
        [" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in (heads, ["---"] * len(heads), *rows)
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
