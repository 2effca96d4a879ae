"""`exec:COMMAND`: a bot in any language. One running program plays all the seats that a process gives the bot."""

import itertools
import json
import os
import re
import shlex
import shutil
import sys
import threading
import weakref
from collections.abc import Mapping, Sequence
from functools import cache, partial
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from kortspill.agents.bot import log
from kortspill.agents.external.faults import MisbehaviourError
from kortspill.agents.external.program import Program
from kortspill.agents.external.python_bot import PythonBot
from kortspill.common.errors import KortspillError, quote
from kortspill.common.imports import MODULE_AND_NAME
from kortspill.envs.spec.game import Game, Mask
from kortspill.envs.views.view import View

PREFIX = "exec:"
COMMAND = re.compile(rf"{PREFIX}(?P<command>.*)", re.IGNORECASE | re.DOTALL)
VERSION = 1


def command_in(bot: object) -> str | None:
    """None also for a path or a module of the user's that has such a name, which meant that before commands did."""
    if not (isinstance(bot, str) and (found := COMMAND.fullmatch(bot))):
        return None
    module = bot.partition(":")[0]
    is_module = MODULE_AND_NAME.fullmatch(bot) and PathFinder.find_spec(module, [*sys.path, os.curdir])
    if (is_module and is_module.origin) or os.path.exists(bot):  # noqa: PTH110 (pathlib raises for a long command)
        _warn_once(bot)
        return None
    return found["command"]


@cache
def _warn_once(bot: str) -> None:
    log.warning(f"{bot} is taken as your own path or module of that name, and not as a command.")


def beside(command: str, folder: Path) -> str:
    """The bot, with each word that names a file in this folder turned into a path from the working directory."""
    words = _words_of(command)
    moved = [
        os.path.join(os.curdir, os.path.relpath(folder / word))  # noqa: PTH118 (pathlib would drop the dot)
        if (at or os.sep in word) and not Path(word).is_absolute() and os.path.isfile(folder / word)  # noqa: PTH113
        else word
        for at, word in enumerate(words)
    ]
    return PREFIX + (command if moved == words or folder.resolve() == Path.cwd() else shlex.join(moved))


def _words_of(command: str) -> list[str]:
    """As a shell splits them. No shell runs them."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise KortspillError(f"Cannot read the command {quote(command)}: {error}.") from None
    if not words:
        raise KortspillError("Give a command after exec:, and quote the whole bot, as in 'exec:node bot.mjs'.")
    return words


class ProgramBot(PythonBot):
    def __init__(self, command: str, game: Game) -> None:
        words = _words_of(command)
        if not shutil.which(words[0]):
            raise KortspillError(f"Cannot start {PREFIX}{command}: there is no program {quote(words[0])} to run.")
        self._channel = _Channel(words)
        super().__init__(partial(_Player, self._channel), game, PREFIX + command)

    def _ask(self, player: Any, view: View, mask: Mask, s: Any) -> int:
        # A server asks from several threads.
        with self._channel.lock:
            try:
                return super()._ask(player, view, mask, s)
            except BaseException:
                # A late answer would pass for the next one.
                self._channel.stop()
                raise


class _Channel:
    """The program starts at the first question, and anew after a fault or in another process."""

    def __init__(self, words: list[str]) -> None:
        self._words, self.lock = words, threading.Lock()
        self._program: Program | None = None
        self._free_slots, self._new_slots = list[int](), itertools.count()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._words,)

    def program(self) -> Program:
        if self._program is None or self._program.owner != os.getpid():
            self._program = Program(self._words)
        return self._program

    def stop(self) -> None:
        if self._program:
            self._program.kill()
        self._program = None

    def slot_for(self, player: object) -> int:
        """The numbers are used again, so that what the program keeps by slot does not grow."""
        slot = self._free_slots.pop() if self._free_slots else next(self._new_slots)
        weakref.finalize(player, self._free_slots.append, slot)
        return slot


class _Player:
    """One seat at one table."""

    def __init__(self, channel: _Channel, events: Sequence[Mapping[str, Any]] = ()) -> None:
        self._channel, self._slot = channel, channel.slot_for(self)
        self.reset()
        self.on_events(events)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._channel, self._events)

    def reset(self) -> None:
        self._events: list[Mapping[str, Any]] = []
        # The program that has heard of this game, and how many of its events.
        self._told: tuple[Program | None, int] = None, 0

    def on_events(self, events: Sequence[Mapping[str, Any]]) -> None:
        self._events += events

    def act(self, view: View) -> str:
        program = self._channel.program()
        is_new = self._told[0] is not program
        news = self._events[0 if is_new else self._told[1] :]
        self._told = program, len(self._events)
        answer = program.ask({"version": VERSION, "slot": self._slot, "new_game": is_new, "events": news, "view": view})
        if isinstance(answer, dict) and isinstance(move := answer.get("move"), str):
            return move
        example = json.dumps({"move": view["legal"][0]})
        raise MisbehaviourError(f"answered {quote(answer)}, which names no move. An answer is like {example}.")
