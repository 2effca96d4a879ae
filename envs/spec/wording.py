"""How a game is put into words for a person."""


class Wording:
    pass
