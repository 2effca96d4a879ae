"""The beginner: a random playable card, and with an eight the suit it holds most."""

from kortspill.agents.games.vri_atter.stalls import eights_go_round, suit_to_try
from kortspill.envs.games.vri_atter.cards import FIRST_MOVE, count_suit, is_eight
from kortspill.envs.games.vri_atter.state import VriAtterKnowledge
from kortspill.envs.rulekit import CARD_COUNT, SUIT_COUNT, any_move, below, rule
from kortspill.envs.spec import NONE, Ints, Mask


@rule
def greedy(k: VriAtterKnowledge, mask: Mask, rng: Ints) -> int:
    # Starting from a random suit breaks ties at random.
    first = longest = below(rng, SUIT_COUNT)
    for steps in range(1, SUIT_COUNT):
        if count_suit(k.hand, (first + steps) % SUIT_COUNT) > count_suit(k.hand, longest):
            longest = (first + steps) % SUIT_COUNT
    named = suit_to_try(k) if eights_go_round(k) else longest
    move, count = NONE, 0
    for card in range(CARD_COUNT):
        play = FIRST_MOVE[card] + (named if is_eight(card) else 0)
        if mask[play]:
            count += 1
            move = play if below(rng, count) == 0 else move
    return any_move(k, mask, rng) if move == NONE else move
