"""Games to store."""

from sapper.core.game import Move
from sapper.core.layout import Layout
from sapper.core.replay import Event
from sapper.core.setup import Setup
from sapper.play.record import Record
from sapper.store.history import History

LAYOUT = Layout.parse("5x2/2 start B1\n...*.\n....*")


def record(*moves, result=None, layout=LAYOUT, setup=None, **fields):
    """A record with a move each second; None is an undo."""
    events = [Event(float(at), move and Move.parse(move)) for at, move in enumerate(moves)]
    made = Record(setup or Setup(LAYOUT.board), layout, events, **fields)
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
