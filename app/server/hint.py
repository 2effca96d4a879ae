"""What a bot would do in the person's seat. The terminal gives the same hints."""

from kortspill.agents.advice import Advice, advise
from kortspill.agents.bot import Bot
from kortspill.envs.hosting.session import Session
from kortspill.envs.views.view import read_view


def hint(bot: Bot, session: Session) -> Advice:
    position = read_view(session.view)
    if not bot.listens:
        return advise(bot, position)
    # A view has no events. At the table, the bot hears this seat's as it would any other's.
    legal = bot.checked(position).view["legal"]
    move = bot.game.moves.names[bot.choose(session.tables, session.tables.rows)[0]]
    return Advice(bot.game.name, bot.name, move, {move: 1.0} | {other: 0.0 for other in legal if other != move})
