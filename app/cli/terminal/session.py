"""One game between a person at the keyboard and bots."""

import io
import sys
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress

from rich.columns import Columns
from rich.markdown import Markdown
from rich.table import Table
from rich.text import Text

from kortspill.agents.bot import Bot
from kortspill.cli.output import console
from kortspill.cli.terminal.entry import MoveReader
from kortspill.cli.terminal.styles import styled
from kortspill.common.errors import LONGEST_QUOTE, quote
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.hosting.session import SeenMove, Session
from kortspill.envs.spec.wording import Scene
from kortspill.envs.views.view import View, read_view
from kortspill.reference import page
from kortspill.server.hint import hint

YOU = 0  # the person's seat
PAUSE = 0.5  # seconds before a bot's move, where someone is watching
MOST_HINTS = 5
COMMANDS = {
    "hint": "what the bot would do",
    "table": "show the table again",
    "rules": "how the game is played",
    "auto": "let the bot play the rest for you",
    "help": "this list",
    "quit": "leave the game",
}
SHORT_COMMANDS = {"h": "hint", "?": "help", "q": "quit", "exit": "quit"}


class Terminal:
    """`adviser` gives the hints. It is not the `opponent` itself, which may keep state."""

    def __init__(self, tables: LoggedTables, opponent: Bot, adviser: Bot) -> None:
        self._game, self._wording, self._adviser = tables.game, tables.game.wording, adviser
        bots = [None if seat == YOU else opponent for seat in range(tables.variant.players)]
        self._session = Session(tables, YOU, bots, name_of=_name)
        self._reader = MoveReader(self._game, COMMANDS)
        self._out = console()
        self._symbols = self._out.encoding.startswith("utf")
        self._auto = False

    def play(self) -> None:
        """Until the game ends or the person leaves."""
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401 (it gives `input` arrow keys and a history)
        try:
            self._follow(self._session.begin(most=1))
            while not self._session.over:
                moves = [] if self._session.bots_to_move else [self._choose(self._session.view)]
                self._follow(self._session.play(moves, most=1))
            self._show_result(self._session.view)
        except (EOFError, KeyboardInterrupt):
            self._say("\nYou left the game.")

    def _follow(self, steps: list[SeenMove]) -> None:
        for step in steps:
            if self._out.is_terminal and step.told and step.seat not in (YOU, None) and not self._auto:
                time.sleep(PAUSE)
            self._say(*step.told)

    def _choose(self, view: View) -> str:
        if not self._auto:
            self._show(view)
        while not self._auto:
            if move := self._answer(input("> ").strip(), view):
                return move
        return hint(self._adviser, self._session).move if self._adviser.listens else self._adviser.act(view)

    def _answer(self, typed: str, view: View) -> str | None:
        """The move that was typed. Anything else gets a reply."""
        legal: list[str] = view["legal"]
        # A short command may also be the name of a card.
        meant = typed if self._reader.knows(typed.lower()) else SHORT_COMMANDS.get(typed.lower(), typed)
        words = self._reader.words(meant)
        if len(words) == 1 and words[0] in COMMANDS:
            self._obey(words[0], view)
            return None
        if not typed and (default := self._default(legal)):
            return default
        if typed.isdecimal() and len(typed) < LONGEST_QUOTE:
            if 1 <= int(typed) <= len(legal):
                return legal[int(typed) - 1]
            self._say(f"The moves are numbered from 1 to {len(legal)}. A card needs a word with it.")
            return None
        found = self._reader.matches(words, legal) if words else legal
        if len(found) == 1 and words:
            return found[0]
        if found:
            self._say("Which one?")
        elif named := self._reader.named(words):
            self._say(f"{self._objection(named, view) or 'You cannot do that now.'} You can:")
        else:
            self._out.print(f"{quote(typed)} is no move that you can make. Type help, or one of these:")
        self._show_moves(legal, found or legal)
        return None

    def _objection(self, moves: list[str], view: View) -> str | None:
        if self._game.explain is None or len(moves) > 1:
            return None
        return self._game.explain(read_view(view).tables.states[0], self._game.moves.index[moves[0]])

    def _obey(self, command: str, view: View) -> None:
        match command:
            case "hint":
                advice = hint(self._adviser, self._session)
                likely = [(move, f"{share:4.0%}") for move, share in advice.probabilities.items() if share >= 0.005]
                self._say(f"Hint: {advice.move}")
                self._grid(likely[:MOST_HINTS])
            case "table":
                self._show(view)
            case "rules":
                self._out.print(Markdown(page(self._game, ("Rules", "Moves"))))
            case "auto":
                self._auto = True
            case "help":
                self._say("Type a move's number, or enough of its words to tell it from the others. Or:")
                self._grid(COMMANDS.items())
            case "quit":
                raise EOFError

    def _show(self, view: View) -> None:
        scene, wording = Scene(view, self._game.knowledge, _name), self._wording
        seats = [(_name(seat), self._about(scene, seat)) for seat in range(view["players"])]
        self._out.print()
        self._grid([*seats, *wording.table(scene), ("Your hand", " ".join(wording.hand(scene)))])
        default = self._default(view["legal"])
        self._say(f"\n{wording.question(scene)}" + f" Enter: {default}" * bool(default))
        if len(view["legal"]) > 1:
            self._show_moves(view["legal"], view["legal"])

    def _about(self, scene: Scene, seat: int) -> str:
        return ", ".join(self._wording.seat(scene, seat))

    def _show_moves(self, legal: Sequence[str], shown: Sequence[str]) -> None:
        entries = (Text.assemble((f"{legal.index(move) + 1:>3} ", "dim"), self._text(move)) for move in shown)
        self._out.print(Columns(entries, padding=(0, 2), equal=True))

    def _show_result(self, view: View) -> None:
        scene, places = Scene(view, self._game.knowledge, _name), view["places"]
        in_order = sorted(range(view["players"]), key=places.__getitem__)
        self._out.print()
        self._grid((f"{places[seat] + 1}. {_name(seat)}", self._about(scene, seat)) for seat in in_order)
        # Without events, only the table can show how the game ended.
        last_table = () if self._game.events.are_declared else self._wording.table(scene)
        if rows := [*last_table, *self._wording.result(scene)]:
            self._out.print()
            self._grid(rows)
        self._say("\n" + "Play was stopped at a cap. " * view["capped"] + _verdict(places, self._game.has_loser))

    def _grid(self, rows: Iterable[tuple[str, str]]) -> None:
        grid = Table.grid(padding=(0, 2), pad_edge=True)
        grid.add_column(no_wrap=True)
        for label, text in rows:
            if text:
                grid.add_row(self._text(label), self._text(text))
        self._out.print(grid)

    def _say(self, *lines: str) -> None:
        for line in lines:
            self._out.print(self._text(line))

    def _text(self, line: str) -> Text:
        return styled(line, self._wording.colours, self._symbols)

    def _default(self, legal: Sequence[str]) -> str | None:
        """What Enter alone means: the only move, or the game's answer for one who gives none."""
        defaults = (move.name for move in self._game.typed_moves if move.is_default and move.name in legal)
        return legal[0] if len(legal) == 1 else next(defaults, None)


def _name(seat: int) -> str:
    return "You" if seat == YOU else f"Bot {seat}"


def _verdict(places: list[int], has_loser: bool) -> str:
    if not any(places):
        return "Nobody wins."
    singled_out = [seat for seat, place in enumerate(places) if place == (max(places) if has_loser else 0)]
    ending = "s" if len(singled_out) == 1 and singled_out != [YOU] else ""
    return f"{' and '.join(map(_name, singled_out))} {'lose' if has_loser else 'win'}{ending}."
