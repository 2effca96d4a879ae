"""Train, evaluate and export opponents for the card games that Nordic families play.

`__init__.pyi` lists the public names. Each is imported when first used, so that importing the package loads
neither Numba nor torch.
"""

import lazy_loader

from kortspill.registries import register_games

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

register_games()
