"""What a run starts from: a new network, or a trained bot's."""

from pathlib import Path

import numpy as np

from kortspill.agents.card import BotCard
from kortspill.agents.checkpoint import Checkpoint
from kortspill.agents.loading import check_game, load_checkpoint
from kortspill.agents.manifest import MANIFEST, read_export
from kortspill.agents.network import Layer, policy_layers
from kortspill.envs.errors import KortspillError
from kortspill.envs.game import Game
from kortspill.envs.settings import blaming
from kortspill.training.architecture import layers_for
from kortspill.training.config import TrainConfig
from kortspill.training.mlp import Mlp


def first_checkpoint(config: TrainConfig) -> Checkpoint:
    """The card of the run's bot, with those of its weights that are not to be drawn at random."""
    home = config.variants()[0]
    game = home.game
    if config.start_from:
        with blaming("start_from"):
            start = load_start(config.start_from, game)
            if config.algorithm == "maskable-ppo" and Mlp.of(start.card.layers) is None:
                raise KortspillError(
                    'maskable-ppo can start only from a checkpoint of its own. "ppo" can start from any.'
                )
        return Checkpoint(BotCard.new(home, start.card.layers, config.temperature, start.card.blocks), start.weights)
    if config.algorithm == "maskable-ppo":
        widths = (config.network.width,) * config.network.depth
        layers = Mlp(widths, widths, "tanh").layers(len(game.moves))
    else:
        layers = layers_for(game, config.network)
    return Checkpoint(BotCard.new(home, layers, config.temperature), {})


def load_start(bot: str, game: Game) -> Checkpoint:
    folder = Path(bot).expanduser()
    if not (folder / MANIFEST).exists():
        return load_checkpoint(bot, game)
    checkpoint = _from_export(folder)
    check_game(bot, checkpoint.card.variant.game, game)
    return checkpoint


def _from_export(folder: Path) -> Checkpoint:
    """An export has no value, so a new one is read from what the policy's last linear layer reads."""
    import onnx

    manifest, model = read_export(folder)
    graph = onnx.load_from_string(model).graph
    constants = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    linears = [layer for layer in policy_layers(manifest.layers) if layer.kind == "linear"]
    weights = {}
    for layer, node in zip(linears, (node for node in graph.node if node.op_type == "Gemm"), strict=True):
        weights[f"{layer.name}.weight"] = np.ascontiguousarray(constants[node.input[1]].T)
        weights[f"{layer.name}.bias"] = constants[node.input[2]]
    value = Layer(name="value", kind="linear", inputs=("value_inputs",), width=1)
    layers = (
        *policy_layers(manifest.layers),
        Layer(name=value.inputs[0], kind="concat", inputs=linears[-1].inputs),
        value,
    )
    return Checkpoint(BotCard.new(manifest.variant, layers, manifest.temperature, manifest.blocks), weights)
