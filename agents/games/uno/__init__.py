"""Rule-based bots for Uno, and the restraint on its trained bots."""

from kortspill.agents.games.uno.expert import expert
from kortspill.agents.games.uno.expert_v1 import expert_v1
from kortspill.agents.games.uno.greedy import greedy
from kortspill.agents.games.uno.guess import guess
from kortspill.agents.games.uno.restraint import restrain

BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
BOT_VERSIONS = {"expert": 2}
RESTRAINT = restrain
GUESS = guess
MASTER_STEPS = 10_000
SEARCHES_PAST_RESTRAINT = True
