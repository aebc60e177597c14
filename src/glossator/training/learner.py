"""What a stage of training needs of a network, whichever task it learns."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Protocol

import torch
from torch import Tensor, nn


class Example(Protocol):
    @property
    def positive(self) -> bool:
        """Whether there is anything in it to find."""

    @property
    def length(self) -> int:
        """Examples of like length share a batch."""

    @property
    def answers(self) -> int:
        """What the validation loss is divided by."""


class Learner(nn.Module, ABC):
    def __init__(self, body: Any) -> None:
        """`body` is a Hugging Face encoder."""
        super().__init__()
        self.body = body

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def in_full_precision(self) -> torch.autocast:
        """For a head. Its shapes never repeat, and bfloat16 compiles a kernel for each new one."""
        return torch.autocast(self.device.type, enabled=False)

    @abstractmethod
    def new_weights(self) -> list[tuple[list[nn.Parameter], int]]:
        """The weights outside the body, with how many times larger their steps are."""

    @abstractmethod
    def teaches(self, record: Any) -> bool: ...

    @abstractmethod
    def examples(self, records: Sequence[Any]) -> Sequence[Example]: ...

    @abstractmethod
    def loss(self, examples: Sequence[Any]) -> Tensor:
        """Summed over the examples."""
