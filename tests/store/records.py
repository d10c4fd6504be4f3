"""Games to store."""

from sapper.core.layout import Layout
from sapper.core.move import Move
from sapper.core.replay import Event
from sapper.store.history import History
from sapper.store.kind import Kind
from sapper.store.record import Record

LAYOUT = Layout.parse("5x2/2 start B1\n...*.\n....*")


def record(*moves, result=None, layout=LAYOUT, kind=None, **fields):
    """A record with a move each second; None is an undo."""
    events = [Event(float(at), move and Move.parse(move)) for at, move in enumerate(moves)]
    made = Record(kind or Kind(LAYOUT.board), layout, events, **fields)
    if result:
        made.end(result)
    return made


def store(*records):
    with History(writing=True) as history:
        for each in records:
            history.save(each)


def stored(number=1):
    with History() as history:
        return history.record(number)
