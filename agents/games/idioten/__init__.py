"""Idioten's rule-based bots, its network, and the restraint of its trained bots."""

from kortspill.agents.games.idioten.expert import expert
from kortspill.agents.games.idioten.expert_v1 import expert_v1
from kortspill.agents.games.idioten.greedy import greedy
from kortspill.agents.games.idioten.network import network
from kortspill.agents.games.idioten.restraint import restrain

NETWORK = network
RESTRAINT = restrain
BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
BOT_VERSIONS = {"greedy": 2, "expert": 2}
MASTER_STEPS = 5500
SEARCHES_PAST_RESTRAINT = True
