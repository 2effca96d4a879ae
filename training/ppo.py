"""Our own learner: masked PPO, with Muon for the hidden layers."""

import numpy as np
import torch
from torch import Tensor

from kortspill.agents.card import BotCard
from kortspill.envs.records import Floats
from kortspill.envs.tables import Policy
from kortspill.training.arena import Arena
from kortspill.training.config import TrainConfig
from kortspill.training.learner import Lesson, find_device, moments_of, restore_moments
from kortspill.training.model import Model
from kortspill.training.muon import Muon
from kortspill.training.rollout import Batch, Rollout, Teaching
from kortspill.training.state import State
from kortspill.training.stopwatch import Stopwatch
from kortspill.training.team import Team


class Ppo:
    def __init__(self, config: TrainConfig, card: BotCard, arena: Arena, team: Team, teacher: Policy | None) -> None:
        self._config, self._arena, self._team = config.ppo, arena, team
        self._teacher, self._teacher_config = teacher, config.teacher
        self._teacher_share = 1.0
        device, generator = find_device(config.device, team.local_rank), torch.Generator().manual_seed(config.seed)
        self.model = model = Model(card.layers, arena.layout.size, len(card.moves), generator).to(device)
        self.linears = model.linears
        self._rollout = Rollout(arena, config.ppo, device)
        self._parameters = list(model.parameters())
        self._muon = Muon(model.hidden_weights)
        heads_and_biases = [one for one in self._parameters if all(one is not other for other in model.hidden_weights)]
        self._adam = torch.optim.Adam(heads_and_biases, config.ppo.learning_rate, eps=1e-5, fused=True)

    def learn(self, remaining: float, random: np.random.Generator, stopwatch: Stopwatch) -> Lesson:
        batch = self._rollout.collect(self.model, random, stopwatch, self._teaching(1 - remaining))
        with stopwatch.timing("update"):
            return Lesson(len(batch.moves), self.update(batch, remaining, random))

    def _teaching(self, spent: float) -> Teaching | None:
        if self._teacher is None:
            return None
        weights = np.full(self._config.games, self._teacher_config.weight, np.float32)
        until = self._teacher_config.until
        # A larger budget must not bring the teacher back.
        self._teacher_share = min(self._teacher_share, 1 - spent / until if spent < until else 0)
        weights[: self._arena.home_games] *= self._teacher_share
        return Teaching(self._teacher, weights)

    def update(self, batch: Batch, remaining: float, random: np.random.Generator) -> dict[str, float]:
        """Return the means of what is worth watching. Every rank takes as many steps, however little it has."""
        config = self._config
        for group in self._adam.param_groups:
            group["lr"] = config.learning_rate * remaining
        returns = batch.values + batch.advantages
        known = batch.advantages[batch.usable]
        advantages = (batch.advantages - known.mean()) / (known.std() + 1e-8) if len(known) > 1 else 0 * returns

        watched: list[dict[str, Tensor]] = []
        for _ in range(config.epochs):
            order = batch.usable[torch.from_numpy(random.permutation(len(batch.usable)))]
            for rows in order.tensor_split(config.minibatches):
                by_row = self._terms(batch, rows, advantages[rows], returns[rows])
                terms = {name: term.sum() / max(len(rows), 1) for name, term in by_row.items()}
                loss = terms["policy_loss"] + config.value_weight * terms["value_loss"]
                loss = loss - config.entropy * remaining * terms["entropy"] + terms.get("teacher_loss", 0)
                self.model.zero_grad()
                torch.autograd.backward(loss)
                self._team.average_gradients(self._parameters)
                torch.nn.utils.clip_grad_norm_(self._parameters, config.max_gradient_norm)
                self._adam.step()
                self._muon.step(config.hidden_learning_rate * remaining)
                watched.append({name: term.detach() for name, term in terms.items()})
        means = {f"ppo/{name}": float(torch.stack([terms[name] for terms in watched]).mean()) for name in watched[0]}
        return {**means, "ppo/learning_rate": config.learning_rate * remaining}

    def _terms(self, batch: Batch, rows: Tensor, advantages: Tensor, returns: Tensor) -> dict[str, Tensor]:
        logits, values = self.model(batch.observations.index_select(0, rows), batch.masks.index_select(0, rows).float())
        log_probabilities = logits.log_softmax(1)
        log_ratio = log_probabilities.gather(1, batch.moves[rows, None]).squeeze(1) - batch.log_probabilities[rows]
        ratio = log_ratio.exp()
        clipped = ratio.clamp(1 - self._config.clip, 1 + self._config.clip)
        terms = {
            "policy_loss": -torch.minimum(ratio * advantages, clipped * advantages),
            "value_loss": (values - returns).square(),
            "entropy": -(logits.softmax(1) * log_probabilities).sum(1),
            "kl": ratio - 1 - log_ratio,
            "clipped": (ratio != clipped).float(),
        }
        if self._teacher is not None:
            advised = log_probabilities.gather(1, batch.advice[rows, None]).squeeze(1)
            terms["teacher_loss"] = -advised * batch.advice_weights[rows]
        return terms

    def weights(self) -> dict[str, Floats]:
        return self.model.weights()

    def optimiser_state(self) -> State:
        momenta = [momentum.cpu().numpy() for momentum in self._muon.momenta]
        return {"adam": moments_of(self._adam), "muon": momenta, "teacher_share": self._teacher_share}

    def restore_optimiser(self, state: State) -> None:
        self._teacher_share = state["teacher_share"]
        restore_moments(self._adam, state["adam"])
        for momentum, saved in zip(self._muon.momenta, state["muon"], strict=True):
            momentum.copy_(torch.tensor(saved))
