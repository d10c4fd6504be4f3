"""The clock and the worker that the full-screen game lends to `play`.

The worker is a second process, so that input never waits for the solver. A process pool would not
do: it cannot drop a job that has begun, it holds up the exit, and it outlives a `kill -9`.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from time import monotonic
from traceback import format_exc
from typing import Any, NamedTuple, TypeVar

from sapper.core.errors import GaveUp, SapperError
from sapper.play.host import Worker

_Answer = TypeVar("_Answer")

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


class _Job(NamedTuple):
    topic: str
    work: Callable[[], object]
    answered: Callable[[Any], object]
    failed: Callable[[SapperError], object]


class ProcessWorker(Worker):
    """Runs jobs in turn, and wants at most one answer on each topic."""

    def __init__(self, deliver: Callable[..., object]) -> None:
        """`deliver(function, *args)` must make that call in the thread that asks."""
        self.tracebacks: list[str] = []  #: Of the jobs that crashed.
        self._deliver = deliver
        self._wanted: dict[str, _Job] = {}
        self._queue: SimpleQueue[_Job | None] = SimpleQueue()
        self._lock = Lock()
        self._running: _Job | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()

    def ask(
        self,
        topic: str,
        work: Callable[[], _Answer],
        answered: Callable[[_Answer], object],
        failed: Callable[[SapperError], object],
        /,
    ) -> None:
        self.drop(topic)
        self._wanted[topic] = job = _Job(topic, work, answered, failed)
        self._queue.put(job)

    def run(
        self, work: Callable[[], object], done: Callable[[Any], object], *, in_place: bool = False
    ) -> Callable[[], object]:
        if in_place:
            if self.run_here(work, lambda: done(None)):
                done(None)
            return lambda: None
        topic = f"{id(done)}"
        self.ask(topic, work, done, done)
        return lambda: self.drop(topic)

    def busy_with(self, topic: str, /) -> bool:
        return topic in self._wanted

    def drop(self, *topics: str) -> None:
        for topic in topics:
            if job := self._wanted.pop(topic, None):
                timer = Timer(_GRACE, self._interrupt, [job])
                timer.daemon = True
                timer.start()

    def run_here(self, work: Callable[[], object], done_later: Callable[[], object], /) -> bool:
        outcome: Future[object] = Future()

        def run() -> None:
            try:
                outcome.set_result(work())
            except Exception as error:  # pylint: disable=broad-exception-caught
                outcome.set_exception(error)

        def finish() -> None:
            outcome.result()  # A crash is raised again here, where the app sees it.
            done_later()

        Thread(target=run, daemon=True).start()
        with suppress(TimeoutError):
            outcome.result(_FRAME)
            return True
        outcome.add_done_callback(lambda _: self._thread.is_alive() and self._deliver(finish))
        return False

    def close(self) -> None:
        """Stop at once."""
        self._wanted.clear()
        self._queue.put(None)
        self._interrupt(self._running)
        self._thread.join()

    def _interrupt(self, job: _Job | None) -> None:
        with self._lock:
            if self._process and self._running is job:
                self._process.kill()
                self._process.wait()

    def _run(self) -> None:
        for job in iter(self._queue.get, None):
            try:
                if process := self._start(job):
                    self._deliver(self._finish, job, _exchange(process, job.work))
            except (OSError, EOFError, pickle.UnpicklingError):
                self._stop_process()
                self._deliver(self._finish, job, GaveUp("the solver's process stopped"))
            except Exception:  # pylint: disable=broad-exception-caught
                self._stop_process()
                self._deliver(self._finish, job, _Crash(format_exc()))
            with self._lock:
                self._running = None
        self._stop_process()

    def _start(self, job: _Job) -> "subprocess.Popen[bytes] | None":
        """Return a live process for a job; None if the job is no longer wanted."""
        if self._process and self._process.poll() is not None:
            self._stop_process()
        with self._lock:
            self._running = job
            if self._wanted.get(job.topic) is not job:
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

    def _finish(self, job: _Job, answer: object) -> None:
        if isinstance(answer, _Crash):
            self.tracebacks.append(answer.traceback)
        if self._wanted.get(job.topic) is job:
            del self._wanted[job.topic]
            if isinstance(answer, SapperError):
                job.failed(answer)
            else:
                job.answered(answer)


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
        job = jobs.get()
        try:
            answer = pickle.dumps(job())
        except SapperError as error:
            answer = pickle.dumps(error)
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
