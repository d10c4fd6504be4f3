"""How many cells each job takes on. Checked before anything is allocated."""

from typing import NamedTuple

from sapper.core.errors import LimitError


class Limit(NamedTuple):
    """The most cells that a job takes on."""

    cells: int
    job: str

    def check(self, width: int, height: int) -> None:
        """Refuse a size that is over the limit."""
        if width * height > self.cells:
            raise LimitError(
                f"{width}x{height} is {width * height:,} cells; "
                f"the limit for {self.job} is {self.cells:,}"
            )


GAME_LIMIT = Limit(16_000_000, "a game")
SOLVER_LIMIT = Limit(1_000_000, "the solver")
LABEL_LIMIT = Limit(400_000_000, "labelling, and for any grid,")
