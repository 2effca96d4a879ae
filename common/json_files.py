"""Reading JSON from people and from programs that we cannot trust."""

import json
import math
from collections import Counter
from pathlib import Path
from typing import Any

from kortspill.common.errors import KortspillError, quote
from kortspill.common.text_files import MAX_BYTES, decode, read_start

MAX_DEPTH = 16
MAX_DIGITS = 30
CURLY_QUOTES = ("\N{LEFT DOUBLE QUOTATION MARK}", "\N{RIGHT DOUBLE QUOTATION MARK}")


def read_json(path: Path, limit: int = MAX_BYTES) -> Any:
    return parse_json(read_start(path, limit), str(path), limit)


def parse_json(data: bytes, source: str, limit: int = MAX_BYTES) -> Any:
    """Refuses more than `limit` bytes, deep nesting, repeated keys, and all that could not be written as JSON again."""
    text = decode(data, source, limit)
    if not text.strip():
        raise KortspillError(f"{source} is empty.")
    try:
        document = _DECODER.decode(text)
        _check_depth(document)
        if "\\u" in text:
            json.dumps(document, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise KortspillError(f"{source} is not valid JSON: {_explain(error)}.") from None
    except RecursionError:
        raise KortspillError(f"{source} is nested deeper than the limit of {MAX_DEPTH} levels.") from None
    except UnicodeEncodeError:
        raise KortspillError(f"{source} is not valid JSON: a \\u escape in it is half a character.") from None
    except KortspillError as error:
        raise KortspillError(f"{source} {error}") from None
    return document


def _explain(error: json.JSONDecodeError) -> str:
    problem = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if after.startswith(("'", *CURLY_QUOTES)):
        return f'{problem}. Use straight double quotes (")'
    if after.startswith(("//", "/*", "#", "```")):
        return f"{problem}. Remove the comment or code fence"
    if before.endswith(",") and after.startswith(("]", "}")):
        return f"{problem}. Remove the comma before it"
    return problem if after else f"{problem}. It seems to be cut off"


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(MAX_DEPTH):
        nested = [one.values() if type(one) is dict else one for one in level if type(one) in (dict, list)]
        level = [value for values in nested for value in values]
    if any(type(one) in (dict, list) for one in level):
        raise RecursionError


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    result = dict(pairs)
    if len(result) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise KortspillError(f"gives {quote(key)} twice.")
    return result


def _whole(text: str) -> int:
    if len(text) > MAX_DIGITS:
        raise KortspillError(f"has a number of more than {MAX_DIGITS} digits.")
    return int(text)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise KortspillError(f"has {quote(text)}, which is no finite number.")
    # Some languages write each number with a point.
    return int(number) if number.is_integer() and abs(number) < 10**MAX_DIGITS else number


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_whole, parse_float=_finite, parse_constant=_finite)
