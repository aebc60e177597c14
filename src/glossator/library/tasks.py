"""What passes between the indexer and a worker. A task holds all its files, so it can travel."""

from typing import IO

from msgspec import Struct

from glossator.library.entries import Reading


class Limits(Struct, frozen=True):
    seconds: float
    megabytes: int


class Task(Struct, frozen=True):
    files: dict[str, bytes]
    """The main file comes first."""
    limits: Limits


class Failure(Struct, frozen=True, tag=True):
    cause: str
    lasting: bool = False
    """Whether the fault is the paper's own, so that another try would end the same way."""


Outcome = Reading | Failure


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8))
    pipe.write(message)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(8))
    message = pipe.read(size)
    if not size or len(message) < size:
        raise EOFError
    return message
