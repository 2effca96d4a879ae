"""The PPO update."""

import torch
from torch import Tensor

from kortspill.training.config import PpoConfig
from kortspill.training.model import Model
from kortspill.training.muon import Muon
from kortspill.training.rollout import Batch


class Ppo:
    def __init__(self, model: Model, config: PpoConfig, generator: torch.Generator) -> None:
        self._model, self._config, self._generator = model, config, generator
        self._muon = Muon(model.hidden_weights)
        heads_and_biases = [
            one for one in model.parameters() if all(one is not other for other in model.hidden_weights)
        ]
        self._adam = torch.optim.Adam(heads_and_biases, config.learning_rate, eps=1e-5, fused=True)

    def update(self, batch: Batch, remaining: float) -> dict[str, float]:
        """`remaining` is the share of the budget that is left. Return the means of what is worth watching."""
        config = self._config
        if len(batch.usable) < 2:
            return {}
        for group in self._adam.param_groups:
            group["lr"] = config.learning_rate * remaining
        returns = batch.values + batch.advantages
        known = batch.advantages[batch.usable]
        advantages = (batch.advantages - known.mean()) / (known.std() + 1e-8)

        watched: list[dict[str, Tensor]] = []
        for _ in range(config.epochs):
            order = batch.usable[torch.randperm(len(batch.usable), generator=self._generator)]
            for rows in order.chunk(config.minibatches):
                terms = self._terms(batch, rows, advantages[rows], returns[rows])
                loss = terms["policy_loss"] + config.value_weight * terms["value_loss"]
                loss = loss - config.entropy * remaining * terms["entropy"] + terms["teacher_loss"]
                self._model.zero_grad()
                torch.autograd.backward(loss)
                torch.nn.utils.clip_grad_norm_(self._model.parameters(), config.max_gradient_norm, foreach=True)
                self._adam.step()
                self._muon.step(config.hidden_learning_rate * remaining)
                watched.append({name: term.detach() for name, term in terms.items()})
        means = {name: float(torch.stack([terms[name] for terms in watched]).mean()) for name in watched[0]}
        return {**means, "learning_rate": config.learning_rate * remaining}

    def _terms(self, batch: Batch, rows: Tensor, advantages: Tensor, returns: Tensor) -> dict[str, Tensor]:
        logits, values = self._model(
            batch.observations.index_select(0, rows), batch.masks.index_select(0, rows).float()
        )
        log_probabilities = logits.log_softmax(1)
        log_ratio = log_probabilities.gather(1, batch.moves[rows, None]).squeeze(1) - batch.log_probabilities[rows]
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - self._config.clip, 1 + self._config.clip)
        advised = log_probabilities.gather(1, batch.advice[rows, None]).squeeze(1)
        return {
            "teacher_loss": -(advised * batch.advice_weights[rows]).mean(),
            "policy_loss": -torch.minimum(ratio * advantages, clipped * advantages).mean(),
            "value_loss": (values - returns).square().mean(),
            "entropy": -(logits.softmax(1) * log_probabilities).sum(1).mean(),
            "kl": (ratio - 1 - log_ratio).mean(),
            "clipped": (ratio != clipped).float().mean(),
        }
