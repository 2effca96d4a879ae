"""The kit's core: the border between an app and a game's rules, as rules that run only compiled.

It is the same for every game. `agents.export.data` describes the game to it, and `agents.export.entries` links it to
the game's own rules. It allocates nothing, keeps nothing between calls, and reads and writes JSON.
"""
