"""The difference between two views, as changes that a person can read and any program can apply.

A change is an operation, a path and a value. A path is a field's name, then keys or indexes, joined by dots.
"""

import copy
from collections import Counter
from collections.abc import Iterator
from typing import Any

Change = tuple[str, str, Any]
OPERATIONS = ("set", "remove", "add")
# In a list that items are removed from, which takes time for each of them.
MOST_ITEMS = 4096


def differences(old: Any, new: Any, path: str, unordered: bool) -> Iterator[Change]:
    """`unordered` says that the order in the field's lists of names means nothing."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() <= new.keys():
        for key, value in new.items():
            yield from differences(old.get(key, ...), value, f"{path}.{key}", unordered)
    elif not (isinstance(old, list) and isinstance(new, list)):
        yield "set", path, new
    elif (unordered or len(old) != len(new)) and all(isinstance(item, str) for item in old + new):
        yield from _moved_names(old, new, path, unordered)
    elif len(old) <= len(new):
        for index, item in enumerate(old):
            yield from differences(item, new[index], f"{path}.{index}", unordered)
        if added := new[len(old) :]:
            yield "add", path, added
    else:
        yield "set", path, new


def _moved_names(old: list[str], new: list[str], path: str, unordered: bool) -> Iterator[Change]:
    removed, added = (list((Counter(one) - Counter(other)).elements()) for one, other in ((old, new), (new, old)))
    if len(removed) + len(added) > max(len(new), 1) or not (unordered or _without(old, removed) + added == new):
        yield "set", path, new
        return
    if removed:
        yield "remove", path, removed
    if added:
        yield "add", path, added


def _without(items: list[Any], removed: list[Any]) -> list[Any]:
    """Of two alike, the last goes."""
    if len(items) > MOST_ITEMS:
        raise ValueError("The list is too long.")
    rest = items[::-1]
    for item in removed:
        rest.remove(item)
    return rest[::-1]


def apply_change(facts: Any, operation: str, path: str, value: Any) -> None:
    *parents, last = path.split(".")
    for part in parents:
        facts = facts[_key(facts, part)]
    key, value = _key(facts, last), copy.deepcopy(value)
    if operation == "set":
        facts[key] = value
    elif operation == "add":
        facts[key].extend(value)
    else:
        facts[key] = _without(facts[key], value)


def _key(container: Any, part: str) -> int | str:
    return int(part) if isinstance(container, list) else part
