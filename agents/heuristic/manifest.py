"""The manifest of a rule-based bot's export, which makes that folder a BOT."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from kortspill.agents.heuristic.bot import RuleBot, strategies
from kortspill.common.errors import KortspillError, unknown
from kortspill.common.json_files import read_json
from kortspill.envs.engine.variant import Variant

FORMAT, VERSION = "kortspill-rule-export", 1


class RuleManifest(BaseModel):
    format: str = FORMAT
    format_version: int = VERSION
    game: str
    game_version: int
    players: int
    rules: dict[str, Any]
    bot: str


def exported_rule_bot(manifest: Path, seed: int | None) -> RuleBot | None:
    """None if the manifest is of another format."""
    document = read_json(manifest)
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        return None
    try:
        stated = RuleManifest.model_validate(document)
    except ValidationError as error:
        raise KortspillError(f"Cannot load {manifest}: it is damaged ({error.errors()[0]['msg']}).") from None
    if stated.format_version > VERSION:
        raise KortspillError(f"{manifest} has the newer format {stated.format_version}. Upgrade kortspill.")
    variant = Variant.of(stated.game, stated.players, stated.rules)
    if stated.bot not in strategies(variant.game):
        raise KortspillError(f"Cannot load {manifest}: {unknown('bot', stated.bot, strategies(variant.game))}")
    bot = RuleBot(stated.bot, variant.game, seed)
    bot.name, bot.home = str(manifest.parent), variant
    return bot
