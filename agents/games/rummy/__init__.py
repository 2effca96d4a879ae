"""Rule-based bots for contract rummy. They leave it to the solver how to lay, with either mask."""

from kortspill.agents.games.rummy.expert import expert
from kortspill.agents.games.rummy.expert_v1 import expert_v1
from kortspill.agents.games.rummy.greedy import greedy
from kortspill.agents.games.rummy.guess import guess
from kortspill.agents.games.rummy.network import network
from kortspill.agents.games.rummy.restraint import restrain

GUESS = guess
NETWORK = network
RESTRAINT = restrain
BOTS = {"greedy": greedy, "expert": expert, "expert-v1": expert_v1}
BOT_VERSIONS = {"expert": 2}
# Deep buys make large hands, which the solver is slower at.
MASTER_STEPS = {"liverpool": 3700, "remi": 3900, "kort-og-lang": 2300}
