"""How the cards that a seat cannot see are shuffled or filled in. What it knows is as in Uno."""

from kortspill.envs.games.glass.state import ANY_CARD, PACK, GlassKnowledge, GlassState, Phase
from kortspill.envs.games.uno.hidden import check_phase, redeal_colours, restore_colours
from kortspill.envs.rulekit import rule
from kortspill.envs.spec import NONE, KortspillError


@rule
def redeal(s: GlassState, seat: int) -> None:
    redeal_colours(s, seat, s.phase == Phase.PLAY)


def restore(k: GlassKnowledge, s: GlassState) -> None:
    restore_colours(k, s, GlassKnowledge, PACK, k.phase == Phase.PLAY)
    if k.colour == NONE and k.first_card != ANY_CARD:
        raise KortspillError("The view's 'colour' cannot be null in Glass, unless 'first_card' is 'any'.")
    check_phase(k, k.phase == Phase.COLOUR, k.phase == Phase.MORE)
    if k.phase == Phase.DRAWN and k.draws == 0:
        raise KortspillError("In the phase 'drawn', the view's 'draws' must be 1 or 2.")
    drew = k.phase in (Phase.DRAWN, Phase.MORE)
    if not k.over and ((k.laid and k.phase != Phase.MORE) or ((k.draws or k.stuck) and not drew)):
        raise KortspillError("The view's 'laid', 'draws' and 'stuck' do not fit its 'phase'.")
