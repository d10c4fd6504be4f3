"""The clock and the worker that the full screen and the local server lend to `play`.

The worker is a second process, so that input never waits for the solver. A process pool would not
do: it cannot drop a job that has begun, it holds up the exit, and it outlives a `kill -9`.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from traceback import format_exc
from typing import Any

from sapper.core.errors import GaveUp
from sapper.play.host import Worker, outcome_of

_COMMAND = (sys.executable, "-P", "-c", "from sapper.worker import serve; serve()")
# Most dropped jobs end within this many seconds, which is cheaper than a new process.
_GRACE = 0.25
_FRAME = 0.03


class AwakeClock:
    """A clock that leaves out the time for which the process was stopped."""

    def __init__(self) -> None:
        self._asleep = 0.0
        self._last_read = monotonic()

    def __call__(self) -> float:
        self._last_read = monotonic()
        return self._last_read - self._asleep

    def wake(self) -> None:
        """Drop the time since the last reading. A game reads its clock several times a second."""
        self._asleep += monotonic() - self._last_read
        self._last_read = monotonic()


#: Ctrl+Z stops the whole process, so one such clock serves all of it.
awake_clock = AwakeClock()


class _Crash(GaveUp):
    """A job that met a fault in Sapper itself."""

    def __init__(self, traceback: str) -> None:
        super().__init__(traceback)
        self.traceback = traceback

    def __str__(self) -> str:
        return "the solver crashed; the details are printed when you quit"


@dataclass(eq=False)
class _Order:
    work: Callable[[], object]
    done: Callable[[Any], object]
    wanted: bool = True


class ProcessWorker(Worker):
    """Runs work in turn in a second process; or in a thread, if it changes objects in place."""

    def __init__(self, deliver: Callable[..., object]) -> None:
        """`deliver(function, *args)` must make that call in the thread that asks."""
        self.tracebacks: list[str] = []  #: Of the work that crashed.
        self._deliver = deliver
        self._queue: SimpleQueue[_Order | None] = SimpleQueue()
        self._lock = Lock()
        self._closed = False
        self._running: _Order | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = Thread(target=self._work_through_queue, daemon=True)
        self._thread.start()

    def run(
        self, work: Callable[[], object], done: Callable[[Any], object], *, in_place: bool = False
    ) -> Callable[[], object]:
        order = _Order(work, done)
        if in_place:
            self._run_in_thread(order)
        else:
            self._queue.put(order)
        return partial(self._drop, order)

    def close(self) -> None:
        """Stop at once."""
        self._closed = True
        self._queue.put(None)
        self._interrupt(self._running)
        self._thread.join()

    def _run_in_thread(self, order: _Order) -> None:
        """Wait a frame for the work, which most often ends by then, and else deliver it later."""
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(outcome_of(order.work))
            except Exception:  # pylint: disable=broad-exception-caught
                outcome.set_result(_Crash(format_exc()))

        Thread(target=run, daemon=True).start()
        if wait([outcome], _FRAME).done:
            self._finish(order, outcome.result())
        else:
            outcome.add_done_callback(lambda _: self._send(order, outcome.result()))

    def _drop(self, order: _Order) -> None:
        order.wanted = False
        timer = Timer(_GRACE, self._interrupt, [order])
        timer.daemon = True
        timer.start()

    def _interrupt(self, order: _Order | None) -> None:
        with self._lock:
            if self._process and self._running is order:
                self._process.kill()
                self._process.wait()

    def _work_through_queue(self) -> None:
        for order in iter(self._queue.get, None):
            try:
                if process := self._start(order):
                    self._send(order, _exchange(process, order.work))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop_process()
                self._send(order, GaveUp("the solver's process stopped"))
            except Exception:  # pylint: disable=broad-exception-caught
                self._stop_process()
                self._send(order, _Crash(format_exc()))
            with self._lock:
                self._running = None
        self._stop_process()

    def _start(self, order: _Order) -> "subprocess.Popen[bytes] | None":
        """Return a live process for an order; None if the order is no longer wanted."""
        if self._process and self._process.poll() is not None:
            self._stop_process()
        with self._lock:
            self._running = order
            if self._closed or not order.wanted:
                return None
            # In a session of its own, it is deaf to the terminal's signals.
            self._process = self._process or subprocess.Popen(  # pylint: disable=consider-using-with
                _COMMAND,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )
            return self._process

    def _stop_process(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _send(self, order: _Order, outcome: object) -> None:
        if not self._closed:
            self._deliver(self._finish, order, outcome)

    def _finish(self, order: _Order, outcome: object) -> None:
        if isinstance(outcome, _Crash):
            self.tracebacks.append(outcome.traceback)
        if order.wanted and not self._closed:
            order.done(outcome)


def serve() -> None:
    """In the second process: answer the pickled jobs on standard input, and die when it closes."""
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()

    def listen() -> None:
        try:
            while True:
                jobs.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    Thread(target=listen, daemon=True).start()
    while True:
        try:
            answer = pickle.dumps(outcome_of(jobs.get()))
        except Exception:  # pylint: disable=broad-exception-caught
            answer = pickle.dumps(_Crash(format_exc()))
        sys.stdout.buffer.write(answer)
        sys.stdout.buffer.flush()


def _exchange(process: "subprocess.Popen[bytes]", work: Callable[[], object]) -> object:
    assert process.stdin
    assert process.stdout
    pickle.dump(work, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
