"""Stable-Baselines3's MlpPolicy as our layers: one stack for the policy and one for the value."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Self

from kortspill.envs.spec.network import Layer


class Mlp(NamedTuple):
    policy_widths: tuple[int, ...]
    value_widths: tuple[int, ...]
    activation: Literal["relu", "tanh"]

    def layers(self, moves: int) -> list[Layer]:
        return [*self._stack("logits", self.policy_widths, moves), *self._stack("value", self.value_widths, 1)]

    def _stack(self, output: str, widths: Sequence[int], output_width: int) -> list[Layer]:
        layers, below = [], "observation"
        for depth, width in enumerate(widths):
            linear = Layer(name=f"{output}_linear{depth}", kind="linear", inputs=(below,), width=width)
            below = f"{output}_{self.activation}{depth}"
            layers += [linear, Layer(name=below, kind=self.activation, inputs=(linear.name,))]
        return [*layers, Layer(name=output, kind="linear", inputs=(below,), width=output_width)]

    @classmethod
    def of(cls, layers: Sequence[Layer]) -> Self | None:
        """The one that has these layers, if any."""

        def widths(prefix: str) -> tuple[int, ...]:
            return tuple(layer.width for layer in layers if layer.width and layer.name.startswith(prefix))

        has_relu = any(layer.kind == "relu" for layer in layers)
        mlp = cls(widths("logits_"), widths("value_"), "relu" if has_relu else "tanh")
        return mlp if mlp.layers(sum(widths("logits")[-1:])) == list(layers) else None
