"""What PPO learns from, and what it asks of a network."""

from typing import NamedTuple, Protocol

from kortspill.envs.spec import Floats, Ints, Mask

# The parts of the loss, and what else is worth watching.
TERMS = ("policy_loss", "value_loss", "entropy", "kl", "clipped", "teacher_loss")


class Batch(NamedTuple):
    """One row for each of the learner's decisions. Its arrays are reused by the next rollout."""

    observations: Floats
    masks: Mask
    moves: Ints
    advice: Ints  # the teacher's moves, where `advice_weights` is above 0
    advice_weights: Floats
    log_probabilities: Floats
    advantages: Floats  # scaled to a mean of 0 and a spread of 1
    returns: Floats
    usable: Ints  # the rows whose advantage is known


class Choices(NamedTuple):
    moves: Ints
    log_probabilities: Floats
    values: Floats


class LossWeights(NamedTuple):
    clip: float
    value: float
    entropy: float


class Network(Protocol):
    """Runs a `Model`, which holds the weights and their gradients."""

    def refresh(self) -> None:
        """Call this after a change to the weights."""

    def act(self, observations: Floats, masks: Mask, uniforms: Floats) -> Choices:
        """Draw a move in each position, by a random number from 0 up to 1."""

    def backward(self, batch: Batch, rows: Ints, loss: LossWeights) -> Floats:
        """Set the gradients to those of these rows' mean loss. Return the means of TERMS."""
