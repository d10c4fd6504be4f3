"""A grid's variant, in words for the player."""

from sapper.core.grid import Grid

#: For each stencil, a sentence that says which cells are neighbours.
NEIGHBOURS = {
    "king": "Neighbours touch at a side or a corner.",
    "knight": "Neighbours are a knight's move apart.",
    "cross": "Only the four that share a side are neighbours.",
}
WRAPPED = "Opposite edges are joined."


def tell_variant(grid: Grid) -> list[str]:
    """A sentence for each way in which a grid differs from the usual one."""
    return [NEIGHBOURS[grid.stencil]] * (grid.stencil != Grid.stencil) + [WRAPPED] * grid.wrap
