"""Rule-based bots for Gris."""

from kortspill.agents.gris.expert_v1 import expert_v1
from kortspill.agents.gris.greedy import greedy
from kortspill.agents.gris.guess import guess

GUESS = guess
BOTS = {"greedy": greedy, "expert": expert_v1, "expert-v1": expert_v1}
