"""How families play Glass."""

from kortspill.envs.spec import Families

FAMILIES = Families(
    players={2: 14, 3: 18, 4: 26, 5: 15, 6: 11, 7: 5, 8: 5, 9: 3, 10: 3},
    rules={
        "four_on_four": {True: 7, False: 3},
        "reverse_skips": {True: 3, False: 1},
        "first_card": {"number": 3, "any": 2},
    },
)
