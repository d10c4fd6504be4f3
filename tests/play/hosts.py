"""Layouts to play, and a front end's clock, saver and worker, all driven by hand."""

import json
from dataclasses import asdict, replace

from sapper.core.grid import parse_cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.play.host import Clock, Host, Saver, Worker, ignore
from sapper.play.preferences import Preferences
from sapper.play.session import Session
from sapper.play.view import Command, Notice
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


class StillClock(Clock):
    """It moves only when `now` is set."""

    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = 0.0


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
    """Does nothing until it is told to `finish`, and then even what is no longer wanted."""

    def __init__(self):
        self._waiting = []

    def run(self, work, done, in_place=False):
        self._waiting.append((work, done))
        return ignore

    def finish(self):
        while self._waiting:
            super().run(*self._waiting.pop(0))


def new_host(worker=None):
    return Host(StillClock(), Shelf(), worker or Worker(), Preferences())


def session_on(what, *commands, worker=None):
    session = Session(Setup.of_layout(what) if isinstance(what, Layout) else what, new_host(worker))
    do(session, *commands)
    return session


def open_cells(activity, cells):
    for cell in cells:
        activity.do(Command("open", cell))


def clear(session):
    """Open every safe cell, as one who can see the mines."""
    game = session.game
    safe = sorted(game.position.covered - game.layout.mines)
    open_cells(session, (cell for cell in safe if game[cell] == "-"))


def marks(activity, *commands):
    return dict(do(activity, *commands).scene.marks)


def moves(session):
    return [str(move) for move in session.game.moves]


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
    notices = [
        Notice(tip=f"{{open}} or click: {it.text}") if it.legend == "onward" else it
        for it in do(activity, *commands).notices
    ]
    parts = (
        (it.title, it.text, it.tip, *(f"{x.name} {x.text}" for x in it.labels)) for it in notices
    )
    return " ".join(" ".join(" ".join(part) for part in parts).split())
