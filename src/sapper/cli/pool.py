"""A pool of processes that leaves Ctrl-C to its owner and never outlives it."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Any

from sapper.core.errors import SapperError


class _Pool(ProcessPoolExecutor):
    """Its work is stopped by killing the workers, never by cancelling.

    On losing its workers a pool fails every future, and prints a traceback at a cancelled one.
    """

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = super().submit(fn, *args, **kwargs)
        vars(future)["cancel"] = lambda: False
        return future


@contextmanager
def worker_pool(jobs: int, advice: str = "try --jobs 1 to see why") -> Iterator[Executor | None]:
    """Yield an executor with `jobs` processes; or None for one job, which needs no pool.

    `advice` is for the user, should a worker die.
    """
    if jobs == 1:
        yield None
        return
    context = multiprocessing.get_context("spawn")
    pool = _Pool(min(jobs, 61), context, _serve)  # Windows allows no more.
    interrupts: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        # An exception raised here could land inside the pool's locks, and leave one held for good.
        # So the pool is broken instead, which its user meets at a safe place.
        interrupts.append(number)
        _kill_workers()

    # Processes inherit an ignored signal, and so are deaf to it even while they start.
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(jobs):
            pool.submit(os.getpid)  # Any job makes a process start.
        signal.signal(signal.SIGINT, interrupt if callable(before) else before)
        yield pool
    except BrokenExecutor:
        if interrupts:
            raise KeyboardInterrupt from None
        raise SapperError(f"a worker process died; {advice}") from None
    except BaseException:
        _kill_workers()
        raise
    finally:
        pool.shutdown()
        signal.signal(signal.SIGINT, before)


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # Windows does not hand on the parent's redirection.
    Thread(target=_follow_parent, daemon=True).start()


def _follow_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
