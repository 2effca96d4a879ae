"""A game's moves as typed values, so that no reader has to take a name apart."""

from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass

from kortspill.envs.spec.fields import NONE, Vocabulary


@dataclass(frozen=True)
class Move:
    """One move: its name, its kind, and what applies of the rest."""

    name: str
    kind: str
    _: KW_ONLY
    card: str | None = None
    rank: str | None = None
    count: int | None = None
    # The colour or suit that is in force after the move.
    colour: str | None = None
    suit: str | None = None
    steps: int | None = None  # to another seat, in the direction of play
    meld: int | None = None
    end: str | None = None  # of a run: "low" or "high"
    group: int = NONE  # as in a `Vocabulary`
    # The mover must hold `count` of these cards, or one. A view that lists the move without them is refused.
    needs: tuple[str, ...] = ()
    # Whether it turns down a private offer. The other seats never learn of it.
    declines: bool = False
    # Whether a person makes it by giving no answer.
    is_default: bool = False
    # Whether it turns up no card, so that a person may send another move along with it.
    chains: bool = False
    # Whether redeals can judge a position that has this move. They cannot if it hangs on why another seat played so.
    searchable: bool = True


class Moves(Vocabulary):
    """A game's moves. A move's number is its position."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self._moves = tuple(moves)
        super().__init__((move.name for move in self._moves), (move.group for move in self._moves))

    def __getitem__(self, number: int) -> Move:
        return self._moves[number]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._moves)

    @classmethod
    def parse(cls, names: Vocabulary, cards: Vocabulary) -> "Moves":
        """For a game that gives only names: the first word is the kind, and a second may be a card."""
        return cls(_parse(name, group, cards) for name, group in zip(names.names, names.groups, strict=True))


def _parse(name: str, group: int, cards: Vocabulary) -> Move:
    kind, *words = name.split()
    card = words[0] if words and words[0] in cards.index else None
    needs = (card,) if card and kind in ("play", "pass", "discard") else ()
    declines, searchable = name == "decline", name != "challenge"
    return Move(
        name, kind, card=card, group=group, needs=needs, declines=declines, is_default=declines, searchable=searchable
    )
