"""Rule-based bots for Gris."""

from kortspill.agents.gris.expert_v1 import expert_v1
from kortspill.agents.gris.greedy import greedy

BOTS = {"greedy": greedy, "expert": expert_v1, "expert-v1": expert_v1}
