"""The schema of a training config."""

from itertools import islice
from random import Random
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from kortspill.agents.neural.levels import DEFAULT_MARGIN
from kortspill.agents.search.budget import FEWEST_ROLLOUTS
from kortspill.common.errors import whole_number
from kortspill.common.settings import Settings, blaming, tidy_key, tidy_keys
from kortspill.envs.engine.families import family_tables
from kortspill.envs.engine.registry import find_game
from kortspill.envs.engine.seeds import MAX_SEED
from kortspill.envs.engine.variant import Variant

FORMAT_VERSION = 1
# The tables of families that a run with `any_rules` is measured at.
MEASURED_TABLES = 12
MOST_STEPS = 1024

PlayerCount = Annotated[int, Field(ge=2, le=10)]


class NetworkConfig(Settings):
    width: int = Field(64, ge=4, le=1024)
    """Units in each layer."""
    depth: int = Field(2, ge=1, le=8)
    """Hidden layers."""
    rank_width: int = Field(0, ge=0, le=1024)
    """Units in a tower that the ranks share, in a game whose network has one. 0 is no such tower."""
    module: str = ""
    """A torch module of your own, as `module:Class`, in place of the network that those three keys shape."""
    arguments: dict[str, Any] = Field({})
    """Keyword arguments for that class."""


class PpoConfig(Settings):
    games: int = Field(512, ge=1, le=8192)
    """Games that each worker plays side by side."""
    steps: int = Field(64, ge=16, le=MOST_STEPS)
    """Decisions in each game between two updates."""
    minibatches: int = Field(16, ge=1, le=1024)
    """Gradient steps in each pass over a batch."""
    epochs: int = Field(1, ge=1, le=32)
    """Passes over each batch."""
    learning_rate: float = Field(4e-3, gt=0, le=1)
    """Adam's step size, for the outputs and biases. It falls in a straight line to 0 over the budget."""
    hidden_learning_rate: float = Field(0.025, gt=0, le=1)
    """Muon's step size, for the hidden layers. It falls likewise."""
    clip: float = Field(0.2, gt=0, le=1)
    """How far one update may change a move's probability."""
    gae_lambda: float = Field(0.8, ge=0, le=1)
    """How far advantages look ahead. Lower trusts the value estimate more."""
    entropy: float = Field(0.02, ge=0, le=1)
    """The weight of the bonus for trying moves. It falls in a straight line over the budget."""
    final_entropy: float = Field(0.0, ge=0, le=1)
    """What that weight falls to. Above 0, it keeps self-play from circling round a strategy that must be mixed."""
    value_weight: float = Field(0.5, ge=0, le=100)
    """The weight of the value loss."""
    max_gradient_norm: float = Field(1.0, gt=0, le=1000)
    """Longer gradients are scaled down to this."""
    stall_cost: float = Field(0.0, ge=0, le=1)
    """What each decision costs a seat in an overlong deal. A bot that is losing can otherwise learn to stall."""
    patience: int = Field(200, ge=0, le=1_000_000)
    """Turns after which a deal is overlong."""
    other_table_games: float = Field(0.0, ge=0, le=0.9)
    """The share of games played at the game's smallest and largest table, so that the bot copes with any."""
    family_games: float = Field(0.8, gt=0, le=1)
    """With `any_rules`, the share of games under drawn rules. The rest have the run's own players and rules."""
    forgetful_games: float = Field(0.1, ge=0, le=1)
    """The share of games played with memories left out, as an outside app's views may leave them out."""

    def entropy_at(self, remaining: float) -> float:
        return self.entropy * remaining + self.final_entropy * (1 - remaining)


class OpponentsConfig(Settings):
    league_games: float = Field(0.0, ge=0, le=1)
    """The share of games against a past snapshot of the bot. Those that still hold their own are met most."""
    snapshots: int = Field(8, ge=1, le=64)
    """The most snapshots in the league. A new one then replaces the one that is beaten most."""
    snapshot_every: int = Field(10, ge=1, le=1_000_000)
    """Updates between two snapshots."""
    bot_games: float = Field(0.0, ge=0, le=1)
    """The share of games against one of `opponents.bots`. In the games that remain, the bot plays itself."""
    bots: list[str] = Field(["expert"], min_length=1)
    """Fixed bots of any kind to train against."""


class TeacherConfig(Settings):
    weight: float = Field(0.0, ge=0, le=100)
    """The weight of a loss that pulls the policy toward a fixed bot's moves, as a head start. 0 is no teacher."""
    until: float = Field(0.5, ge=0, le=1)
    """The share of the budget over which that weight falls to 0. In `ppo.other_table_games` it stays."""
    bot: str = "expert"
    """The teacher."""


class SearchConfig(Settings):
    games: float = Field(0.0, ge=0, le=1)
    """The share of games in which the bot also learns the choices of a search over itself. Try 0.005."""
    rollouts: int = Field(100, ge=FEWEST_ROLLOUTS, le=10_000)
    """That search's budget for a move."""
    weight: float = Field(5.0, gt=0, le=1000)
    """The weight of the loss that pulls the policy toward such a choice."""


class EvaluationConfig(Settings):
    opponents: list[str] = Field(["greedy", "expert"])
    """The bots that strength is measured against, for the curves and to choose the best checkpoint."""
    games: int = Field(2000, ge=1, le=1_000_000)
    """Games against each, on deals that training does not use. The run's tables share them."""
    times: int = Field(6, ge=1, le=10_000)
    """How often in a run strength is measured."""


class TrainConfig(Settings):
    format_version: int = Field(FORMAT_VERSION, ge=1, le=FORMAT_VERSION)
    """The version of this file's format."""
    game: str
    """The game to learn: its name, or `module:GAME`."""
    players: PlayerCount | Annotated[list[PlayerCount], Field(min_length=1)] | None = None
    """The number of players, by default the game's. A list learns several, each as much as it is listed."""
    rules: dict[str, Any] = Field({})
    """House rules."""
    other_rules: list[dict[str, Any]] = Field([])
    """More sets of house rules for the same bot to learn, each as changes to `rules`."""
    any_rules: bool = False
    """Whether the bot also learns all the player counts and house rules that families use."""
    restraint: bool = True
    """Whether the bot leaves out the moves that a player would call absurd, in training and in play."""
    start_from: str = ""
    """A trained bot to start from. It brings its network, and the default players, rules, temperature and margin."""
    algorithm: Literal["ppo", "maskable-ppo"] = "ppo"
    """Our own PPO, or MaskablePPO from Stable-Baselines3."""
    minutes: float | None = Field(None, gt=0, le=100_000)
    """The budget in time, not counting start-up. The default is 5."""
    decisions: int | None = Field(None, ge=1, le=10**13)
    """The budget in decisions, in place of minutes. It makes a run repeatable on one machine."""
    seed: int = Field(0, ge=0, le=MAX_SEED)
    """Decides the deals and the first weights."""
    temperature: float = Field(0.0, ge=0, le=100)
    """How the trained bot plays: 0 is always its best move, and 1 draws moves as in training."""
    near_miss_margin: float = Field(DEFAULT_MARGIN, ge=0, le=100)
    """How far below the best logit a move of the level `easy` may be. `medium` has three quarters of it."""
    beginner_margin: float | None = Field(None, ge=0, le=1000)
    """The same for the level `beginner`. The default is three times that of `easy`."""
    workers: int = Field(1, ge=1, le=1024)
    """Processes that play and learn together, each with games of its own. Give each a core."""
    device: Literal["cpu", "cuda", "mps"] = "cpu"
    """Where the network runs. The games always run on the CPU."""
    threads: int = Field(1, ge=1, le=256)
    """The most threads that torch may use in a worker. More than 1 pays only for a very large network."""
    network: NetworkConfig = NetworkConfig()
    ppo: PpoConfig = PpoConfig()
    opponents: OpponentsConfig = OpponentsConfig()
    teacher: TeacherConfig = TeacherConfig()
    search: SearchConfig = SearchConfig()
    evaluation: EvaluationConfig = EvaluationConfig()

    @field_validator("algorithm", "device", mode="before")
    @classmethod
    def _in_any_case(cls, name: Any) -> Any:
        return tidy_key(name).replace("_", "-") if isinstance(name, str) else name

    def variants(self) -> list[Variant]:
        """Each player count with each set of rules. The first is the bot's own."""
        game = find_game(self.game)
        with blaming("players"):
            counts = self.players if isinstance(self.players, list) else [self.players or game.default_players]
            for count in counts:
                whole_number(f"The number of players in {game.name}", count, game.players[0], game.players[-1])
        variants: list[Variant] = []
        others = {f"other_rules.{number}": changes for number, changes in enumerate(self.other_rules)}
        for key, changes in {"rules": {}, **others}.items():
            with blaming(key):
                rules = tidy_keys(self.rules) | tidy_keys(changes)
                variants += [Variant.of(game, count, rules) for count in dict.fromkeys(counts)]
        return variants

    def measured_variants(self, purpose: str) -> list[Variant]:
        """`variants`, and with `any_rules` some tables of families. Each purpose has its own."""
        variants = self.variants()
        drawn = family_tables(variants[0].game, Random(f"{purpose} {self.seed}"))
        return [*variants, *islice(drawn, MEASURED_TABLES * self.any_rules)]

    def shares(self) -> list[int]:
        """Of the games, for each of `variants`."""
        return [self.players.count(one.players) if isinstance(self.players, list) else 1 for one in self.variants()]

    def bot_names(self) -> dict[str, list[str]]:
        """The bots that the run plays or learns from, by key."""
        return {
            "evaluation.opponents": self.evaluation.opponents,
            "opponents.bots": self.opponents.bots if self.opponents.bot_games else [],
            "teacher.bot": [self.teacher.bot] if self.teacher.weight else [],
        }
