"""Layouts to play, and a front end's clock, saver and worker, all driven by hand."""

import json
from dataclasses import asdict, replace

from sapper.core.game import Move
from sapper.core.grid import parse_cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.play.host import Host, Saver, Worker
from sapper.play.session import Session
from sapper.play.view import Command
from tests.support import picture

#: Opening A1 floods the left. B5 and D1 are then provably mines, and A5 is provably safe.
FIELD = Layout.parse(
    picture("""
        .......
        ....*..
        .....*.
        *......
    """)
)
#: After A1, the mine is either of the last two cells.
COIN = Layout.parse("...*\n....")


class Clock:
    now = 0.0

    def __call__(self):
        return self.now


class Shelf(Saver):
    """Keeps a copy of each record as it was last saved."""

    def __init__(self):
        self._copies = {}

    @property
    def records(self):
        return list(self._copies.values())

    def save(self, record):
        self._copies[record] = replace(record, events=[*record.events], practice={*record.practice})

    def best_time(self, setup):
        wins = [it.seconds for it in self.records if it.counted and it.result == "won"]
        return min(wins, default=None)


class SlowWorker(Worker):
    """Does nothing until it is told to `finish`."""

    def __init__(self):
        self._jobs = {}

    def ask(self, topic, *job):
        self._jobs[topic] = job

    def run(self, work, done, in_place=False):
        self.ask(done, work, done, done)
        return lambda: self.drop(done)

    def busy_with(self, topic):
        return topic in self._jobs

    def drop(self, *topics):
        self._jobs = {topic: job for topic, job in self._jobs.items() if topic not in topics}

    def run_here(self, work, done_later):
        self._jobs["flood"] = work, lambda _: done_later(), None
        return False

    def finish(self):
        while self._jobs:
            topic = next(iter(self._jobs))
            super().ask(topic, *self._jobs.pop(topic))


def new_host(worker=None):
    return Host(Clock(), Shelf(), worker or Worker())


def session_on(what, *moves, worker=None):
    session = Session(Setup.of_layout(what) if isinstance(what, Layout) else what, new_host(worker))
    for move in moves:
        session.move(Move.parse(move))
    return session


def do(activity, *commands):
    """Give commands such as `hint` or `open C7`, and return the view, which must turn into JSON."""
    for command in commands:
        name, _, cell = command.partition(" ")
        activity.do(Command(name, parse_cell(cell) if cell else None))
    view = activity.view()
    json.dumps(asdict(view))
    return view


def told(activity, *commands):
    """All that the notices say after some commands."""
    notices = do(activity, *commands).notices
    parts = (
        (it.title, it.text, it.tip, *(f"{x.name} {x.text}" for x in it.labels)) for it in notices
    )
    return " ".join(" ".join(" ".join(part) for part in parts).split())


def said(session):
    return " ".join(f"{notice.title} {notice.text}".strip() for notice in session.news())
