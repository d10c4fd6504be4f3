"""A stand-in for the page, which talks to a `Tab` with no browser and no socket."""

import json
from base64 import b64decode, b64encode

from sapper.core.board import Board
from sapper.core.grid import cell_name, parse_cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.formats.share_code import write_code
from sapper.play.host import Worker
from sapper.web.tab import FirstGame, Tab
from tests.play.hosts import FIELD, StillClock

USUAL = Setup.usual(Board.parse("beginner"))
#: The address of `FIELD`, with nothing open.
FIELD_ADDRESS = f"/play?code={write_code(Layout.from_mask(FIELD.grid, FIELD.mask))}"


class Visitor:
    """Keeps what a page would show."""

    def __init__(self, address="/play", first=None, worker=None, game=0, in_browser=False):
        self.clock, self.log = StillClock(), []
        self.screen, self.cells, self.address, self.settings = {}, {}, address, {}
        first = first or FirstGame(USUAL)
        self.tab = Tab(self._receive, self.clock, worker or Worker(), first, in_browser=in_browser)
        self.send("go", address=address, game=game)

    def _receive(self, text):
        self.log.append(message := json.loads(text))
        if message["type"] == "address":
            self.address = message["address"]
        elif message["type"] == "settings":
            self.settings = message
        elif message["type"] in ("board", "page"):
            self.screen = message
            self.cells = {} if message.get("fresh") else self.cells
            for row, col, look in message.get("cells", ()):
                self.cells[cell_name((row, col))] = message["looks"][look]["words"]

    def send(self, kind, **fields):
        self.clock.now += 0.002
        self.tab.receive(json.dumps({"type": kind, **fields}))
        return self

    def go(self, address):
        self.address = address
        return self.send("go", address=address)

    def do(self, *commands):
        """Give commands such as `hint`, `open C7` or `seek=3`."""
        for command in commands:
            words, _, value = command.partition("=")
            name, _, cell = words.partition(" ")
            self.send("command", name=name, cell=parse_cell(cell) if cell else None, value=value)
        return self

    def mouse(self, *events, **fields):
        """Give events such as `press 1 C7` or `move`."""
        for event, *rest in map(str.split, events):
            button = int(rest.pop(0)) if event in ("press", "release") else None
            cell = parse_cell(rest[0]) if rest else None
            spot = cell and [place + 0.5 for place in cell]
            self.send("mouse", event=event, button=button, cell=cell, spot=spot, **fields)
        return self

    def set(self, **fields):
        for name, value in fields.items():
            self.send("set", name=name, value=value)
        return self

    def drop(self, **files):
        """Drop files, each named as `game_json` for `game.json`."""
        for name, data in files.items():
            name, data = name.replace("_", "."), b64encode(data).decode()
            self.send("file", name=name, data=data, alone=int(len(files) == 1))
        return self.send("files_end")

    def last(self, kind):
        return next(it for it in reversed(self.log) if it["type"] == kind)

    @property
    def toast(self):
        return self.last("toast")["text"]

    @property
    def download(self):
        return b64decode(self.last("download")["data"])

    @property
    def buttons(self):
        return [action["label"] for action in self.screen["actions"]]

    @property
    def text(self):
        """All the words of the notices, or of a page."""
        return " ".join(_strings(self.screen.get("notices") or self.screen.get("blocks")))


def _strings(data):
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for part in data.values() if isinstance(data, dict) else data:
            yield from filter(None, _strings(part))


def win(visitor, layout=FIELD):
    """Open every safe cell that is still covered, a second apart."""
    for cell in sorted(set(layout.grid) - layout.mines):
        if visitor.cells[cell_name(cell)].startswith("covered"):
            visitor.clock.now += 1
            visitor.do(f"open {cell_name(cell)}")
    return visitor
