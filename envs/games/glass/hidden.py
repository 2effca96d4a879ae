"""How the cards that a seat cannot see are shuffled or filled in. What it knows is as in Uno."""

from kortspill.envs.games.glass.state import PACK, GlassKnowledge, GlassState, Phase
from kortspill.envs.games.uno.cards import is_number
from kortspill.envs.games.uno.hidden import redeal_colours, restore_colours
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import NONE, KortspillError


@rule
def redeal(s: GlassState, seat: int) -> None:
    redeal_colours(s, seat, s.phase == Phase.PLAY)


def restore(k: GlassKnowledge, s: GlassState) -> None:
    restore_colours(k, s, GlassKnowledge, PACK, k.phase == Phase.PLAY)
    if k.colour == NONE:
        raise KortspillError("The view's 'colour' cannot be null in Glass.")
    if k.phase == Phase.MORE and not (is_number(k.top) and k.laid > 0):
        raise KortspillError("In the phase 'more', the view's 'top' must be a number and 'laid' at least 1.")
    if k.phase == Phase.DRAWN and k.draws == 0:
        raise KortspillError("In the phase 'drawn', the view's 'draws' must be 1 or 2.")
    drew = k.phase in (Phase.DRAWN, Phase.MORE)
    if not k.over and ((k.laid and k.phase != Phase.MORE) or ((k.draws or k.stuck) and not drew)):
        raise KortspillError("The view's 'laid', 'draws' and 'stuck' do not fit its 'phase'.")
