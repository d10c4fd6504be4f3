import io
import os
import pickle
import signal
import sys
import time
from contextlib import closing
from functools import partial
from queue import SimpleQueue

import pytest

from sapper.core.board import Board
from sapper.core.errors import BoardError, GaveUp
from sapper.core.move import Move
from sapper.core.replay import Event, Replay
from sapper.store.kind import Kind
from sapper.tui.background import jobs
from sapper.tui.background.worker import Worker
from tests.tui.players import COIN, PATIENCE

FOREVER = partial(time.sleep, 10 * PATIENCE)


class Desk:
    """Asks a worker, and takes its deliveries by hand."""

    def __init__(self):
        self.calls, self.answers = SimpleQueue(), []
        self.worker = Worker(lambda *call: self.calls.put(partial(*call)))

    def ask(self, work, topic="topic"):
        self.worker.ask(topic, work, self.answers.append, self.answers.append)

    def answer(self):
        while not self.answers:
            self.calls.get(timeout=PATIENCE)()
        return self.answers.pop()

    def begin_forever(self):
        """Return the worker's process id, once it is in a job that never ends."""
        self.ask(os.getpid, "first")
        self.ask(FOREVER)
        pid = self.answer()
        while not (self.worker._running and self.worker._running.work is FOREVER):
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


def test_a_long_job_does_not_hold_up_the_one_that_replaces_it(desk):
    pid = desk.begin_forever()
    desk.ask(FOREVER)
    desk.ask(os.getpid)
    assert desk.answer() != pid


def test_closing_ends_a_long_job(desk):
    pid = desk.begin_forever()
    desk.worker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


def test_a_process_that_dies_is_reported_and_replaced(desk):
    desk.ask(partial(signal.raise_signal, signal.SIGTERM))
    assert isinstance(desk.answer(), GaveUp)
    desk.ask(os.getpid)
    desk.answer()
    desk.worker._process.kill()
    desk.worker._process.wait()
    desk.ask(partial(str, "alive"))
    assert desk.answer() == "alive"


def test_serving_answers_each_job_and_exits_when_its_input_closes(monkeypatch):
    lost = Replay(COIN, tuple(Event(0, Move.parse(f"open {cell}")) for cell in ("A1", "A4")))
    position = lost.game(1).position
    asked = [
        jobs.warm_up,
        partial(jobs.deal, Kind(Board.parse("5x4/3"), no_guess=True), "a", (0, 0)),
        partial(jobs.deal, Kind(Board.parse("3x3/8"), no_guess=True), "a", (0, 0)),
        *(partial(job, position) for job in (jobs.solve, jobs.hint, jobs.best_move)),
        *(partial(job, lost) for job in (jobs.judge_last, jobs.review)),
        jobs.statistics,
    ]
    exits, output = [], io.TextIOWrapper(io.BytesIO())
    monkeypatch.setattr(os, "_exit", exits.append)
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"".join(map(pickle.dumps, asked))))
    )
    monkeypatch.setattr(sys, "stdout", output)
    jobs.serve()
    output.seek(0)
    _, layout, refusal, analysis, hint, cell, verdict, review, statistics = (
        pickle.load(output.buffer) for _ in asked
    )
    assert (exits, layout.number((0, 0)), type(refusal)) == ([0], 0, GaveUp)
    assert analysis.risk(cell) == hint.risk == verdict.risk == 0.5
    assert (review.judgements, statistics.total) == ({1: verdict}, 0)
