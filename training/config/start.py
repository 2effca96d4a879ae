"""What a run starts from: a new network, or a trained bot's."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from kortspill.agents.loading import check_game, load_checkpoint
from kortspill.agents.neural.architecture import layers_for
from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.mlp import Mlp
from kortspill.agents.neural.restraint import has_restraint
from kortspill.agents.neural.widening import widened
from kortspill.common.errors import KortspillError, quote
from kortspill.common.imports import MODULE_AND_NAME, refuse_script
from kortspill.common.settings import blaming
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Floats, Game, Layer
from kortspill.training.config.schema import TrainConfig

if TYPE_CHECKING:
    from kortspill.training.own_model import OwnModel


def first_checkpoint(config: TrainConfig) -> Checkpoint:
    """The metadata of the run's bot, with those of its weights that are not to be drawn at random."""
    variants = config.variants()
    game = variants[0].game
    if config.network.arguments and not config.network.module:
        with blaming("network.arguments"):
            raise KortspillError("network.arguments are for a class of your own. Name it in network.module.")
    if config.network.module:
        metadata, weights = _own_start(config, variants)
    elif config.start_from:
        with blaming("start_from"):
            start = load_start(config.start_from, game)
            if own := start.metadata.own_network:
                raise KortspillError(
                    f"{config.start_from} has a network of its own, and a checkpoint never causes an import. "
                    f"Name its class yourself, as in --set network.module={quote(own.name)}, with the same arguments."
                )
            if config.algorithm == "maskable-ppo" and Mlp.of(start.metadata.layers) is None:
                raise KortspillError(
                    'maskable-ppo can start only from a checkpoint of its own. "ppo" can start from any.'
                )
        start = _at_these_tables(start, config, variants)
        metadata, weights = _like(start.metadata, variants, start.metadata.layers), start.weights
    elif config.algorithm == "maskable-ppo":
        widths = (config.network.width,) * config.network.depth
        metadata, weights = BotMetadata.new(variants, Mlp(widths, widths, "tanh").layers(len(game.moves))), {}
    else:
        metadata, weights = BotMetadata.new(variants, layers_for(variants, config.network)), {}
    metadata = BotMetadata.of(
        **dict(metadata) | {"any_rules": config.any_rules, "restrained": config.restraint and has_restraint(game)}
    )
    return Checkpoint(metadata.playing(config.temperature, config.near_miss_margin, config.beginner_margin), weights)


def _at_these_tables(start: Checkpoint, config: TrainConfig, variants: list[Variant]) -> Checkpoint:
    """The bot to start from, widened if the run needs a newer `env_version` than it has."""
    game = variants[0].game
    needed = game.spaces[-1].version if config.any_rules else max(variant.spaces().version for variant in variants)
    if needed <= start.metadata.env_version:
        return start
    if config.algorithm == "ppo" and not start.metadata.own_network and (wider := widened(start, variants)):
        return wider
    with blaming("start_from"):
        raise KortspillError(
            f"{config.start_from} has the observation and the moves of env_version {start.metadata.env_version}, and "
            f"this run needs {needed}. Its network cannot be widened. Start from nothing, or learn from that bot with "
            "teacher.bot and teacher.weight."
        )


def _like(start: BotMetadata, variants: list[Variant], layers: Sequence[Layer]) -> BotMetadata:
    """With the observation and the moves that the weights of `start` fit."""
    return BotMetadata.new(variants, layers, start.blocks, len(start.moves))


def _own_start(config: TrainConfig, variants: list[Variant]) -> tuple[BotMetadata, dict[str, Floats]]:
    with blaming("start_from"):
        start = load_start(config.start_from, variants[0].game) if config.start_from else None
    start = start and _at_these_tables(start, config, variants)
    metadata = _like(start.metadata, variants, ()) if start else BotMetadata.new(variants, ())
    with blaming("network.module"):
        if config.algorithm != "ppo":
            raise KortspillError(f'A network of your own needs the algorithm "ppo", not "{config.algorithm}".')
        model = _own_model(config, metadata)
        from kortspill.training.own_model import with_graph

        metadata = with_graph(metadata, model)
    for name, weight in start.weights.items() if start else ():
        if metadata.weight_shapes.get(name) != weight.shape:
            with blaming("start_from"):
                raise KortspillError(
                    f"{config.start_from} has another network: {config.network.module} has no weight {name!r} of "
                    f"{weight.shape}. To learn from that bot instead, set teacher.bot and teacher.weight."
                )
    return metadata, start.weights if start else {}


def check_unchanged(config: TrainConfig, metadata: BotMetadata) -> None:
    """A run's checkpoints play the graph that was traced at its start, which an edit to the class would outdate."""
    if metadata.own_network:
        from kortspill.training.own_model import plays_as

        if not plays_as(metadata, _own_model(config, metadata)):
            raise KortspillError(
                f"The network {config.network.module} has changed since the run began. "
                "Put it back as it was, or start a new run from the run's bot with --from."
            )


def _own_model(config: TrainConfig, metadata: BotMetadata) -> "OwnModel":
    name = config.network.module
    refuse_script(name, "A network of your own", "Class")
    if not MODULE_AND_NAME.fullmatch(name):
        raise KortspillError(f"Name a network of your own as module:Class, not {quote(name)}.")
    # Only such a run needs torch before it starts.
    from kortspill.training.own_model import OwnModel

    return OwnModel(name, config.network.arguments, metadata, config.seed)


def load_start(bot: str, game: Game) -> Checkpoint:
    checkpoint = load_checkpoint(bot, game, any_game=True)
    metadata = checkpoint.metadata
    # Games that differ only in their rules can start from each other's bots.
    if (metadata.variant.game.knowledge, metadata.variant.game.moves.names) != (game.knowledge, game.moves.names):
        check_game(bot, metadata.variant.game, game)
    if metadata.own_network or "value" in metadata.shapes:
        return checkpoint
    # An older export has no value, so a new one is read from what the last linear layer for the whole table reads.
    wide = {name for name, (rows, width) in metadata.shapes.items() if rows == 1 and width > 1}
    last = [layer for layer in metadata.layers if layer.kind == "linear" and layer.inputs[0] in wide][-1]
    inputs = Layer(name="value_inputs", kind="concat", inputs=last.inputs)
    layers = *metadata.layers, inputs, Layer(name="value", kind="linear", inputs=(inputs.name,), width=1)
    return Checkpoint(BotMetadata.of(**metadata.model_dump() | {"layers": layers}), checkpoint.weights)
