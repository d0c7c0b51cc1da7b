"""A small random generator, so that the art is the same on every machine and Python version."""

import zlib
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
MASK = (1 << 64) - 1


class Rng:
    """SplitMix64, keyed by a name so that redrawing one sprite never disturbs another."""

    def __init__(self, *key: str | int) -> None:
        self._state = zlib.crc32("/".join(map(str, key)).encode())

    def _next(self) -> int:
        self._state = (self._state + 0x9E3779B97F4A7C15) & MASK
        bits = (self._state ^ self._state >> 30) * 0xBF58476D1CE4E5B9 & MASK
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB & MASK
        return bits ^ bits >> 31

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        return low + self._next() % (high - low + 1)

    def unit(self) -> float:
        """A number from 0 up to 1."""
        return (self._next() >> 40) / (1 << 24)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: self._next())
