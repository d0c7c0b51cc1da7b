"""Grows any seed of a Hedgerow level, exactly as the editor does."""

from typing import Any, final

__all__ = ["Level"]


@final
class Level:
    """A level, parsed once from the text of a packed level file. Threads may share it."""

    def __new__(cls, text: str) -> Level:
        """Raises ValueError, with line and cause, if the text is not a valid level."""

    def grow(self, seed: int, depth: int = 1) -> dict[str, Any]:
        """The `json` export of a seed, which runs from 0 to 4294967295, at a depth of the run from 1 to 1000."""

    def first_passing(self, start: int, stop: int) -> int | None:
        """The first seed in `range(start, stop)` that is playable and passes the level's checks, or None."""

    def first_passing_run(self, start: int, stop: int) -> int | None:
        """The first such seed that passes on every floor of the run, or None."""

    def floors(self) -> int:
        """How many floors the run has. Raises ValueError if a later level is not packed, and cannot be read."""

    def tiles(self, seed: int, depth: int = 1) -> dict[str, Any]:
        """The `tmj` export of a seed at a depth, with shared tiles. Raises ValueError if its own art cannot be read."""
