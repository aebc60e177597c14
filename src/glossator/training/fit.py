"""One stage of training, which resumes after a kill."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from glossator.progress import say, track
from glossator.training.learner import Example, Learner
from glossator.training.recipe import Recipe, Stage

SAVE_EVERY_SECONDS = 120

_WARM_UP = 0.06


class Fit:
    """Trains for the stage's epochs, and leaves the weights of least validation loss."""

    def __init__(self, network: Learner, recipe: Recipe, stage: Stage, checkpoint: Path | None):
        self.network, self.recipe, self.stage, self.checkpoint = network, recipe, stage, checkpoint
        self.optimiser = _optimiser(network, recipe, stage)
        self.step = 0
        self.losses: list[float] = []
        self.best: dict[str, torch.Tensor] = {}
        self._saved_at = time.monotonic()

    def run(self, records: Sequence[Any], validation: Sequence[Any], label: str) -> None:
        self._resume()
        if len(self.losses) < self.stage.epochs:
            self._train(self.network.examples(records), self.network.examples(validation), label)
        self.network.load_state_dict(self.best, strict=False)

    def _train(
        self, examples: Sequence[Example], validation: Sequence[Example], label: str
    ) -> None:
        batches, epoch_ends = self._plan(examples)
        for batch in track(batches[self.step :], len(batches), label, self.step):
            self._learn(batch, self.step / len(batches))
            self.step += 1
            if self.step in epoch_ends:
                self._validate(validation, label)
            if self.step in epoch_ends or time.monotonic() - self._saved_at > SAVE_EVERY_SECONDS:
                self._save()

    def _plan(self, examples: Sequence[Example]) -> tuple[list[list[Example]], set[int]]:
        rng = random.Random(self.recipe.seed)
        batches: list[list[Example]] = []
        ends = set()
        # Each epoch goes on in the ring of empty examples where the last one stopped.
        turns = [None if example.positive else rng.random() for example in examples]
        share = self.stage.undefined_share
        for epoch in range(self.stage.epochs):
            drawn = [
                example
                for example, turn in zip(examples, turns, strict=True)
                if turn is None or (turn - epoch * share) % 1 < share
            ]
            batches += of_like_length(drawn, self.stage.batch, rng)
            ends.add(len(batches))
        return batches, ends

    def _learn(self, batch: list[Example], progress: float) -> None:
        torch.manual_seed(self.recipe.seed + self.step)  # The same dropout after a resume.
        self.network.train(self.recipe.optimiser == "adam")
        with fast_precision(self.network.device):
            loss = self.network.loss(batch) / self.stage.batch
        torch.autograd.backward(loss)
        if self.recipe.optimiser == "tuned":
            torch.nn.utils.clip_grad_norm_(self.network.parameters(), 1.0)
            factor = min(0.02 + progress / _WARM_UP, (1 - progress) / (1 - _WARM_UP))
            for group in self.optimiser.param_groups:
                group["lr"] = self.stage.learning_rate * group["rate"] * factor
        self.optimiser.step()
        self.optimiser.zero_grad()

    @torch.no_grad()
    def _validate(self, validation: Sequence[Example], label: str) -> None:
        self.network.eval()
        batches = of_like_length(validation, 32, random.Random(0))
        answers = sum(example.answers for example in validation)
        self.losses.append(
            sum(self.network.loss(batch).item() for batch in batches) / max(answers, 1)
        )
        if validation:
            say(f"{label}, epoch {len(self.losses)}: validation loss {self.losses[-1]:.4f}")
        if self.stage.keep == "last" or not self.best or self.losses[-1] <= min(self.losses):
            self.best = {name: value.clone() for name, value in self._weights().items()}

    def _weights(self) -> dict[str, torch.Tensor]:
        return {n: p.detach() for n, p in self.network.named_parameters() if p.requires_grad}

    def _save(self) -> None:
        if self.checkpoint:
            state: dict[str, Any] = {"step": self.step, "losses": self.losses, "best": self.best}
            if len(self.losses) < self.stage.epochs:
                state |= {"weights": self._weights(), "optimiser": self.optimiser.state_dict()}
            partial = self.checkpoint.with_suffix(".partial")
            torch.save(state, partial)
            partial.replace(self.checkpoint)
        self._saved_at = time.monotonic()

    def _resume(self) -> None:
        if self.checkpoint and self.checkpoint.exists():
            state = torch.load(self.checkpoint, self.network.device, weights_only=True)
            self.step, self.losses, self.best = state["step"], state["losses"], state["best"]
            if "weights" in state:
                self.network.load_state_dict(state["weights"], strict=False)
                self.optimiser.load_state_dict(state["optimiser"])
            say(f"Resuming from {self.checkpoint} at step {self.step}")


def of_like_length(
    examples: Sequence[Example], size: int, rng: random.Random
) -> list[list[Example]]:
    """Shuffled batches with little padding."""
    ordered = sorted(examples, key=lambda example: example.length + 2 * rng.random())
    batches = [ordered[at : at + size] for at in range(0, len(ordered), size)]
    rng.shuffle(batches)
    return batches


def _optimiser(network: Learner, recipe: Recipe, stage: Stage) -> torch.optim.Optimizer:
    if recipe.optimiser == "adam":
        return torch.optim.Adam(network.parameters(), stage.learning_rate, fused=True)
    # Words that training never sees must stay where the seen ones are.
    network.body.get_input_embeddings().requires_grad_(False)
    groups = [
        {"params": [p for p in network.body.parameters() if p.requires_grad], "rate": 1},
        *({"params": weights, "rate": rate} for weights, rate in network.new_weights()),
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it: about three times as fast."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
