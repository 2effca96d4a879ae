"""How a tournament goes on after an upgrade of kortspill has replaced or corrected what it was begun with."""

from dataclasses import replace

from kortspill.agents.bot import Bot
from kortspill.agents.loading import load_bot
from kortspill.agents.naming import frozen_name
from kortspill.eval.runner import is_users
from kortspill.eval.tournament.entrants import Entrants
from kortspill.eval.tournament.folder import Setup, identity


def with_frozen_bots(entrants: Entrants, saved: Setup) -> tuple[Entrants, list[str]]:
    """Each shipped bot as it was when the tournament began, and a sentence for each that is another today."""
    bots, sentences = [], []
    for name, bot in zip(entrants.names, entrants.bots, strict=True):
        bots.append(_as_begun(bot, saved.bots.get(name)))
        if bots[-1] is not bot:
            sentences.append(f"{name} plays as {bots[-1].name}, which is the bot that this tournament began with.")
    return replace(entrants, bots=bots), sentences


def _as_begun(bot: Bot, begun: str | None) -> Bot:
    name = frozen_name(bot.name, bot.game)
    if identity(bot) == begun or name == bot.name or is_users(bot):
        return bot
    frozen = load_bot(name, bot.game)
    return frozen if identity(frozen) == begun else bot


def corrections(saved: Setup, now: Setup) -> list[str]:
    """A sentence for the game, and for each rule-based bot or search, that has a higher version now."""
    versions = [(f"The game {now.game}", saved.game_version, now.game_version)]
    versions += [(f"The bot {name}", saved.bot_versions.get(name, 1), one) for name, one in now.bot_versions.items()]
    return [
        f"{what} has been corrected since this tournament began. "
        f"The games up to the upgrade had its version {was}, and any later ones have version {is_now}."
        for what, was, is_now in versions
        if was < is_now
    ]
