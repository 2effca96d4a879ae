"""A kit's C library: through ctypes, and through replay.c in a process of its own."""

import atexit
import ctypes
import json
import shutil
import subprocess
import tempfile
from ctypes import c_char_p, c_double, c_int, c_void_p
from functools import cache
from pathlib import Path
from typing import NamedTuple

import pytest

from kortspill.agents.export.native import targets_named
from tests.support.kits import export_briefly
from tests.support.tools import _missing

REPLAY = Path(__file__).with_name("replay.c")
# Each one's result, and its arguments after the table.
FUNCTIONS = {
    "new": (c_void_p,),
    "free": (None,),
    "error": (c_char_p,),
    "about": (c_char_p,),
    "deal": (c_int, c_char_p),
    "actor": (c_int,),
    "view": (c_char_p, c_int),
    "events": (c_char_p, c_int, c_int),
    "play": (c_int, c_char_p),
    "bot_move": (c_char_p, c_char_p, c_double),
    "payoffs": (c_char_p,),
    "save": (c_char_p,),
    "restore": (c_int, c_char_p),
}


def tool(name, in_ci=True):
    """The path of a program. Without it the test is skipped, but fails in CI if that installs it."""
    return shutil.which(name) or (_missing if in_ci else pytest.skip)(f"{name} is not installed")


def run(*command, **options):
    outcome = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert outcome.returncode == 0, outcome.stderr[-4000:]
    return outcome.stdout


@cache
def kit_for(target):
    """The folder of Uno's `hard`, with the library for this target."""
    folder = Path(tempfile.mkdtemp())
    atexit.register(shutil.rmtree, folder)
    return export_briefly("hard", folder, game="uno", native=target)


def host_folder():
    return kit_for("host") / "native" / targets_named(["host"])[0]


@cache
def library():
    (path,) = (path for path in host_folder().iterdir() if path.suffix != ".lib")
    loaded = ctypes.CDLL(str(path))
    for name, (result, *arguments) in FUNCTIONS.items():
        function = getattr(loaded, f"kortspill_{name}")
        function.restype, function.argtypes = result, [] if name == "new" else [c_void_p, *arguments]
    return loaded


class RefusedError(Exception):
    pass


class Table:
    """Has the header's functions as methods. They parse JSON, and raise where C returns NULL or -1."""

    def __init__(self, **options):
        self._library = library()
        self.pointer = self._library.kortspill_new()
        if options:
            self.deal(json.dumps(options))

    def __del__(self):
        self._library.kortspill_free(self.pointer)

    @property
    def actor(self):
        return self._library.kortspill_actor(self.pointer)

    def __getattr__(self, name):
        function = getattr(library(), f"kortspill_{name}")

        def call(*arguments):
            answer = function(self.pointer, *(one.encode() if isinstance(one, str) else one for one in arguments))
            if answer in (None, -1):
                raise RefusedError(self.error())
            if name in ("about", "view", "events", "payoffs"):
                return json.loads(answer.decode())
            return answer.decode() if isinstance(answer, bytes) else None

        return call

    def advance(self, moves=10**6, bot="expert"):
        while moves and self.actor >= 0:
            self.play(self.bot_move(bot, -1))
            moves -= 1
        return self


class Call(NamedTuple):
    name: str
    text: bytes = b""
    seat: int = 0
    since: int = 0  # for "bot", the temperature


def compile_for_host(source, program):
    folder = host_folder()
    options = "-Wall", "-Wextra", "-Werror", f"-I{folder.parent}", f"-L{folder}", f"-Wl,-rpath,{folder}"
    run(tool("cc"), source, *options, "-lkortspill", "-o", program)
    return program


def replay(command, calls, folder, **options):
    """The line that replay.c gives for each call. Text that is not UTF-8 raises."""
    script = (f"{call.name} {call.seat} {call.since} {len(call.text)}\n".encode() + call.text for call in calls)
    (folder / "calls").write_bytes(b"\n".join(script))
    run(*command, "calls", "answers", cwd=folder, **options)
    answers = (folder / "answers").read_bytes().decode().split("\n")[:-1]
    assert len(answers) == len(calls)
    return answers
