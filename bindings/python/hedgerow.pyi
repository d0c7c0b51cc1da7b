"""Grows any seed of a Hedgerow level, exactly as the editor does."""

from typing import Any, final

__all__ = ["Level"]


@final
class Level:
    """A level, parsed once from the text of a packed level file. Threads may share it."""

    def __new__(cls, text: str) -> Level:
        """Raises ValueError, with line and cause, if the text is not a valid level."""

    def grow(self, seed: int) -> dict[str, Any]:
        """The `json` export of a seed, which runs from 0 to 4294967295."""

    def first_passing(self, start: int, stop: int) -> int | None:
        """The first seed in `range(start, stop)` that is playable and passes the level's checks, or None."""

    def tiles(self, seed: int) -> dict[str, Any]:
        """The `tmj` export of a seed, with shared tiles. Raises ValueError if the level's own art cannot be read."""
