"""What a game adds to the module of an exported bot."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, kw_only=True)
class JavaScript:
    """A game's `JAVASCRIPT`, with which an exported bot works out the view's `derived` fields."""

    # ES modules that import only each other, each after those that it imports. They are joined in one scope.
    # One exports `createGame(defaultRules)`, which returns an object with `complete(view)`: the view with those fields.
    sources: Sequence[Path]
    # That object's other functions of a view. The bot's module exports them.
    exports: Sequence[str] = ()
    # TypeScript that declares those. It can use the types `View`, `Move` and `Card`.
    declarations: str = ""
    # A paragraph of Markdown for the export's README.
    readme: str = ""
