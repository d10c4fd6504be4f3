"""The worker: a second process for slow work, so that input never waits for the solver.

A process pool would not do: it cannot drop a job that has begun, it holds up the exit, and its
processes outlive a `kill -9`.
"""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Lock, Thread, Timer
from typing import Any, NamedTuple, TypeVar

from sapper.core.errors import GaveUp, SapperError

_Answer = TypeVar("_Answer")

_COMMAND = (sys.executable, "-P", "-c", "from sapper.tui.background.jobs import serve; serve()")
# Most dropped jobs end within this many seconds, which is cheaper than a new process.
_GRACE = 0.25


class _Job(NamedTuple):
    topic: str
    work: Callable[[], object]
    answered: Callable[[Any], object]
    failed: Callable[[SapperError], object]


class Worker:
    """Runs jobs in turn, and wants at most one answer on each topic."""

    def __init__(self, deliver: Callable[..., object]) -> None:
        """`deliver(function, *args)` must make that call in the thread that asks."""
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
    ) -> None:
        """Have `work`, which must pickle, done in place of any earlier job on this topic."""
        self.drop(topic)
        self._wanted[topic] = job = _Job(topic, work, answered, failed)
        self._queue.put(job)

    def busy_with(self, topic: str) -> bool:
        """Whether an answer on this topic is still to come."""
        return topic in self._wanted

    def drop(self, *topics: str) -> None:
        """Lose interest in these topics: their answers will never be delivered."""
        for topic in topics:
            if job := self._wanted.pop(topic, None):
                timer = Timer(_GRACE, self._interrupt, [job])
                timer.daemon = True
                timer.start()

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
                self._bury()
                self._deliver(self._finish, job, GaveUp("the solver's process stopped"))
            with self._lock:
                self._running = None
        self._bury()

    def _start(self, job: _Job) -> "subprocess.Popen[bytes] | None":
        """A live process for a job, if the job is still wanted."""
        if self._process and self._process.poll() is not None:
            self._bury()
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

    def _bury(self) -> None:
        with self._lock:
            process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()

    def _finish(self, job: _Job, answer: object) -> None:
        if self._wanted.get(job.topic) is job:
            del self._wanted[job.topic]
            if isinstance(answer, SapperError):
                job.failed(answer)
            else:
                job.answered(answer)


def _exchange(process: "subprocess.Popen[bytes]", work: Callable[[], object]) -> object:
    assert process.stdin
    assert process.stdout
    pickle.dump(work, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)
