"""Sound files of every format, ways to damage them, and what must hold for the result."""

from contextlib import suppress

from sapper.core.errors import SapperError
from sapper.core.game import Game, Move
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Event, Replay
from sapper.formats.document import Document
from sapper.formats.reading import read_all, read_any, read_layout, read_position, read_replay
from sapper.formats.writing import PICTURES, WRITABLE, to_bytes
from sapper.labelling.field import Minefield, fields_in
from sapper.labelling.labels import Labeller
from sapper.labelling.stencil import Stencil

_LAYOUT = Layout.parse("5x4/3 start D4\n....*\n.**..\n.....\n.....")
_EVENTS = tuple(Event(0.5, Move.parse(move)) for move in ("open D4", "flag B2", "chord C1"))
_PIECES = [
    *(bytes([sign]) for sign in b'\0\t\n\n\r   "#&*,-./0129:;=?AFHmx|\xff'),
    *(b"\r\n", b"\n\n", b"999999999", b"9" * 5000, b"\xef\xbb\xbf", b"\xff\xfe", b"Title\n"),
    *(
        b"[",
        b"]",
        b"-1",
        b"None",
        b"---",
        b"+--+\n",
        b"||",
        b"'",
        b"{",
        b"\xe2\xac\x9c",
        b" 1 2 3\n",
    ),
    *(b" wrap", b" start ", b"Board:\n", b"0 0\n", "\u0663\u00b2\u2026\u2028\u1680".encode()),
]

#: As Mines wrote it, after four moves and a fifth that was undone.
SAVED_GAME = """\
SAVEFILE:41:Simon Tatham's Portable Puzzle Collection
VERSION :1:1
GAME    :5:Mines
PARAMS  :5:9x9n8
CPARAMS :6:9x9n10
SEED    :3:123
DESC    :26:4,4,m99447a2850c8f0670a5c8
PRIVDESC:22:m99447a2850c8f0670a5c8
UI      :2:D0
TIME    :7:24.4512
NSTATES :1:6
STATEPOS:1:5
MOVE    :4:O4,4
MOVE    :4:F8,4
MOVE    :4:F8,5
MOVE    :4:C7,5
MOVE    :4:F8,0
"""
SOUND = [
    *(
        to_bytes(Replay(_LAYOUT, _EVENTS), name)
        for name in WRITABLE
        if name not in (*PICTURES, "gif")
    ),
    to_bytes(Game(_LAYOUT).position, "text"),
    b"5x5/1 knight wrap\r\n.....\r\n..*..\r\n.....\r\n.....\r\n.....\r\n",
    b" * \n   \n*  \n",
    b"2 3\n*..\n..*\n1 1\n*\n0 0\n",
    b"2\n3\n1..\n.2.\n",
    b"  1..\n 12..\n 1...\n",
    b"Stuck\n0,1,-\n0,2,F\n",
    b"Sapper classic:\n   1 2 3\n1  - 1  \n2  ? 1\n\n   4\n1  -\n2  1\nMines left to mark: 1",
    b"Score: 0   2 traps\n,1,2\nA,?,1\nB,!,2\n",
    b"010\n1x1\n010\n",
    b"board = [[0, 1, -1],  # top\n [0, 1, None]]\n",
    b"Title\n-----\n2\n|   | 0 | 1 |\n|---|:-:|---|\n| 0 | 1 | ? |\n| 1 | x | . |\n",
    " \u2502123\u2502\n-\u2502---\u2502\n1\u2502/1.\u2502\n2\u2502/1*\u2502\n".encode(),
    "||:one:||||\U0001f4a3||\n1\ufe0f\u20e3\u2b1c\n3 mines\ncut top\n".encode(),
    " 3x2/1  Mines 1  Time 0:00\n   1 2 3\n A   1 \u00b7\n B   1 \u2691\n".encode(),
    b'{"position": ["1-", "--"], "layout": [".*", ".."], "mine_total": 1, "start": [0, 0]}\n',
    b"https://puzz.link/p?mines/3/2/01g0.g\n",
    b"?board=3x2x1&analysis=adacaaabblSblS\n",
    SAVED_GAME.encode(),
]


def damaged(dice):
    """A sound file after a few cuts, changes and insertions."""
    data = dice.choice(SOUND)
    for _ in range(dice.randint(1, 4)):
        start = dice.randint(0, len(data))
        stop = dice.choice([start, start + 1, start + 1, dice.randint(start, len(data) + 1)])
        other = dice.choice(SOUND)
        piece = dice.choice(
            [b"", dice.randbytes(1), *dice.choices(_PIECES, k=3), other[dice.randrange(9) :][:20]]
        )
        data = data[:start] + piece + data[stop:]
    return data


def check(data):
    """Every reader gives a result that survives being written, or one line of our own."""
    for read in (read_any, read_layout, read_position, read_replay, _label, _parse):
        try:
            held = read(data)
        except SapperError as error:
            held = str(error)
        if isinstance(held, str):
            assert held.isprintable()
            assert len(held) < 300
        if isinstance(held, Layout | Position) and held.grid.size < 10_000:
            assert type(held).parse(str(held)) == held


def _label(data):
    """The path for clean files must see just what the text reader sees."""
    if quick := Minefield.in_place(data):
        try:
            ((header, rows, _),) = (board.rows for board in read_all(Document(data), "rows"))
        except SapperError as error:
            raise AssertionError(error) from error
        assert quick.header == header
        assert [bytes(row).decode().replace(" ", ".") for row in quick.cells] == rows
    return list(Labeller().text(fields_in(Document(data))[0]))


def _parse(data):
    for parse in (Layout.parse, Position.parse, Stencil.parse):
        with suppress(SapperError):
            parse(data.decode(errors="surrogateescape"))
