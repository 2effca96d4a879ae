"""Contracts as the house rule writes them: SSR, R7 or RRR!"""

import re
from itertools import product
from typing import Any

import numpy as np

from kortspill.envs.games.rummy.cards import LONGEST_RUN
from kortspill.envs.games.rummy.contract import MOST_MELDS
from kortspill.envs.spec import NONE, KortspillError, Names, Vocabulary, quote

MOST_MELDS_AT_ONCE = 3
RUN_LENGTHS = range(3, LONGEST_RUN + 1)
CONTRACT = re.compile(r"(?P<melds>[SR]+)(?P<length>[0-9]{1,2})?(?P<at_once>!)?")

# The sets, runs, least length of a run and "at once" of each. A length of NONE stands for the house rule's.
_TERMS = {
    f"{melds}{'' if length == NONE else length}{'!' * at_once}": (melds.count("S"), melds.count("R"), length, at_once)
    for at_once, most in enumerate((MOST_MELDS, MOST_MELDS_AT_ONCE))
    for length in (NONE, *RUN_LENGTHS)
    for count in range(1, most + 1)
    for melds in map("".join, product("SR", repeat=count))
    if length == NONE or "R" in melds
}
CONTRACTS = Vocabulary(_TERMS)
TERMS = np.array(list(_TERMS.values()), np.int8)


class Contracts(Names):
    def load(self, value: Any, vocabulary: Vocabulary) -> Any:
        for text in value:
            if text not in vocabulary.index:
                raise KortspillError(f"In the house rule 'contracts', {quote(text)} {_fault(text)}")
        return super().load(value, vocabulary)


def _fault(text: str) -> str:
    parts = CONTRACT.fullmatch(text)
    if " " in text:
        return "could be one contract or several. Use no spaces, and a comma between two, as in SS,SR."
    if not parts or (parts["length"] and "R" not in text):
        return "is none. Write S for each set and R for each run, as in SSR, R7 or RRR!"
    if len(parts["melds"]) > (MOST_MELDS_AT_ONCE if parts["at_once"] else MOST_MELDS):
        return f"has too many melds. The limit is {MOST_MELDS}, or {MOST_MELDS_AT_ONCE} with a '!'."
    return f"cannot be met: a run has from 3 to {LONGEST_RUN} cards."
