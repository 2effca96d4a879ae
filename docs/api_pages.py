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
from typing import Any

WIDTH = 120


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
        lines += [f"### `{name}`", *described_class(value, (members or {}).get(name))]
    if others := [name for name in values if name not in (*functions, *classes)]:
        lines += ["## Constants and types", _table(("Name", "Definition", "Meaning"), map(_constant, others))]
    return "\n\n".join(filter(None, lines)) + "\n"


def described_class(value: type, methods: Sequence[str] | None = None) -> Iterator[str]:
    yield _doc(value)
    if methods is None:
        methods = [name for name, member in vars(value).items() if name[0] != "_" and _doc(member)]
    owners = [owner for owner in reversed(value.__mro__) if _is_our_class(owner)]
    fields = [row for owner in (owners if dataclasses.is_dataclass(value) else [value]) for row in _fields(owner)]
    if fields and (dataclasses.is_dataclass(value) or not methods or hasattr(value, "model_fields")):
        yield _table(("Field", "Value" if issubclass(value, Enum) else "Type and default", "Meaning"), fields)
    rows = [(f"`{_call(name, member)}`", _doc(member)) for name in methods if (member := _member(value, name))]
    if "__init__" in vars(value) and not dataclasses.is_dataclass(value) and ".spec." in value.__module__:
        rows.insert(0, (f"`{_call(value.__name__, vars(value)['__init__'])}`", "Makes one."))
    if rows:
        yield _table(("Member", "Meaning"), rows)


def _is_our_class(value: Any) -> bool:
    return inspect.isclass(value) and value.__module__.startswith("kortspill")


def _member(owner: type, name: str) -> Any:
    member = inspect.getattr_static(owner, name)
    return getattr(member, "__func__", member)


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
    text = f"{node.name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}"
    return textwrap.fill(text, WIDTH, subsequent_indent="    ")


def _call(name: str, member: Any) -> str:
    if not inspect.isfunction(member):
        return name
    arguments = _node(member).args
    del arguments.args[0]
    for argument in (*arguments.args, *arguments.kwonlyargs):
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
            if name[0] != "_":
                yield f"`{name}`", "`" + re.sub(r"field\(default_factory=(.+)\)", r"\1()", declared) + "`", meaning


def _constant(name: str) -> tuple[str, str, str]:
    homes = (module for home, module in sys.modules.items() if re.match(r"kortspill\.envs\.(spec|rulekit|jit)\.", home))
    for source in map(inspect.getsource, homes):
        for node in ast.parse(source).body:
            if isinstance(node, ast.Assign) and name in re.findall(r"\w+", ast.unparse(node.targets[0])):
                is_alone = isinstance(node.targets[0], ast.Name)
                defined = ast.unparse(node.value if is_alone else node)
                return f"`{name}`", f"`{defined}`", _comment(source.splitlines(), node)
    raise LookupError(name)


def _table(heads: Sequence[str], rows: Any) -> str:
    cells = (
        [" ".join(cell.split()).replace("|", r"\|") for cell in row] for row in (heads, ["---"] * len(heads), *rows)
    )
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
