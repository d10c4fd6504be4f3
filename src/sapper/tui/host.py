"""The clock and the worker that the full-screen game lends to `play`.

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

_COMMAND = (sys.executable, "-P", "-c", "from sapper.tui.host import serve; serve()")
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


#: Being stopped happens to a whole process, so it has one such clock.
awake_clock = AwakeClock()


class _Crash(GaveUp):
    """A job that met a fault in Sapper itself."""

    def __init__(self, traceback: str) -> None:
        super().__init__(traceback)
        self.traceback = traceback

    def __str__(self) -> str:
        return "the solver crashed; the details are printed when you quit"


@dataclass(eq=False)
class _Task:
    work: Callable[[], object]
    done: Callable[[Any], object]
    wanted: bool = True


class ProcessWorker(Worker):
    """Runs work in turn in a second process; or in a thread, if it changes objects in place."""

    def __init__(self, deliver: Callable[..., object]) -> None:
        """`deliver(function, *args)` must make that call in the thread that asks."""
        self.tracebacks: list[str] = []  #: Of the work that crashed.
        self._deliver = deliver
        self._queue: SimpleQueue[_Task | None] = SimpleQueue()
        self._lock = Lock()
        self._closed = False
        self._running: _Task | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = Thread(target=self._work_through_queue, daemon=True)
        self._thread.start()

    def run(
        self, work: Callable[[], object], done: Callable[[Any], object], *, in_place: bool = False
    ) -> Callable[[], object]:
        task = _Task(work, done)
        if in_place:
            self._run_in_thread(task)
        else:
            self._queue.put(task)
        return partial(self._drop, task)

    def close(self) -> None:
        """Stop at once."""
        self._closed = True
        self._queue.put(None)
        self._interrupt(self._running)
        self._thread.join()

    def _run_in_thread(self, task: _Task) -> None:
        """Wait a frame for the work, which most often ends by then, and else deliver it later."""
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(outcome_of(task.work))
            except Exception:  # pylint: disable=broad-exception-caught
                outcome.set_result(_Crash(format_exc()))

        Thread(target=run, daemon=True).start()
        if wait([outcome], _FRAME).done:
            self._finish(task, outcome.result())
        else:
            outcome.add_done_callback(lambda _: self._send(task, outcome.result()))

    def _drop(self, task: _Task) -> None:
        task.wanted = False
        timer = Timer(_GRACE, self._interrupt, [task])
        timer.daemon = True
        timer.start()

    def _interrupt(self, task: _Task | None) -> None:
        with self._lock:
            if self._process and self._running is task:
                self._process.kill()
                self._process.wait()

    def _work_through_queue(self) -> None:
        for task in iter(self._queue.get, None):
            try:
                if process := self._start(task):
                    self._send(task, _exchange(process, task.work))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop_process()
                self._send(task, GaveUp("the solver's process stopped"))
            except Exception:  # pylint: disable=broad-exception-caught
                self._stop_process()
                self._send(task, _Crash(format_exc()))
            with self._lock:
                self._running = None
        self._stop_process()

    def _start(self, task: _Task) -> "subprocess.Popen[bytes] | None":
        """Return a live process for a task; None if the task is no longer wanted."""
        if self._process and self._process.poll() is not None:
            self._stop_process()
        with self._lock:
            self._running = task
            if self._closed or not task.wanted:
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

    def _send(self, task: _Task, outcome: object) -> None:
        if not self._closed:
            self._deliver(self._finish, task, outcome)

    def _finish(self, task: _Task, outcome: object) -> None:
        if isinstance(outcome, _Crash):
            self.tracebacks.append(outcome.traceback)
        if task.wanted and not self._closed:
            task.done(outcome)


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
