"""Rule-based bots for Gris."""

from kortspill.agents.games.gris.expert import expert
from kortspill.agents.games.gris.expert_v1 import expert_v1
from kortspill.agents.games.gris.greedy import greedy
from kortspill.agents.games.gris.guess import guess
from kortspill.agents.games.gris.network import network
from kortspill.agents.games.gris.restraint import restrain

GUESS = guess
NETWORK = network
RESTRAINT = restrain
BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
BOT_VERSIONS = {"greedy": 2, "expert": 2}
# No search has shown a gain over `hard` here, so `master` makes the move that it is proposed.
MASTER_STEPS = 1
