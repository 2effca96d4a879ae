"""Rule-based bots for Vri åtter."""

from kortspill.agents.games.vri_atter.expert import expert
from kortspill.agents.games.vri_atter.expert_v1 import expert_v1
from kortspill.agents.games.vri_atter.greedy import greedy
from kortspill.agents.games.vri_atter.guess import guess
from kortspill.agents.games.vri_atter.restraint import restrain

BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
BOT_VERSIONS = {"greedy": 2, "expert": 2}
RESTRAINT = restrain
GUESS = guess
MASTER_STEPS = 10_000
SEARCHES_PAST_RESTRAINT = True
