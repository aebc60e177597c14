"""One encoder, loaded once: it embeds sentences for the SVM, and is fine-tuned again and again."""

from collections.abc import Sequence
from contextvars import Context
from functools import cached_property
from statistics import fmean

import numpy as np
import torch
from msgspec.structs import replace
from numpy.typing import NDArray
from torch import Tensor

from glossator.errors import InputError
from glossator.training.base import open_encoder, own_folder, placed
from glossator.training.fit import Fit
from glossator.training.problems.setups.design import Answer, Input, Job, Row
from glossator.training.problems.setups.linear import Svm
from glossator.training.problems.setups.network import Classifier
from glossator.training.recipe import Recipe, Stage


class Encoder:
    def __init__(self, base: str, layers: int | None, stage: Stage) -> None:
        """The stage's epochs are the most that tuning may choose."""
        self._recipe, self._stage = Recipe(base=base, layers=layers, data={}, stage=(stage,)), stage
        if own_folder(self._recipe):
            raise InputError(f"{base} is a Glossator model: the set-ups take a plain encoder")
        shape = f"{base}, layers {layers or 'all'}"
        self.name = (
            f"{shape}, epochs up to {stage.epochs}, batch {stage.batch}, "
            f"learning rate {stage.learning_rate:g}"
        )
        self.svm = Svm(
            f"SVM on {shape}", lambda known, asked: (self.embed(known), self.embed(asked))
        )
        self._vectors: dict[str, Tensor] = {}

    def embed(self, texts: Sequence[Input]) -> NDArray[np.float32]:
        """The mean state of each sentence, read alone. Those of a pair stand side by side."""
        sentences = dict.fromkeys(sentence for text in texts for sentence in text)
        if new := [sentence for sentence in sentences if sentence not in self._vectors]:
            means = self._untrained().read([(sentence,) for sentence in new])
            self._vectors.update(zip(new, means[:, 0].cpu(), strict=True))
        return np.array([np.concatenate([self._vectors[one] for one in text]) for text in texts])

    def answer(self, job: Job) -> Answer:
        """Chooses the epochs on the validation rows, then starts again on all the rows."""
        losses = self._train(job.train, job.validation, self._stage.epochs, job.seed)[1]
        epochs = 1 + losses.index(min(losses))
        network = self._train(job.rows, [], epochs, job.seed)[0]
        return Answer(network.head(network.read(job.asked).flatten(1))[:, 0].tolist(), epochs)

    def _train(
        self, rows: list[Row], validation: list[Row], epochs: int, seed: int
    ) -> tuple[Classifier, list[float]]:
        network = self._untrained()
        # There are few steps, so none should go on learning how rare tags are.
        share = torch.tensor([fmean(row.target for row in rows)])
        network.head.bias.data.copy_(share.logit(0.01))
        stage = replace(self._stage, epochs=epochs, keep="last")
        fit = Fit(network, replace(self._recipe, seed=seed), stage, None)
        Context().run(fit.run, rows, validation, "")  # In an empty context it reports nothing.
        return network, fit.losses

    def _untrained(self) -> Classifier:
        network, weights = self._loaded
        network.load_state_dict(weights, strict=False)
        return network

    @cached_property
    def _loaded(self) -> tuple[Classifier, dict[str, Tensor]]:
        """Word embeddings are most of the weights, and never change, so they need no copy."""
        network = placed(Classifier(*open_encoder(self._recipe)))
        network.body.get_input_embeddings().requires_grad_(False)
        trained = ((name, one) for name, one in network.named_parameters() if one.requires_grad)
        return network, {name: one.detach().clone() for name, one in trained}
