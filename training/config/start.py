"""What a run starts from: a new network, or a trained bot's."""

from kortspill.agents.loading import check_game, load_checkpoint
from kortspill.agents.neural.architecture import layers_for
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.mlp import Mlp
from kortspill.common.errors import KortspillError
from kortspill.common.settings import blaming
from kortspill.envs.spec import Game, Layer
from kortspill.training.config.schema import TrainConfig


def first_checkpoint(config: TrainConfig) -> Checkpoint:
    """The metadata of the run's bot, with those of its weights that are not to be drawn at random."""
    variants = config.variants()
    game = variants[0].game
    if config.start_from:
        with blaming("start_from"):
            start = load_start(config.start_from, game)
            if config.algorithm == "maskable-ppo" and Mlp.of(start.metadata.layers) is None:
                raise KortspillError(
                    'maskable-ppo can start only from a checkpoint of its own. "ppo" can start from any.'
                )
        metadata, weights = BotMetadata.new(variants, start.metadata.layers, start.metadata.blocks), start.weights
    elif config.algorithm == "maskable-ppo":
        widths = (config.network.width,) * config.network.depth
        metadata, weights = BotMetadata.new(variants, Mlp(widths, widths, "tanh").layers(len(game.moves))), {}
    else:
        metadata, weights = BotMetadata.new(variants, layers_for(variants, config.network)), {}
    return Checkpoint(metadata.playing(config.temperature, config.near_miss_margin), weights)


def load_start(bot: str, game: Game) -> Checkpoint:
    checkpoint = load_checkpoint(bot, game, any_game=True)
    metadata = checkpoint.metadata
    # Games that differ only in their rules can start from each other's bots.
    if (metadata.variant.game.knowledge, metadata.moves) != (game.knowledge, game.moves.names):
        check_game(bot, metadata.variant.game, game)
    if "value" in metadata.shapes:
        return checkpoint
    # An export has no value, so a new one is read from what the last linear layer for the whole table reads.
    wide = {name for name, (rows, width) in metadata.shapes.items() if rows == 1 and width > 1}
    last = [layer for layer in metadata.layers if layer.kind == "linear" and layer.inputs[0] in wide][-1]
    inputs = Layer(name="value_inputs", kind="concat", inputs=last.inputs)
    layers = *metadata.layers, inputs, Layer(name="value", kind="linear", inputs=(inputs.name,), width=1)
    return Checkpoint(BotMetadata.of(**metadata.model_dump() | {"layers": layers}), checkpoint.weights)
