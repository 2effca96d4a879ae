"""Rule-based bots for Idioten."""

from kortspill.agents.games.idioten.expert import expert
from kortspill.agents.games.idioten.expert_v1 import expert_v1
from kortspill.agents.games.idioten.greedy import greedy

BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
