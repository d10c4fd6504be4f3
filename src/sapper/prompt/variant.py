"""Telling the player how a grid differs from the usual one."""

from sapper.core.grid import Grid

_STENCILS = {
    "knight": "Neighbours are a knight's move apart.",
    "cross": "Only the four that share a side are neighbours.",
}


def tell_variant(grid: Grid) -> list[str]:
    """A sentence for each difference."""
    wrap = "Opposite edges are joined." if grid.wrap else None
    return [line for line in (_STENCILS.get(grid.stencil), wrap) if line]
