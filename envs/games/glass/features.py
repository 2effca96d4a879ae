"""The observation of Glass, in each `env_version`."""

from kortspill.envs.games.glass.state import NAME_COLOUR, GlassOptions, Phase
from kortspill.envs.games.uno.features import ALL_PHASES, LAID, LARGE_HAND_SIZES, colour_blocks
from kortspill.envs.spec import Block, Form, OlderSpaces

RELEASED_BLOCKS = (
    *colour_blocks(Phase.COLOUR),
    Block("previous-known-cards.v1", "known_cards", Form.SCALED, seats=(-1,)),
    LARGE_HAND_SIZES,
    Block("draws.v1", "draws", Form.SCALED, cap=2),
    LAID,
    Block("silent.v1", "silent", Form.SCALED),
    Block("four-on-four.v1", "rules.four_on_four", Form.SCALED),
    Block("reverse-skips.v1", "rules.reverse_skips", Form.SCALED),
)

BLOCKS = (*RELEASED_BLOCKS, ALL_PHASES, Block("first-card.v1", "rules.first_card", Form.SCALED))


def _lacks(players: int, options: GlassOptions) -> str | None:
    return "naming the colour of a wild that starts the pile" if options.first_card == "any" else None


OLDER_SPACES = (OlderSpaces(blocks=RELEASED_BLOCKS, moves=NAME_COLOUR, lacks=_lacks),)
