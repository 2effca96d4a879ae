"""Reading TOML as people save and type it."""

import re
import tomllib
from itertools import zip_longest
from pathlib import Path
from typing import Any

import tomlkit

from kortspill.common.errors import KortspillError, quote
from kortspill.common.settings import tidy_key, tidy_keys
from kortspill.common.spelling import read_float
from kortspill.common.text_files import decode, read_start

_VALUE = r"(?i)[=\[,]\s*({})\s*($|[,\]}}])"
# What a line that is not TOML often holds, and what to write instead.
HINTS = {
    r"[\u2018\u2019\u201c\u201d«»]": "Use straight quotes.",
    r"^```": "Remove the code fence.",
    r"\xa0": "Replace the no-break space with a plain one.",
    r'"[^"]*\\': "Write a path with / or in single quotes.",
    r"=\s*-?[1-9]\d{0,2}([.,]\d{3})+\b": "The number is ambiguous. Write ten thousand as 10_000, and a half as 0.5.",
    r"=\s*-?\d+[, ']\d": "Write a number as 0.5 or 1_000.",
    _VALUE.format("(?-i:(?!true))true|yes|y|on|ja|sann|sant"): "Write true, in lower case and without quotes.",
    _VALUE.format("(?-i:(?!false))false|no|n|off|nei|nej|usann"): "Write false, in lower case and without quotes.",
    r"=[\s\[]*(?!true|false)[^\W\d]": 'Put text in quotes, as in "text", and write a yes or no as true or false.',
    r"^[^=\[]*$": "Write each line as key = value.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = _text_of(path)
    try:
        return tidy_keys(tomllib.loads(text, parse_float=read_float))
    except (ValueError, RecursionError) as error:
        raise KortspillError(f"{path} is not valid TOML: {_explain(str(error).rstrip('.'), text)}") from None


def _text_of(path: Path) -> str:
    return decode(read_start(path), str(path))


def _explain(problem: str, text: str) -> str:
    lines = text.split("\n")
    problem = problem.replace("at end of document", f"at line {len(text.rstrip().split(chr(10)))}")
    if not (number := re.search(r"at line (\d+)", problem)):
        return f"{problem}."
    line = lines[int(number[1]) - 1].strip()[:200]
    hints = {"": "A key or table is given twice."} if problem.startswith("Cannot") else HINTS
    hint = next((hint for pattern, hint in hints.items() if re.search(pattern, line.partition("#")[0])), "")
    return f"{problem} in {quote(line)}. {hint}".rstrip()


def line_of(path: Path, dotted: str) -> int | None:
    """The line that sets a key, or else the nearest table around it. A number picks from an array."""
    try:
        document = tomlkit.parse(_text_of(path))
    except ValueError:
        return None
    item: Any = document
    owner: Any = None
    for part in dotted.split("."):
        keys = item if isinstance(item, dict) else range(len(item)) if isinstance(item, list) else ()
        if (found := next((key for key in keys if tidy_key(key) == part), None)) is None:
            break
        owner, key, item = item, found, item[found]
    if owner is None:
        return None
    # No parser gives positions, but this one keeps the layout: the key stood where the text changes without it.
    lines = document.as_string().split("\n")
    del owner[key]
    pairs = zip_longest(lines, document.as_string().split("\n"))
    return next((number for number, (line, left) in enumerate(pairs, 1) if line != left), None)


def parse_assignment(text: str) -> tuple[str, Any]:
    """Read `key=value`. The value is TOML, or else plain text."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise KortspillError(f"Write {quote(text)} as key=value, such as {key or 'key'}=true.")
    try:
        (parsed,) = tomllib.loads(f"value = {value}", parse_float=read_float).values()
    except (ValueError, RecursionError):
        return key, value
    return key, parsed
