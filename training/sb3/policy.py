"""Reading a live Stable-Baselines3 model as one of our networks."""

from collections.abc import Iterator
from itertools import cycle
from typing import Any, Literal

from stable_baselines3.common.torch_layers import FlattenExtractor, MlpExtractor
from torch import nn

from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.agents.neural.mlp import Mlp
from kortspill.common.errors import KortspillError
from kortspill.envs.engine.variant import Variant
from kortspill.training.learner import arrays_of
from kortspill.training.sb3.wrappers import check_wrappers

ACTIVATIONS: dict[Literal["relu", "tanh"], type[nn.Module]] = {"tanh": nn.Tanh, "relu": nn.ReLU}
PREDICTING = (
    "predict",
    "_predict",
    "obs_to_tensor",
    "get_distribution",
    "extract_features",
    "_get_action_dist_from_latent",
)


def read_policy(policy: Any) -> tuple[Mlp, nn.ModuleDict]:
    """Its shape, and its own linear layers under our names."""
    towers: Any = getattr(policy, "mlp_extractor", None)
    used = getattr(policy, "activation_fn", None)
    activation = next((name for name, kind in ACTIVATIONS.items() if kind is used), None)
    if towers is None or activation is None or hasattr(policy, "lstm_actor"):
        raise KortspillError("Give a live MaskablePPO model with an MlpPolicy whose activation is Tanh or ReLU.")
    for part in _own_parts(policy, ACTIVATIONS[activation]):
        raise KortspillError(f"A bot cannot copy the model's {part}. Train with a plain MlpPolicy.")
    hidden = [list(stack)[::2] for stack in (towers.policy_net, towers.value_net)]
    mlp = Mlp(tuple(one.out_features for one in hidden[0]), tuple(one.out_features for one in hidden[1]), activation)
    names = [layer.name for layer in mlp.layers(policy.action_net.out_features) if layer.kind == "linear"]
    linears = [*hidden[0], policy.action_net, *hidden[1], policy.value_net]
    return mlp, nn.ModuleDict(dict(zip(names, linears, strict=True)))


def _own_parts(policy: Any, activation: type[nn.Module]) -> Iterator[str]:
    """The user's own code and layers on the way from an observation to a move."""
    for name in PREDICTING:
        if not (method := getattr(policy, name)).__module__.startswith(("stable_baselines3.", "sb3_contrib.")):
            yield method.__qualname__
    parts: list[tuple[Any, type]] = [
        (policy.pi_features_extractor, FlattenExtractor),
        (policy.mlp_extractor, MlpExtractor),
    ]
    parts += zip(getattr(policy.mlp_extractor, "policy_net", ()), cycle((nn.Linear, activation)))
    parts.append((policy.action_net, nn.Linear))
    yield from (type(part).__name__ for part, kind in parts if type(part) is not kind)


def variant_of(model: Any) -> Variant | None:
    """The variant of the model's environment, if it has one of ours."""
    env = model.get_env()
    variant = env.get_attr("variant", 0)[0] if env is not None and env.has_attr("variant") else None
    return variant if isinstance(variant, Variant) else None


def checkpoint_of(model: Any, home: Variant) -> Checkpoint:
    mlp, linears = read_policy(model.policy)
    check_wrappers(model, variant_of(model))
    moves = model.policy.action_net.out_features
    by_size = {((one.layout.size,), one.moves): one for one in home.game.spaces}
    if not (spaces := by_size.get((model.observation_space.shape, moves))):
        sizes = " or ".join(f"{features} features and {count} moves" for (features,), count in by_size)
        raise KortspillError(
            f"The model has observations of {model.observation_space.shape} and {moves} moves, "
            f"but {home.game.name} has {sizes}."
        )
    blocks = [block.name for block in spaces.layout.blocks]
    metadata = BotMetadata.new([home], mlp.layers(moves), blocks, moves)
    metadata = metadata.model_copy(update={"decisions": model.num_timesteps})
    if not all(one.isfinite().all() for one in linears.parameters()):
        raise KortspillError("The model's weights are not finite: its training has diverged.")
    return Checkpoint(metadata, arrays_of(linears.state_dict()))
