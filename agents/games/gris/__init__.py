"""Rule-based bots for Gris."""

from kortspill.agents.games.gris.expert_v1 import expert_v1
from kortspill.agents.games.gris.greedy import greedy
from kortspill.agents.games.gris.guess import guess
from kortspill.agents.games.gris.network import network

GUESS = guess
NETWORK = network
BOTS = {"greedy": greedy, "expert": expert_v1, "expert-v1": expert_v1}
