"""Rule-based bots for Uno."""

from kortspill.agents.games.uno.expert_v1 import expert_v1
from kortspill.agents.games.uno.greedy import greedy

BOTS = {"greedy": greedy, "expert": expert_v1, "expert-v1": expert_v1}
