"""How a game's recipe changes when the aim is a best response to one bot."""

from kortspill.training.config.resolve import MAX_BATCH, Values
from kortspill.training.config.schema import MOST_STEPS, PpoConfig, TrainConfig

# At the full step size and entropy, a strong bot first gets worse, and minutes do not repair that.
SHARE_FOR_A_COPY = 0.25


def response_to(bot: str, from_copy: bool, restraint: bool) -> Values:
    return {
        "opponents": {"bots": [bot], "bot_games": 1, "league_games": 0},
        "other_rules": [],
        # A response may be as absurd as it likes, but the copy of a restrained bot has never learned those moves.
        "restraint": restraint,
        "evaluation.opponents": [bot],
        "ppo": {"other_table_games": 0, "forgetful_games": 0},
        # From a copy of the bot, the response need not first learn the game.
        "start_from": bot if from_copy else "",
    }


def response_pace(config: TrainConfig, recipe: PpoConfig) -> Values:
    """The response has only one seat, so it takes more steps to fill a batch."""
    ppo = config.ppo
    # MaskablePPO's steps count only its own decisions as it is.
    seats = config.variants()[0].players if config.algorithm == "ppo" else 1
    gentler = ("learning_rate", "hidden_learning_rate", "entropy", "final_entropy") if config.start_from else ()
    steps = min(ppo.steps * seats, MOST_STEPS, MAX_BATCH // ppo.games)
    return {"ppo": {"steps": steps} | {key: getattr(recipe, key) * SHARE_FOR_A_COPY for key in gentler}}
