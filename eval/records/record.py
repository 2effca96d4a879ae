"""A saved game: its file, and each seat's view and events at each step."""

import copy
import json
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, Self

import pydantic

from kortspill.agents.bot import printable
from kortspill.common.errors import KortspillError, quote, whole_number
from kortspill.common.files import check_size, write_atomically
from kortspill.common.text_files import user_path
from kortspill.envs.engine.registry import NAMED_GAMES, find_game
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec.records import shown_fields
from kortspill.envs.views.events import Event
from kortspill.envs.views.view import View, read_view
from kortspill.eval.records.changes import OPERATIONS, apply_change

FORMAT, VERSION = "kortspill-record", 2
MAX_RECORD_BYTES = 256 * 2**20
# Each step repeats the view, so a swollen one would cost its size many times over.
MAX_VIEW_LETTERS = 2**16
# A view is worked out from the nearest snapshot before it.
STEPS_BETWEEN_SNAPSHOTS = 64
# Checking a move takes milliseconds. Later ones are checked when the mover's view is asked for.
STEPS_CHECKED_AT_ONCE = 10_000
# The key of an event that lists the seats which saw its cards, unless all did.
SEEN_BY = "seen_by"
# The one fact that is in no view: the seat that moves, when it is another's turn.
OUT_OF_TURN = "out_of_turn"


class _Part(pydantic.BaseModel, strict=True, extra="forbid", defer_build=True):
    pass


class _Event(_Part, extra="allow"):
    __pydantic_extra__: dict[str, int | str]
    kind: str
    cards: list[str] = []
    seen_by: list[int] = []


class _Step(_Part):
    seat: pydantic.NonNegativeInt | None = None
    move: str | None = None
    events: list[_Event] = []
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
    # Checked one by one, so that a long record is not held twice.
    steps: list[Any] = pydantic.Field(min_length=1)


@dataclass(frozen=True)
class RecordedMove:
    """A seat and its move. The first step, the deal, has neither."""

    seat: int | None
    move: str | None
    # What happened, with the cards of all seats. A record of version 1 has none.
    events: list[Event] = field(default_factory=list, compare=False)


class GameRecord:
    """A saved game, from `kortspill.replay`. It has `game`, `players`, `rules`, the seats' `names` and `steps`."""

    def __init__(self, document: dict[str, Any]) -> None:
        """For a document that is known to be sound. `parse` and `load` check one."""
        self.document = document
        try:
            game = find_game(document["game"])
        except KortspillError as error:
            fix = f"For a game that is not installed, give --game module:GAME or set {NAMED_GAMES}=module:GAME."
            raise KortspillError(f"{error} {fix}") from None
        self._variant = Variant.of(game, document["players"], document["rules"])
        self.game, self.players, self.rules = self._variant.game.name, self._variant.players, self._variant.rules
        self.names: list[str] = document["names"]
        self.steps = [
            RecordedMove(step.get("seat"), step.get("move"), step.get("events", [])) for step in document["steps"]
        ]
        self._snapshots: dict[int, list[dict[str, Any]]] = {}
        # Today's rules are no judge of a game that was played under earlier ones.
        self._rules_have_changed = document["game_version"] != self._variant.game.version

    @classmethod
    def load(cls, path: Path) -> Self:
        if path.is_dir():
            first = min(path.glob("*.json"), default=None)
            example = f", such as {first}" if first else ""
            raise KortspillError(f"{path} is a folder. Give one game record{example}.")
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
        if isinstance(names := document.get("names"), list):
            # Version 1 holds a bot's path as it was.
            document = {**document, "names": [printable(name) if isinstance(name, str) else name for name in names]}
        _validate(_Document, document)
        for number, step in enumerate(document["steps"]):
            _validate(_Step, step, "steps", number)
        record = cls(document)
        _refuse_newer(record.game, document["game_version"], record._variant.game.version)
        record._check()
        return record

    def text(self) -> str:
        """The file's JSON, with a line for each step."""
        header = {key: value for key, value in self.document.items() if key != "steps"}
        steps = ",\n".join(map(step_text, self.document["steps"]))
        return f'{json.dumps(header)[:-1]}, "steps": [\n{steps}\n]}}\n'

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record to a file."""
        write_atomically(user_path(path), self.text().encode())

    def view(self, step: int, seat: int) -> View:
        """What the seat knew after this step. Step 0 is the deal, and -1 the last."""
        step, seat = self._step_number(step), self._seat_number(seat)
        if seat not in self._snapshots:
            spaced = islice(self._facts(seat), 0, None, STEPS_BETWEEN_SNAPSHOTS)
            self._snapshots[seat] = [copy.deepcopy(facts) for facts in spaced]
        snapshot, further = divmod(step, STEPS_BETWEEN_SNAPSHOTS)
        facts = copy.deepcopy(self._snapshots[seat][snapshot])
        for number in range(step - further + 1, step + 1):
            self._apply(number, seat, facts)
        return self._view(facts, seat, step)

    def views(self, seat: int) -> Iterator[View]:
        """What the seat knew after each step."""
        return (self._view(facts, seat, step) for step, facts in enumerate(self._facts(self._seat_number(seat))))

    def events(self, seat: int, step: int | None = None) -> list[Event]:
        """What the seat saw happen in the whole game, or in one step. A record of version 1 has no events."""
        steps, seat = self.steps if step is None else [self.steps[self._step_number(step)]], self._seat_number(seat)
        return [_as_seen(event, seat) for one in steps for event in one.events]

    def _step_number(self, step: int) -> int:
        return whole_number("The step", step, -len(self.steps), len(self.steps) - 1) % len(self.steps)

    def _seat_number(self, seat: int) -> int:
        return whole_number("The seat", seat, 0, self.players - 1)

    def _facts(self, seat: int) -> Iterator[dict[str, Any]]:
        """One dict, changed in place by each step."""
        facts: dict[str, Any] = {}
        for number in range(len(self.steps)):
            self._apply(number, seat, facts)
            yield facts

    def _apply(self, number: int, seat: int, facts: dict[str, Any]) -> None:
        for operation in OPERATIONS:
            for address, value in self.document["steps"][number].get(operation, {}).items():
                viewer, _, path = address.rpartition(":")
                try:
                    if viewer in ("", str(seat)):
                        apply_change(facts, operation, path, value)
                except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
                    raise _damaged(number, f"It cannot {operation} {quote(value)} at {quote(address)}.") from None

    def _view(self, facts: dict[str, Any], seat: int, step: int) -> View:
        header = {"game": self.game, "players": self.players, "rules": self._variant.rules}
        view = {**facts, **header, "seat": seat}
        if len(repr(facts)) > MAX_VIEW_LETTERS:
            raise _damaged(step, f"The view is longer than the limit of {MAX_VIEW_LETTERS:,} characters.")
        mover = view.pop(OUT_OF_TURN, None)
        view["to_move"] = seat == (view.get("turn") if mover is None else mover) and not view.get("over")
        try:
            position = read_view(view)
        except KortspillError as error:
            if self._rules_have_changed:
                return {**copy.deepcopy(view), "legal": []}
            raise _damaged(step, str(error)) from None
        legal = position.view["legal"]
        if self._is_judged_next(seat, step) and (move := self.steps[step + 1].move) not in legal:
            raise _damaged(step + 1, f"{quote(move)} is not among the legal moves, {legal}.")
        fields, k = shown_fields(self._variant.game.knowledge), position.knowledge[0]
        kept = {name: field.dump(k, self.players) for name, field in fields.items() if name in position.view}
        return {**header, **kept, "legal": legal}

    def _is_judged_next(self, seat: int, step: int) -> bool:
        """Whether the next move is this seat's, and today's rules can judge it."""
        return step + 1 < len(self.steps) and self.steps[step + 1].seat == seat and not self._rules_have_changed

    def _check(self) -> None:
        if len(self.names) != self.players:
            raise KortspillError(f"The record has {len(self.names)} 'names' for {self.players} players.")
        for text in {step.move or "" for step in self.steps}:
            if not text.isprintable():
                raise KortspillError(f"The record is damaged: {quote(text)} is not a line of text.")
        for number, step in enumerate(self.steps[1:], 1):
            if step.seat not in range(self.players) or step.move is None:
                raise _damaged(number, "It needs a 'seat' at the table and a 'move'.")
        for seat in range(self.players):
            for number, facts in enumerate(self._facts(seat)):
                is_last = number == len(self.steps) - 1
                if is_last or (number < STEPS_CHECKED_AT_ONCE and self._is_judged_next(seat, number)):
                    self._view(facts, seat, number)


def step_text(step: dict[str, Any]) -> str:
    return json.dumps(step, separators=(",", ":"))


def _as_seen(event: Event, seat: int) -> Event:
    hidden = (SEEN_BY,) if seat in event.get(SEEN_BY, [seat]) else (SEEN_BY, "cards")
    return {key: copy.copy(value) for key, value in event.items() if key not in hidden}


def _validate(model: type[_Part], value: object, *path: str | int) -> None:
    try:
        model.model_validate(value)
    except pydantic.ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, (*path, *problem["loc"])))
        raise KortspillError(f"The record is damaged at {quote(place)}: {problem['msg']}.") from None


def _damaged(step: int, why: str) -> KortspillError:
    return KortspillError(f"The record is damaged at step {step}. {why}")


def _refuse_newer(what: str, version: object, newest: int) -> None:
    if isinstance(version, int) and version > newest:
        raise KortspillError(f"The record has version {version} of {what}, newer than {newest}. Upgrade kortspill.")
