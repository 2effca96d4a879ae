"""Play a list of games to their ends, many at a time."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from kortspill.agents.bot import Bot, log
from kortspill.agents.external.faults import BotError
from kortspill.agents.external.users_bot import UsersBot
from kortspill.agents.heuristic.bot import RuleBot
from kortspill.agents.heuristic.play import load_rules_and_bots, play_on
from kortspill.agents.search.bot import SearchBot
from kortspill.common.errors import amount
from kortspill.envs.engine.logged import LoggedTables
from kortspill.envs.engine.seeds import PLAY, origins, seed_words
from kortspill.envs.engine.tables import Rows, Tables
from kortspill.envs.engine.variant import Variant
from kortspill.envs.jit.compiler import working_clock
from kortspill.envs.spec.records import Floats, Ints
from kortspill.eval.global_random import seeded_globals
from kortspill.eval.records.record import MAX_RECORD_BYTES
from kortspill.eval.records.recorder import record_moves

MAX_GAMES = 2_000_000
# Enough to hide Python's share of a step, and few enough to stay in the processor's cache.
TABLES = 1024

# Gets the share that is done, and a line of status.
Progress = Callable[[float, str], None]


def without_search(bot: Bot) -> Bot:
    return bot.base if isinstance(bot, SearchBot) else bot


def is_users(bot: Bot) -> bool:
    return isinstance(without_search(bot), UsersBot)


class Outcomes:
    def __init__(self, games: int, players: int, bots: int) -> None:
        # By game and seat. `first` and `last` are shares of those places, and `points` are penalty points.
        self.payoffs, self.first, self.last, self.points = np.zeros((4, games, players))
        self.places = np.zeros((games, players), np.int8)
        # By game.
        self.first_dealer, self.turns = np.zeros((2, games), np.int64)
        self.capped = np.zeros(games, bool)
        # By bot.
        self.moves, self.thinking_seconds = np.zeros((2, bots))
        # By game: whether it has ended, and its moves if the runner keeps them.
        self.ended = np.zeros(games, bool)
        self.histories: list[array[int]] = []
        # Without the time spent on loading or compiling code.
        self.seconds = 0.0

    def note(self, games: Rows, tables: Tables, rows: Rows) -> None:
        states, players = tables.states, tables.variant.players
        self.payoffs[games] = tables.payoffs(rows)
        self.first[games], self.last[games] = tables.shares(rows)
        self.places[games] = states["places"][rows, :players]
        if tables.game.has_penalty_points:
            self.points[games] = states["scores"][rows, :players]
        self.first_dealer[games] = (states["dealer"][rows] - states["deals"][rows]) % players
        self.turns[games] = states["earlier_turns"][rows] + states["turns"][rows]
        self.capped[games], self.ended[games] = states["capped"][rows], True

    def from_dealer(self, by_seat: Floats) -> Floats:
        """With the seats counted from the first dealer's left."""
        players = by_seat.shape[1]
        return np.take_along_axis(by_seat, (self.first_dealer[:, None] + 1 + np.arange(players)) % players, axis=1)


@dataclass
class Runner:
    variant: Variant
    bots: Sequence[Bot]
    seed: int
    purpose: int = PLAY
    # A folder for a record of each game, and what the bots are called in it.
    record: Path | None = None
    names: Sequence[str] = ()
    # Leave forced moves and rule-based bots to compiled code, where no user's bot and no record has to see each move.
    # The games are the same, but those moves are neither counted nor timed.
    hurried: bool = False
    keeps_moves: bool = False

    def __post_init__(self) -> None:
        self._words = seed_words(self.seed, self.purpose)
        self._has_users_bot = any(map(is_users, self.bots))
        self.keeps_moves |= bool(self.record)
        self._hurries = self.hurried and not (self.keeps_moves or self._has_users_bot)
        self._is_asked = np.array([not (self._hurries and isinstance(bot, RuleBot)) for bot in self.bots])

    @property
    def warnings(self) -> list[str]:
        return list(dict.fromkeys(filter(None, (bot.untrained(self.variant) for bot in self.bots))))

    def warm_up(self) -> None:
        """Load or compile the code that play needs, so that forked workers need not each do so."""
        load_rules_and_bots(self.variant.game, self.bots)
        tables = Tables(self.variant, 1)
        tables.reset(0)
        for bot in self.bots:
            if isinstance(bot, SearchBot):
                _ = bot.at(self.variant).searcher
            if not (is_users(bot) or tables.over(tables.rows)[0]):
                without_search(bot).choose(tables, tables.rows)
        tables.step(tables.rows[:0], tables.rows[:0])
        tables.payoffs(tables.rows)
        if self._hurries:
            play_on(tables, tables.rows[:0], self.bots, np.zeros((0, 1), np.int64))

    def play(self, seating: Ints, deals: Ints, earlier: int = 0, progress: Progress | None = None) -> Outcomes:
        """In game `g`, `bots[seating[g, seat]]` plays the deal numbered `deals[g]`. `earlier` games came before."""
        load_rules_and_bots(self.variant.game, self.bots)
        outcomes = Outcomes(len(deals), self.variant.players, len(self.bots))
        outcomes.histories = [array("i") for _ in deals] if self.keeps_moves else []
        try:
            with seeded_globals([*self._words.tolist(), earlier]) if self._has_users_bot else nullcontext():
                self._play(seating, deals, earlier, progress, outcomes)
        except BotError:
            self._save_records(seating, deals, earlier, outcomes)
            raise
        self._save_records(seating, deals, earlier, outcomes)
        return outcomes

    def deal(self, tables: Tables, rows: Rows, deals: Ints) -> None:
        tables.start(rows, origins(self._words, deals))

    def _play(self, seating: Ints, deals: Ints, earlier: int, progress: Progress | None, outcomes: Outcomes) -> None:
        count, histories = len(deals), outcomes.histories
        listeners = {number: bot for number, bot in enumerate(self.bots) if bot.listens}
        tables = (LoggedTables if listeners else Tables)(self.variant, min(count, TABLES))
        rows, game_at, started = tables.rows, tables.rows.copy(), len(tables)
        self.deal(tables, rows, deals[game_at])
        start = working_clock()
        while len(rows):
            movers = seating[game_at[rows], tables.actors(rows)]
            asked, movers = rows[self._is_asked[movers]], movers[self._is_asked[movers]]
            with self._numbering_faults(game_at, earlier):
                moves = self._choose(tables, asked, movers, outcomes)
            if histories:
                for game, move in zip(game_at[asked].tolist(), moves.tolist(), strict=True):
                    histories[game].append(move)
            tables.step(asked, moves, skip_forced=self._hurries)
            if self._hurries:
                play_on(tables, rows, self.bots, seating[game_at[rows]])
            if len(ended := rows[tables.over(rows)]):
                outcomes.note(game_at[ended], tables, ended)
                for number, bot in listeners.items():
                    which, seats = np.nonzero(seating[game_at[ended]] == number)
                    with self._numbering_faults(game_at, earlier):
                        bot.see_end(tables, ended[which], seats)
                refilled = ended[: count - started]
                game_at[refilled] = np.arange(started, started + len(refilled))
                started += len(refilled)
                self.deal(tables, refilled, deals[game_at[refilled]])
                if len(refilled) < len(ended):
                    rows = rows[~tables.over(rows)]
                if progress:
                    progress((started - len(rows)) / count, amount(started - len(rows), "game"))
        outcomes.seconds = working_clock() - start

    @contextmanager
    def _numbering_faults(self, game_at: Rows, earlier: int) -> Iterator[None]:
        try:
            yield
        except BotError as error:
            error.seed = self.seed
            error.game_number = None if error.row is None else earlier + int(game_at[error.row]) + 1
            raise

    def _choose(self, tables: Tables, rows: Rows, movers: Ints, outcomes: Outcomes) -> Rows:
        moves = np.empty(len(rows), np.int64)
        for number, bot in enumerate(self.bots):
            if len(own := np.flatnonzero(movers == number)):
                start = working_clock()
                moves[own] = bot.choose(tables, rows[own])
                outcomes.thinking_seconds[number] += working_clock() - start
                outcomes.moves[number] += len(own)
        return moves

    def _save_records(self, seating: Ints, deals: Ints, earlier: int, outcomes: Outcomes) -> None:
        for game in np.flatnonzero(outcomes.ended).tolist() if self.record else ():
            self._save(earlier + game + 1, seating[game], deals[game : game + 1], outcomes.histories[game])

    def _save(self, number: int, seating: Ints, deal: Ints, moves: Sequence[int]) -> None:
        assert self.record
        tables, names = LoggedTables(self.variant, 1), self.names or [bot.name for bot in self.bots]
        self.deal(tables, tables.rows, deal)
        self.record.mkdir(parents=True, exist_ok=True)
        record = record_moves(tables, moves, [names[bot] for bot in seating], int(self.seed))
        record.save(path := self.record / f"game-{number:04}.json")
        if len(record.steps) <= len(moves):
            log.warning(
                f"{path} holds only the first {len(record.steps) - 1:,} of the game's {len(moves):,} moves, since a "
                f"record has at most {MAX_RECORD_BYTES // 2**20} MiB. For a whole one, choose rules for a shorter game."
            )
