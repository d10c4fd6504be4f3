"""Sharing the work on a large board among threads, which helps because NumPy releases the GIL.

A small board, a single core, or a Python that cannot start threads gets the same work done in turn.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

#: The cells that are worth a thread of their own.
CELLS_PER_THREAD = 1 << 22
_MOST_THREADS = 4  # More only queue for the memory and the GIL.


def map_in_threads(
    work: Callable[[_Item], _Result], items: Sequence[_Item], cells: int
) -> list[_Result]:
    """Return `work(item)` for each item, on as many threads as a job of `cells` is worth.

    If a thread cannot start, everything is done again in this one, so `work` must allow that.
    """
    if (threads := _threads_for(cells)) > 1:
        from concurrent.futures import ThreadPoolExecutor

        with suppress(RuntimeError), ThreadPoolExecutor(threads) as pool:
            return list(pool.map(work, items))
    return list(map(work, items))


def prefetch(pieces: Iterable[bytes], cells: int) -> Iterator[bytes]:
    """Yield the pieces, making each in a second thread while the caller writes the one before."""
    pieces = iter(pieces)
    if _threads_for(cells) > 1:
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(1) as pool:
            try:
                pool.submit(os.getpid)  # See if a thread can start, before it is given a piece.
            except RuntimeError:
                pass
            else:
                coming = pool.submit(next, pieces, None)
                while (piece := coming.result()) is not None:
                    coming = pool.submit(next, pieces, None)
                    yield piece
    yield from pieces


def _threads_for(cells: int) -> int:
    threads = min(cells // CELLS_PER_THREAD, _MOST_THREADS)
    return min(threads, _cores()) if threads > 1 else 1


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
