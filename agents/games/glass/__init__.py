"""Rule-based bots for Glass."""

from kortspill.agents.games.glass.expert import expert
from kortspill.agents.games.glass.expert_v1 import expert_v1
from kortspill.agents.games.glass.greedy import greedy

BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
