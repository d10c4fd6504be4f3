import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from queue import SimpleQueue

import pytest

from sapper import Event, Move, Replay
from sapper.core.board import Board
from sapper.core.errors import BoardError, GaveUp
from sapper.core.setup import Setup
from sapper.play import jobs
from sapper.play.host import Job
from sapper.worker import ProcessWorker
from tests.play.hosts import COIN
from tests.tui.players import PATIENCE

FOREVER = partial(time.sleep, 10 * PATIENCE)


class Desk:
    """Asks a worker, and takes its deliveries by hand."""

    def __init__(self):
        self.calls, self.answers = SimpleQueue(), []
        self.worker = ProcessWorker(lambda *call: self.calls.put(partial(*call)))
        self.job = Job(self.worker)

    def ask(self, work, **how):
        self.job.start(work, self.answers.append, self.answers.append, **how)

    def answer(self):
        while not self.answers:
            self.calls.get(timeout=PATIENCE)()
        return self.answers.pop()

    def begin_forever(self, folder):
        """Return the worker's process id, once it is in a job that never ends."""
        self.ask(os.getpid)
        pid, begun = self.answer(), folder / "begun"
        self.ask(partial(exec, f"import time; open({str(begun)!r}, 'w'); time.sleep(999)"))
        while not begun.exists():
            time.sleep(0.01)
        return pid


@pytest.fixture
def desk():
    with closing((made := Desk()).worker):
        yield made


def test_answers_and_errors_come_from_one_other_process(desk):
    desk.ask(os.getpid)
    pid = desk.answer()
    desk.ask(partial(Board.parse, "huge"))
    assert isinstance(desk.answer(), BoardError)
    desk.ask(os.getpid)
    assert desk.answer() == pid != os.getpid()


def test_an_answer_that_is_outdated_on_its_way_is_dropped(desk):
    desk.ask(partial(str, "old"))
    delivery = desk.calls.get(timeout=PATIENCE)
    desk.ask(partial(str, "new"))
    delivery()
    assert (desk.answer(), desk.answers) == ("new", [])


def test_a_long_job_does_not_hold_up_the_one_that_replaces_it(desk, tmp_path):
    pid = desk.begin_forever(tmp_path)
    desk.ask(FOREVER)
    desk.ask(os.getpid)
    assert desk.answer() != pid


def test_closing_ends_a_long_job(desk, tmp_path):
    pid = desk.begin_forever(tmp_path)
    desk.worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_process_that_dies_is_reported_and_replaced(desk):
    desk.ask(partial(signal.raise_signal, signal.SIGTERM))
    assert isinstance(desk.answer(), GaveUp)
    desk.ask(os.getpid)
    os.kill(pid := desk.answer(), signal.SIGKILL)
    os.waitid(os.P_PID, pid, os.WEXITED | os.WNOWAIT)
    desk.ask(partial(str, "alive"))
    assert desk.answer() == "alive"


@pytest.mark.parametrize(
    ("work", "cause"), [(partial(divmod, 1, 0), "ZeroDivisionError"), (lambda: 0, "pickle")]
)
def test_a_crash_keeps_its_traceback_and_the_worker_goes_on(desk, work, cause):
    desk.ask(work)
    assert "the solver crashed" in str(desk.answer())
    [traceback] = desk.worker.tracebacks
    assert ("Traceback" in traceback, cause in traceback) == (True, True)
    desk.ask(partial(str, "alive"))
    assert desk.answer() == "alive"


def test_work_in_place_runs_in_a_thread_and_is_waited_for_only_briefly(desk):
    crash_now = threading.Event()
    desk.ask(lambda: crash_now.wait() / 0, in_place=True)
    assert desk.job.running
    crash_now.set()
    assert "crashed" in str(desk.answer())
    assert "ZeroDivisionError" in desk.worker.tracebacks[0]
    desk.ask(os.getpid, in_place=True)
    assert desk.answer() == os.getpid()


@pytest.mark.trace_children
def test_serving_answers_each_job_and_exits_when_its_input_closes():
    lost = Replay(COIN, tuple(Event(0, Move.parse(f"open {cell}")) for cell in ("A1", "A4")))
    asked = [
        jobs.load_dealer,
        partial(jobs.deal, Setup(Board.parse("3x3/8"), no_guess=True), (0, 0)),
        partial(jobs.review_game, lost),
        partial(divmod, 1, 0),
    ]
    command = [sys.executable, "-c", "from sapper.worker import serve; serve()"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"".join(map(pickle.dumps, asked)))
        process.stdin.flush()
        _, refusal, review, crash = (pickle.load(process.stdout) for _ in asked)
    assert (process.returncode, type(refusal), review.judgements[1].risk) == (0, GaveUp, 0.5)
    assert "ZeroDivisionError" in crash.traceback
