"""The bodies of requests and replies. Their docstrings are the OpenAPI docs."""

import json
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from kortspill.envs.engine.registry import LISTINGS, find_game
from kortspill.envs.hosting.manners import SLIPS, Occasion
from kortspill.envs.spec.fields import MAX_SEATS, one_of
from kortspill.envs.views.events import Event
from kortspill.envs.views.view import View
from kortspill.server import limits

DEFAULT_BOT = "hard"

Name = Annotated[str, Field(max_length=80)]
if TYPE_CHECKING:
    SlipName = str
else:
    SlipName = one_of(SLIPS)
StepCount = Annotated[int, Field(ge=1, le=limits.STEPS_IN_A_REPLY)]

_EXAMPLE = find_game(LISTINGS[0].name)
EXAMPLE_VIEW = dict(_EXAMPLE.wording.example_view)
_EXAMPLE_MOVE = next(move.name for move in _EXAMPLE.typed_moves if not move.needs)


def to_json(document: Any) -> bytes:
    """Replies are written straight from our own values, since checking them against their models is slow."""
    return json.dumps(document, separators=(",", ":"), default=vars).encode()


class Message(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)

    def given(self, field: str) -> Any:
        """The field's value, or None if the request left it out."""
        return getattr(self, field) if field in self.model_fields_set else None


class Refusal(Message):
    detail: str
    """The cause and, where there is one, the fix."""


class BotEntry(Message):
    name: str
    description: str
    """A line for a person who chooses an opponent."""
    is_own: bool
    """Whether the server was started with it."""
    players: int | None
    """The table that it learned at, if it is a trained bot that the server was started with."""
    rules: dict[str, Any] | None


class FieldEntry(Message):
    name: str
    kind: str
    by_seat: bool


class GameEntry(Message):
    name: str
    title: str
    players: list[int]
    default_players: int
    default_bot: str
    options: dict[str, dict[str, Any]]
    """The JSON Schema of each house rule."""
    common_rules: list[str]
    """The house rules that families often change, the most often changed first."""
    bots: list[BotEntry]
    """Your own, and then the others from the weakest to the strongest."""
    reviews: bool
    """Whether its tables can be reviewed."""
    fields: list[FieldEntry]
    """Those that the game adds to the fields of every view."""


class KindOfEvent(Message):
    name: str
    says: str
    """Its sentence, as a template. An empty one is not told."""
    source: str | None
    """The place that loses the event's count."""
    target: str | None


class GameEvents(Message):
    declared: bool
    """If not, the game logs only its deals and its end, and a step is told by its move."""
    kinds: list[KindOfEvent]
    causes: dict[str, str]
    """For each cause, what `{cause}` stands for in a sentence."""


class GameDetails(Message):
    guide: str
    """The rules and rulings, as HTML."""
    view_schema: dict[str, Any]
    moves: list[dict[str, Any]]
    """Each move's `name` and `kind`, and what applies of `card`, `rank`, `count`, `colour` and the like."""
    events: GameEvents


class Question(Message):
    view: View = Field(examples=[EXAMPLE_VIEW])
    """What one seat knows. `legal` is worked out if it is left out."""
    bot: Name = DEFAULT_BOT
    """Left out: the game's `default_bot`."""


class Paced(Message):
    steps: StepCount = limits.STEPS_IN_A_REPLY
    """The bots play on until it is your move, or until the reply has this many steps."""


class NewTable(Paced):
    model_config = ConfigDict(json_schema_extra={"examples": [{"game": _EXAMPLE.name, "players": 2}]})

    game: Name
    players: int | None = None
    """Left out: one more than a list of opponents, or else a trained bot's number, or the game's."""
    rules: dict[str, Any] = {}
    """House rules. They go over those of the first trained bot."""
    opponents: Name | Annotated[list[Name], Field(min_length=1, max_length=MAX_SEATS)] = DEFAULT_BOT
    """One bot for all seats from 1 on, or one for each. You have seat 0. Left out: the game's `default_bot`."""
    watch: Name | None = None
    """A bot that plays seat 0 in your place."""
    manners: bool = False
    """Whether races and calls wait for your reaction. If not, you never forget a call and react in `rules.reaction`."""
    seed: int | None = None
    """The same seed and moves give the same game."""


class Request(Paced):
    version: int
    """That of the last reply. The same request sent again gets the same reply, and is played once."""


class Moves(Request):
    model_config = ConfigDict(json_schema_extra={"examples": [{"version": 0, "moves": [_EXAMPLE_MOVE]}]})

    moves: Annotated[list[Name], Field(max_length=limits.MOVES_IN_A_REQUEST)] = []
    """Your move, or none to let the bots go on. Melding moves can be followed by more: all are made or none."""
    slips: Annotated[list[SlipName], Field(max_length=len(SLIPS))] = []
    """A call that you left out, or a false sign."""


class Reaction(Request):
    seconds: Annotated[float, Field(ge=0)] | None
    """How long you took to slap, sign or call, or null if you never did."""


class Catch(Request):
    seat: int
    """One that the table's `unnoticed` lists."""


class LoggedStep(Message):
    seat: int | None
    """Who moved. Where all choose at once, a step is a whole turn with your own move, if you made one."""
    move: str | None
    """Null for the first deal, and where you caught a slip."""
    events: list[Event]
    """What happened since the step before, without the cards that you could not see."""
    told: list[str]
    """The step in English sentences, which call the other seats `Seat 1` and so on."""
    kinds: list[int | None]
    """Each event's place in the game's `events.kinds`. In a replay, it is null for one that the game does not know."""


class Step(LoggedStep):
    view: View
    """Your view after it."""


class Log(Message):
    steps: list[LoggedStep]


class Unnoticed(Message):
    seat: int
    slip: str
    """`last_card` or `jump_in` for a call that was left out, or `word` for one spoken in silence."""


class Prompt(Message):
    kind: Occasion
    """A race is the slap or the sign. A call is for your last card."""
    seat: int | None
    move: str | None
    """The move that waits, unless it is secret."""


class Update(Message):
    version: int
    seats: list[str | None]
    """Each seat's bot, and null for you."""
    steps: list[Step]
    """What happened in this request, as far as you may know it."""
    view: View
    prompt: Prompt | None
    unnoticed: list[Unnoticed]
    """The bots' slips that you can catch now."""
    next: Literal["move", "reaction", "bots", "over"]
    """What the table waits for: your move, your reaction to `prompt`, a request with no moves, or nothing."""


class OpenedTable(Update):
    token: str
    """Send it as `Authorization: Bearer TOKEN`."""
    warnings: list[str]
    """A sentence for each bot that was not trained for such a table."""


class Finding(Message):
    view: View
    """Your view when you chose."""
    move: str
    better: str
    """What `master` would have done."""
    gain: float
    """What it expects to gain by that, as an estimate from redeals."""


class Review(Message):
    unit: Literal["payoff", "points"]
    """Of the gains. It is points where those decide a match."""
    moves: list[Finding]
    """The largest gain first."""


class Replay(Message):
    seats: list[str]
    steps: list[Step]
