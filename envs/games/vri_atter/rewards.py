"""What training is rewarded by. Who wins a match says little about one move, so there it is the points of each deal."""

from kortspill.envs.games.vri_atter.seats import count_in_match
from kortspill.envs.games.vri_atter.state import VriAtterState
from kortspill.envs.rulekit import rule

# About what a hand holds when another player goes out.
POINTS_PER_REWARD = 25


@rule
def reward_lead(s: VriAtterState, sign: int) -> None:
    """Add each seat's lead over the others in the match, or with a `sign` of -1 take it off."""
    others = count_in_match(s) - 1
    # The winner of a deal scores all the others' hands toward a target.
    worth = sign / POINTS_PER_REWARD * (-1 if s.rules.eliminate_at else 1 / others)
    for seat in range(s.players):
        for other in range(s.players):
            if not (s.eliminated[seat] or s.eliminated[other]):
                s.training_rewards[seat] += worth * (s.scores[seat] - s.scores[other]) / others


@rule
def reward_win(s: VriAtterState) -> None:
    """The payoff, in a game of one deal."""
    winners = 0
    for seat in range(s.players):
        winners += int(s.places[seat] == 0)
    for seat in range(s.players if winners < s.players else 0):
        s.training_rewards[seat] += 1 / winners if s.places[seat] == 0 else -1 / (s.players - winners)
