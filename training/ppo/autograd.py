"""Drawing moves and working out PPO's gradients with torch: on a GPU, with threads, or for a large or own network."""

from typing import Any

import torch
from numpy.typing import NDArray
from torch import Tensor

from kortspill.envs.spec import Floats, Ints, Mask
from kortspill.training.learner import diverged
from kortspill.training.ppo.batch import TERMS, Batch, Choices, LossWeights


class AutogradNetwork:
    def __init__(self, model: torch.nn.Module, device: torch.device) -> None:
        """`model` gives masked logits and values."""
        self._model, self._device = model, device
        self._batch: Batch | None = None
        self._columns: list[Tensor] = []

    def refresh(self) -> None:
        """It uses the model's own weights."""

    @torch.inference_mode()
    def act(self, observations: Floats, masks: Mask, uniforms: Floats) -> Choices:
        logits, values = self._model(self._tensor(observations), self._tensor(masks).float())
        probabilities = logits.softmax(1)
        running = probabilities.cumsum(1)
        if not running[:, -1].isfinite().all():
            raise diverged()
        # A GPU adds in no fixed order, so a running sum can creep upward at an illegal move.
        is_reached = (running >= self._tensor(1 - uniforms[:, None]) * running[:, -1:]) & (probabilities > 0)
        moves = torch.where(is_reached.any(1), is_reached.int().argmax(1), probabilities.argmax(1))
        logs = probabilities.gather(1, moves[:, None]).log()[:, 0]
        return Choices(*(one.cpu().numpy() for one in (moves, logs, values)))

    def backward(self, batch: Batch, rows: Ints, loss: LossWeights) -> Floats:
        if batch is not self._batch:
            # A GPU gets each batch whole, and picks the minibatches' rows itself.
            self._batch, self._columns = batch, [self._tensor(part) for part in batch[:-1]]
        picked = self._tensor(rows)
        observations, masks, moves, advice, advice_weights, log_probabilities, advantages, returns = (
            column.index_select(0, picked) for column in self._columns
        )
        logits, values = self._model(observations, masks.float())
        logs = logits.log_softmax(1)
        log_ratio = logs.gather(1, moves[:, None]).squeeze(1) - log_probabilities
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - loss.clip, 1 + loss.clip)
        by_row = {
            "policy_loss": -torch.minimum(ratio * advantages, clipped * advantages),
            "value_loss": (values - returns).square(),
            "entropy": -(logits.softmax(1) * logs).sum(1),
            "kl": ratio - 1 - log_ratio,
            "clipped": (ratio != clipped).float(),
            "teacher_loss": -logs.gather(1, advice[:, None]).squeeze(1) * advice_weights,
        }
        means = {name: term.sum() / max(len(rows), 1) for name, term in by_row.items()}
        total = means["policy_loss"] + means["teacher_loss"] + loss.value * means["value_loss"]
        self._model.zero_grad()
        torch.autograd.backward(total - loss.entropy * means["entropy"])
        return torch.stack([means[name] for name in TERMS]).detach().cpu().numpy()

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.from_numpy(array).to(self._device)
