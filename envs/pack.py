"""The standard pack of 52 cards. A card's number is 13 times its suit plus its rank."""

from kortspill.envs.fields import Vocabulary

SUITS = Vocabulary(("clubs", "diamonds", "hearts", "spades"), range(4))
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
CARD_NAMES = tuple(f"{rank}{suit[0].upper()}" for suit in SUITS.names for rank in RANKS)
