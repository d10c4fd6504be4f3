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

_MOST_WORKERS = 61  # Windows allows no more.


class _Pool(ProcessPoolExecutor):
    """A pool whose futures cannot be cancelled: its work is stopped by killing the workers.

    A pool that loses its workers fails every future, and prints a traceback at a cancelled one.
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
    with _quiet_resource_tracker():
        pool = _Pool(min(jobs, _MOST_WORKERS), multiprocessing.get_context("spawn"), _set_up_worker)
    interrupts: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        # An exception raised here could land inside the pool's locks, and leave one held for good.
        # So the pool is broken instead, which its user meets at a safe place.
        interrupts.append(number)
        _kill_workers()

    # Processes inherit an ignored signal, so Ctrl-C cannot reach them even while they start.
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


@contextmanager
def _quiet_resource_tracker() -> Iterator[None]:
    """Have Python's resource tracker, which a pool starts, clean up after a kill without a warning.

    It is a process of its own, so only its environment can tell it that.
    """
    before = os.environ.get("PYTHONWARNINGS")
    os.environ["PYTHONWARNINGS"] = f"{before or ''},ignore:resource_tracker"
    try:
        yield
    finally:
        del os.environ["PYTHONWARNINGS"]
        os.environ.update({} if before is None else {"PYTHONWARNINGS": before})


def _kill_workers() -> None:
    for worker in multiprocessing.active_children():
        worker.kill()


def _set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr  # Windows does not hand on the parent's redirection.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
