import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kortspill.envs.engine.seeds import BOT, MAX_SEED, PLAY, seed_words, write_seed_words


@given(st.integers(0, MAX_SEED), st.integers(PLAY, BOT))
def test_a_host_with_no_numpy_makes_the_same_words_of_a_seed(seed, purpose):
    words = np.zeros(2, np.int64)
    write_seed_words(seed % 2**32, seed >> 32, purpose, words)
    assert words.tolist() == seed_words(seed, purpose).tolist()
