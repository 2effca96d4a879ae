"""The beginner: a random playable card, and with an eight the suit it holds most."""

from kortspill.agents.rule_bot import any_move
from kortspill.envs.compiler import rule
from kortspill.envs.dice import below
from kortspill.envs.fields import NONE
from kortspill.envs.game import Mask
from kortspill.envs.pack import CARD_COUNT, SUIT_COUNT
from kortspill.envs.records import Ints
from kortspill.envs.vri_atter.cards import FIRST_MOVE, count_suit, is_eight
from kortspill.envs.vri_atter.state import VriAtterKnowledge


@rule
def greedy(k: VriAtterKnowledge, mask: Mask, dice: Ints) -> int:
    # Starting from a random suit breaks ties at random.
    first = longest = below(dice, SUIT_COUNT)
    for steps in range(1, SUIT_COUNT):
        if count_suit(k.hand, (first + steps) % SUIT_COUNT) > count_suit(k.hand, longest):
            longest = (first + steps) % SUIT_COUNT
    move, count = NONE, 0
    for card in range(CARD_COUNT):
        play = FIRST_MOVE[card] + (longest if is_eight(card) else 0)
        if mask[play]:
            count += 1
            move = play if below(dice, count) == 0 else move
    return any_move(k, mask, dice) if move == NONE else move
