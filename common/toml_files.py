"""Reading TOML as people save and type it."""

import re
import tomllib
from collections import Counter
from pathlib import Path
from typing import Any

from kortspill.common.errors import KortspillError, quote
from kortspill.common.settings import tidy_key, tidy_keys
from kortspill.common.text_files import decode, read_start

HEADER = re.compile(r"\s*(\[\[?)([^\[\]=]+)\]")
KEY = re.compile(r"([^#=]+)=")
# What a line that is not TOML often holds, and what to write instead.
HINTS = {
    r"[\u2018\u2019\u201c\u201d«»]": "Use straight quotes.",
    r"\xa0": "Replace the no-break space with a plain one.",
    r'"[^"]*\\': "Write a path with / or in single quotes.",
    r"=\s*-?\d+,\d": "Write a number as 0.5 or 1_000.",
    r"=\s*(True|TRUE|False|FALSE)\b": "Write true and false in lower case.",
    r"=\s*(?!true|false)[^\W\d]": "Put text in quotes.",
}


def read_toml(path: Path) -> dict[str, Any]:
    text = _text_of(path)
    try:
        return tidy_keys(tomllib.loads(text))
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
    hint = next((hint for pattern, hint in HINTS.items() if re.search(pattern, line.partition("#")[0])), "")
    return f"{problem} in {quote(line)}. {hint}".rstrip()


def line_of(path: Path, dotted: str) -> int | None:
    """The line that sets a key, or else the nearest table around it. A number picks from an array of tables."""
    lines: dict[str, int] = {}
    table, seen = "", Counter[str]()
    for number, line in enumerate(_text_of(path).split("\n"), 1):
        if header := HEADER.match(line):
            name = _dotted(header[2])
            lines.setdefault(name, number)
            table = f"{name}{seen[name]}." if header[1] == "[[" else name
            seen[name] += 1
            lines.setdefault(table, number)
        elif key := KEY.match(line):
            lines.setdefault(table + _dotted(key[1]), number)
    around = [name for name in lines if f"{dotted}.".startswith(name)]
    within = [name for name in lines if name.startswith(f"{dotted}.")]
    return lines[max(around, key=len)] if around else lines[within[0]] if within else None


def _dotted(key: str) -> str:
    """With a dot after each part."""
    return "".join(tidy_key(part).strip("\"'") + "." for part in key.split("."))


def parse_assignment(text: str) -> tuple[str, Any]:
    """Read `key=value`. The value is TOML, or else plain text."""
    key, equals, value = (part.strip() for part in text.partition("="))
    if not (key and equals):
        raise KortspillError(f"Write {quote(text)} as key=value, such as {key or 'key'}=true.")
    try:
        return key, tomllib.loads(f"value = {value}")["value"]
    except (ValueError, RecursionError):
        return key, value
