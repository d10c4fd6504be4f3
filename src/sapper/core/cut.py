"""The cut: the edges beyond which a board goes on, when a position shows only a part of it."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from sapper.core.errors import InputError
from sapper.core.words import expect, listed, quoted

EDGES = ("top", "right", "bottom", "left")
OPPOSITE = {"top": "bottom", "bottom": "top", "left": "right", "right": "left"}

#: Some of EDGES, in that order. It is empty for a whole board.
Cut: TypeAlias = tuple[str, ...]


def parse_cut(edges: str | Iterable[str] | None) -> Cut:
    """Read `all`, `none`, or edges such as `top,left`, given as text or as a list of names."""
    if edges is None:
        return ()
    expect(edges, Iterable, "the cut edges, such as 'all' or 'top,left'")
    names = re.findall(r"[^\s,;+]+", edges) if isinstance(edges, str) else list(edges)
    for name in names:
        expect(name, str, "each cut edge by its name")
        if name.strip().lower() not in (*EDGES, "all", "none"):
            raise InputError(
                f"{quoted(name)} is not an edge: give all, or some of {','.join(EDGES)}"
            )
    chosen = {name.strip().lower() for name in names}
    return tuple(edge for edge in EDGES if edge in chosen or "all" in chosen)


def cut_text(cut: Iterable[str]) -> str:
    """Return a cut as it is typed: `all`, `top,left` or `none`."""
    edges = parse_cut(cut)
    return "all" if edges == EDGES else ",".join(edges) or "none"


def name_edges(cut: Cut) -> str:
    """Return some edges in words: `the top edge`, `the top and left edges` or `every edge`."""
    if cut == EDGES:
        return "every edge"
    return f"the {listed(cut)} {'edges' if len(cut) > 1 else 'edge'}"
