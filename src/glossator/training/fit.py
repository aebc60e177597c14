"""One stage of training, which resumes after a kill."""

import random
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch

from glossator.progress import say, track
from glossator.records import Record
from glossator.training.batches import Example, make_examples, of_like_length
from glossator.training.network import Network
from glossator.training.recipe import Recipe, Stage

SAVE_EVERY_SECONDS = 120

_WARM_UP = 0.06
# New weights need larger steps than pretrained ones.
_HEAD_RATE, _KIND_RATE = 8, 60


class Fit:
    """Trains for the stage's epochs, and leaves the weights of least validation loss."""

    def __init__(self, network: Network, recipe: Recipe, stage: Stage, checkpoint: Path | None):
        self.network, self.recipe, self.stage, self.checkpoint = network, recipe, stage, checkpoint
        self.optimiser = _optimiser(network, recipe, stage)
        self.step = 0
        self.losses: list[float] = []
        self.best: dict[str, torch.Tensor] = {}
        self._saved_at = time.monotonic()

    def run(self, records: Sequence[Record], validation: Sequence[Record], label: str) -> None:
        self._resume()
        if len(self.losses) < self.stage.epochs:
            examples = list(make_examples(records, self.network.encoder))
            self._train(examples, list(make_examples(validation, self.network.encoder)), label)
        self.network.load_state_dict(self.best, strict=False)

    def _train(self, examples: list[Example], validation: list[Example], label: str) -> None:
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
        # Each epoch goes on in the ring of undefining sentences where the last one stopped.
        turns = [None if example.defines else rng.random() for example in examples]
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
        with _fast_precision(self.network.device):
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
        spans = sum(len(example.gold) for example in validation)
        self.losses.append(
            sum(self.network.loss(batch).item() for batch in batches) / max(spans, 1)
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


def _optimiser(network: Network, recipe: Recipe, stage: Stage) -> torch.optim.Optimizer:
    if recipe.optimiser == "adam":
        return torch.optim.Adam(network.parameters(), stage.learning_rate, fused=True)
    # Words that training never sees must stay where the seen ones are.
    network.body.get_input_embeddings().requires_grad_(False)
    groups = [
        {"params": [p for p in network.body.parameters() if p.requires_grad], "rate": 1},
        {"params": list(network.head.parameters()), "rate": _HEAD_RATE},
        {"params": [network.kind_vectors], "rate": _KIND_RATE},
    ]
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)


def _fast_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it: about three times as fast."""
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = torch.cpu._is_avx512_bf16_supported()
    return torch.autocast(device.type, torch.bfloat16, enabled=native)
