"""From what a person types to the moves that it may mean. A card is never guessed."""

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from kortspill.common.errors import LONGEST_QUOTE
from kortspill.envs.spec.game import Game
from kortspill.envs.views.spelling import fold

SHORTEST_TYPO = 3
RUN_TOGETHER = re.compile(r"(?<=[a-wyz])(?=\d)|(?=x\d)")  # as in r7 and 7x2
SUITED = re.compile(r"(10|[2-9jqka])[cdhs]")


class MoveReader:
    def __init__(self, game: Game, commands: Iterable[str]) -> None:
        self._respell = game.wording.respell
        self._words = {move.name: fold(move.name).split() for move in game.typed_moves}
        self._objects = {move.name: fold(move.name.removeprefix(move.kind)).split() for move in game.typed_moves}
        # A verb of two words may be typed as one.
        self._verbs = {verb.replace(" ", ""): verb for verb in {fold(move.kind) for move in game.typed_moves}}
        self._known = {word for words in self._words.values() for word in words} | set(commands)

    def knows(self, word: str) -> bool:
        return word in self._known

    def words(self, typed: str) -> list[str]:
        """In our spelling, with slips of the finger put right."""
        spelt = " ".join(map(self._expanded, self._respell(fold(typed[:LONGEST_QUOTE])).split()))
        return [self._corrected(word) for word in spelt.split()]

    def _expanded(self, word: str) -> str:
        # Where moves name only ranks, a card stands for its rank.
        if word not in self._known and (card := SUITED.fullmatch(word)) and card[1] in self._known:
            return card[1]
        return word if word in self._known else self._verbs.get(word) or RUN_TOGETHER.sub(" ", word)

    def _corrected(self, word: str) -> str:
        if len(word) < SHORTEST_TYPO or not word.isalpha() or any(known.startswith(word) for known in self._known):
            return word
        return next(iter(get_close_matches(word, sorted(filter(str.isalpha, self._known)), n=1, cutoff=0.7)), word)

    def named(self, words: list[str]) -> list[str]:
        """The game's moves that the words spell out, with or without the verb."""
        for spellings in (self._words, self._objects):
            if found := [move for move, spelling in spellings.items() if spelling == words]:
                return found
        return []

    def matches(self, words: list[str], legal: Sequence[str]) -> list[str]:
        """The legal moves that the words name, or else those that have them all, whole or begun."""
        if named := self.named(words):
            return [move for move in legal if move in named]
        return [move for move in legal if _follow(words, self._words[move])]


def _follow(typed: list[str], words: list[str]) -> bool:
    remaining = iter(words)
    return all(any(word == one or (one.isalpha() and word.startswith(one)) for word in remaining) for one in typed)
