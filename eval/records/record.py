"""A saved game: its file, and each seat's view at each step."""

import copy
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, Self

import pydantic

from kortspill.common.errors import KortspillError, quote, whole_number
from kortspill.common.files import check_size, write_atomically
from kortspill.common.text_files import user_path
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.view import View, read_view
from kortspill.eval.records.changes import OPERATIONS, apply_change

FORMAT, VERSION = "kortspill-record", 1
MAX_RECORD_BYTES = 16 * 2**20
MAX_STEPS = 50_000
# The one fact that is in no view: the seat that moves, when it is another's turn.
OUT_OF_TURN = "out_of_turn"


class _Part(pydantic.BaseModel, strict=True, extra="forbid", defer_build=True):
    pass


class _Step(_Part):
    seat: pydantic.NonNegativeInt | None = None
    move: str | None = None
    set: dict[str, Any] = {}
    remove: dict[str, list[Any]] = {}
    add: dict[str, list[Any]] = {}


class _Document(_Part):
    format: str
    version: pydantic.PositiveInt
    game: str
    game_version: pydantic.PositiveInt
    players: int
    rules: dict[str, Any]
    names: list[str]
    seed: int | None = None
    steps: list[_Step] = pydantic.Field(min_length=1, max_length=MAX_STEPS)


@dataclass(frozen=True)
class RecordedMove:
    """A seat and its move. The first step, the deal, has neither."""

    seat: int | None
    move: str | None


class GameRecord:
    """A saved game, as `kortspill.replay` returns it."""

    def __init__(self, document: dict[str, Any]) -> None:
        """For a document that is known to be sound. `parse` and `load` check one."""
        self.document = document
        self._variant = Variant.of(document["game"], document["players"], document["rules"])
        self.game, self.players, self.rules = self._variant.game.name, self._variant.players, self._variant.rules
        self.names: list[str] = document["names"]
        self.steps = [RecordedMove(step.get("seat"), step.get("move")) for step in document["steps"]]
        # Today's rules are no judge of a game that was played under earlier ones.
        self._rules_have_changed = document["game_version"] != self._variant.game.version

    @classmethod
    def load(cls, path: Path) -> Self:
        data = check_size(path, MAX_RECORD_BYTES).read_bytes()
        try:
            document = json.loads(data)
        except (ValueError, RecursionError) as error:
            raise KortspillError(f"{path} is no game record, as it is not valid JSON: {error}.") from None
        return cls.parse(document)

    @classmethod
    def parse(cls, document: Any) -> Self:
        if not isinstance(document, dict) or document.get("format") != FORMAT:
            raise KortspillError(f"This is no game record: its 'format' is not {FORMAT!r}.")
        _refuse_newer("the format", document.get("version"), VERSION)
        try:
            _Document.model_validate(document)
        except pydantic.ValidationError as error:
            problem = error.errors()[0]
            place = ".".join(map(str, problem["loc"]))
            raise KortspillError(f"The record is damaged at {quote(place)}: {problem['msg']}.") from None
        record = cls(document)
        _refuse_newer(record.game, document["game_version"], record._variant.game.version)
        record._check()
        return record

    def text(self) -> str:
        """The file's JSON, with a line for each step."""
        header = {key: value for key, value in self.document.items() if key != "steps"}
        steps = ",\n".join(json.dumps(step, separators=(",", ":")) for step in self.document["steps"])
        return f'{json.dumps(header)[:-1]}, "steps": [\n{steps}\n]}}\n'

    def save(self, path: str | os.PathLike[str]) -> None:
        write_atomically(user_path(path), self.text().encode())

    def view(self, step: int, seat: int) -> View:
        """What the seat knew after this step. RecordedMove 0 is the deal, and -1 the last."""
        step = whole_number("The step", step, -len(self.steps), len(self.steps) - 1) % len(self.steps)
        return self._view(next(islice(self._facts(seat), step, None)), seat, step)

    def views(self, seat: int) -> Iterator[View]:
        """What the seat knew after each step."""
        return (self._view(facts, seat, step) for step, facts in enumerate(self._facts(seat)))

    def _facts(self, seat: int) -> Iterator[dict[str, Any]]:
        """One dict, changed in place by each step."""
        viewers = "", str(whole_number("The seat", seat, 0, self.players - 1))
        facts: dict[str, Any] = {}
        for number, step in enumerate(self.document["steps"]):
            for operation in OPERATIONS:
                for address, value in step.get(operation, {}).items():
                    viewer, _, path = address.rpartition(":")
                    try:
                        if viewer in viewers:
                            apply_change(facts, operation, path, value)
                    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
                        raise _damaged(number, f"It cannot {operation} {quote(value)} at {quote(address)}.") from None
            yield facts

    def _view(self, facts: dict[str, Any], seat: int, step: int) -> View:
        header = {"game": self.game, "players": self.players, "rules": self._variant.rules}
        view = {**facts, **header, "seat": seat}
        mover = view.pop(OUT_OF_TURN, None)
        view["to_move"] = seat == (view.get("turn") if mover is None else mover) and not view.get("over")
        try:
            position = read_view(view)
        except KortspillError as error:
            if self._rules_have_changed:
                return {**copy.deepcopy(view), "legal": []}
            raise _damaged(step, str(error)) from None
        fields, k = shown_fields(self._variant.game.knowledge), position.knowledge[0]
        kept = {name: field.dump(k, self.players) for name, field in fields.items() if name in position.view}
        return {**header, **kept, "legal": position.view["legal"]}

    def _check(self) -> None:
        if len(self.names) != self.players:
            raise KortspillError(f"The record has {len(self.names)} 'names' for {self.players} players.")
        for text in (*self.names, *(step.move or "" for step in self.steps)):
            if not text.isprintable():
                raise KortspillError(f"The record is damaged: {quote(text)} is not a line of text.")
        for number, step in enumerate(self.steps[1:], 1):
            if step.seat not in range(self.players) or step.move is None:
                raise _damaged(number, "It needs a 'seat' at the table and a 'move'.")
        for seat in range(self.players):
            for number, facts in enumerate(self._facts(seat)):
                if number == len(self.steps) - 1:
                    self._view(facts, seat, number)
                elif (step := self.steps[number + 1]).seat == seat and not self._rules_have_changed:
                    legal = self._view(facts, seat, number)["legal"]
                    if step.move not in legal:
                        raise _damaged(number + 1, f"{quote(step.move)} is not among the legal moves, {legal}.")


def _damaged(step: int, why: str) -> KortspillError:
    return KortspillError(f"The record is damaged at step {step}. {why}")


def _refuse_newer(what: str, version: object, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        raise KortspillError(f"The record has version {version} of {what}, newer than {newest}. Upgrade kortspill.")
