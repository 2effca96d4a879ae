"""A user's bot may draw on the global random generators. A seed should decide its games all the same."""

import random
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

import numpy as np


@contextmanager
def seeded_globals(entropy: Sequence[int]) -> Iterator[None]:
    """Afterwards, the generators are as they were."""
    for_python, for_numpy, for_torch = np.random.SeedSequence(entropy).generate_state(3).tolist()
    with ExitStack() as restore:
        restore.callback(random.setstate, random.getstate())
        random.seed(for_python)
        restore.callback(np.random.set_state, np.random.get_state(legacy=False))
        np.random.seed(for_numpy)
        if torch := sys.modules.get("torch"):
            restore.callback(torch.set_rng_state, torch.get_rng_state())
            torch.default_generator.manual_seed(for_torch)
        yield
