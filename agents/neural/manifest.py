"""An export's manifest: the bot's metadata, how to build its features from a view, and checksums."""

import hashlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, computed_field

from kortspill.agents.neural.checkpoint import Checkpoint
from kortspill.agents.neural.metadata import BotMetadata
from kortspill.common.errors import KortspillError
from kortspill.common.files import check_size
from kortspill.envs.engine.variant import Variant
from kortspill.envs.spec import Game, NameByName
from kortspill.envs.spec.features import Block, Layout
from kortspill.envs.spec.network import Layer, policy_layers, weight_shapes
from kortspill.envs.spec.records import shown_fields

MANIFEST, MODEL = "manifest.json", "model.onnx"
PLAIN_MASK = "1 for each legal move."
NARROWED_MASK = "1 only for the legal moves that the game's restraint leaves. encode(view) in bot.mjs gives this mask."


class ValueHead(BaseModel):
    """The part of a network that only a search needs, and that the ONNX model therefore lacks."""

    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    layers: tuple[Layer, ...]
    weights: dict[str, bytes]  # as 32-bit floats, little-endian

    @classmethod
    def of(cls, checkpoint: Checkpoint) -> Self:
        layers = value_layers(checkpoint.metadata.layers)
        names = weight_shapes(layers, checkpoint.metadata.shapes)
        return cls(layers=layers, weights={name: checkpoint.weights[name].astype("<f4").tobytes() for name in names})


def value_layers(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    policy = {layer.name for layer in policy_layers(layers)}
    return tuple(layer for layer in layers if layer.name not in policy)


class Manifest(BotMetadata):
    FORMAT: ClassVar[str] = "kortspill-export"

    # By block name, and by the name of each field that a block reads.
    features: dict[str, dict[str, Any]]
    fields: dict[str, dict[str, Any]]
    # Of each house rule that a bot has to learn.
    default_rules: dict[str, Any] = Field(default_factory=dict)
    # For whoever runs the model: what its input `mask` must be.
    mask: str = ""
    # With `any_rules`: the values that it learned of each house rule. It also learned the numbers between two of them.
    family_rules: dict[str, list[Any] | Literal["any"]] | None = None
    # The start and stop of the moves that it never learned, and makes only when it has no other.
    last_resort_moves: tuple[int, int] = (0, 0)
    # The players and the house rules that its kit deals by default.
    kit_players: int | None = None
    kit_rules: dict[str, Any] | None = None
    view_schema: dict[str, Any] = Field(default_factory=dict)  # may be absent
    value_head: ValueHead | None = None
    sha256: dict[str, str]

    @computed_field  # type: ignore[prop-decorator]
    @property
    def env_version(self) -> int:
        return super().env_version

    @property
    def home(self) -> Variant:
        """An export from before the kit has the table of its training."""
        return self.variant if self.kit_rules is None else Variant.of(self.game, self.kit_players, self.kit_rules)


def describe(metadata: BotMetadata, home: Variant) -> Manifest:
    """With no schema and no checksums yet."""
    layout, game = metadata.layout, metadata.variant.game
    fields = {block.field: _describe_field(game, layout, block) for block in layout.blocks}
    if "direction" in shown_fields(game.knowledge):
        fields["direction"] = {"kind": "direction", "default": shown_fields(game.knowledge)["direction"].shown.default}
    features = {
        block.name: {
            "field": block.field,
            "form": block.form.name.lower(),
            "cap": layout.cap(block),
            "seats": block.seats,
            "least": block.least,
            **({"packs": block.packs} if block.packs > 1 else {}),
            **({"names": layout.field(block).vocabulary.names} if block.names else {}),
            "start": layout.spans[block.name].start,
            "stop": layout.spans[block.name].stop,
        }
        for block in layout.blocks
    }
    playing = metadata.model_dump(exclude={"own_network": {"graph"}})
    playing |= {"layers": policy_layers(metadata.layers), "rules": metadata.variant.rules}
    playing |= {"kit_players": home.players, "kit_rules": home.rules}
    playing["last_resort_moves"] = metadata.unlearned_moves.start, metadata.unlearned_moves.stop
    playing["default_rules"] = game.options().model_dump(mode="json", exclude=set(game.options.neutral))
    playing["mask"] = NARROWED_MASK if metadata.restrained else PLAIN_MASK
    if metadata.any_rules and game.families:
        # With no newer house rule filled in, since it would then pass for one that the bot learned.
        playing["rules"] = metadata.rules
        playing["other_players"] = [count for count in game.families.players if count != metadata.players]
        learned = {name: odds for name, odds in game.families.rules.items() if name in metadata.rules}
        playing["family_rules"] = {
            name: [*odds] if isinstance(odds, Mapping) else "any" for name, odds in learned.items()
        }
    return Manifest.of(**playing, features=features, fields=fields, sha256={})


def _describe_field(game: Game, layout: Layout, block: Block) -> dict[str, Any]:
    field = layout.whole_field(block)
    shown = field.shown
    description: dict[str, Any] = {"kind": shown.kind.label, "by_seat": shown.by_seat, "memory": shown.memory}
    if field.vocabulary:
        description["names"] = field.vocabulary.names
    if isinstance(shown.kind, NameByName):
        description["values"] = shown.kind.values
    if block.field.startswith("rules."):
        description["default"] = game.options().model_dump(mode="json")[block.field.removeprefix("rules.")]
    elif shown.default is not ...:
        description["default"] = shown.default
    return description


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def read_export(folder: Path) -> tuple[Manifest, bytes]:
    """The manifest and the ONNX model."""
    manifest = Manifest.read(check_size(folder / MANIFEST).read_bytes().removeprefix(b"\xef\xbb\xbf"), folder)
    model = check_size(folder / MODEL).read_bytes()
    if checksum(model) != manifest.sha256.get(MODEL):
        raise KortspillError(f"Cannot load {folder}: {MODEL} is cut off or changed, as its checksum shows.")
    return manifest, model
