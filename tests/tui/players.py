"""Two ways to play: in this process with Textual's Pilot, and through a real pseudo-terminal."""

import asyncio
import os
import re
import sys
import time
from contextlib import asynccontextmanager, suppress
from functools import wraps

import pytest
from textual import events

from sapper.core.board import Board
from sapper.core.grid import parse_cell
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.store.settings import Settings
from sapper.tui.launch import game_app
from tests.play.hosts import FIELD

PATIENCE = 30


def setup_of(what, **kind):
    if isinstance(what, Layout):
        return Setup.of_layout(what)
    return what if isinstance(what, Setup) else Setup(Board.parse(what), **kind)


def in_loop(test):
    """Let pytest run a test that awaits."""

    @wraps(test)
    def run(*args, **kwargs):
        asyncio.run(test(*args, **kwargs))

    return run


class Player:
    """Sends input as Textual's driver does, and reads what is drawn."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self.screen = self.app.screen

    @property
    def session(self):
        return self.screen.activity

    @property
    def game(self):
        return self.session.attempt.game

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        """All that is drawn, with each run of space as one."""
        return " ".join(" ".join(self.lines).split())

    @property
    def note(self):
        x, y, width, height = self.app.screen.places.note
        return " ".join(
            " ".join(line[x : x + width] for line in self.lines[y : y + height]).split()
        )

    @property
    def viewport(self):
        return self.app.screen.board.viewport

    @property
    def board(self):
        """The cells in sight as they are drawn, with `_` for an open zero."""
        viewport, lines = self.viewport, self.lines
        return "\n".join(
            "".join(lines[y][x] for x, y in (self.point((row, col)) for col in viewport.cols.range))
            for row in viewport.rows.range
        ).replace(" ", "_")

    def point(self, cell):
        """Where a cell's sign is drawn."""
        screen = self.app.screen
        viewport = self.viewport
        x, y = viewport.corner(parse_cell(cell) if isinstance(cell, str) else cell)
        middle = (viewport.size.width - 1) // 2, viewport.size.height // 2
        return screen.places.board.offset + (x + middle[0], y + middle[1])  # noqa: RUF005

    def find(self, words):
        return next((line.index(words), y) for y, line in enumerate(self.lines) if words in line)

    async def settle(self):
        queued = asyncio.Event()
        if self.app.call_later(queued.set) and self.app.return_code is None:
            with suppress(TimeoutError):
                await asyncio.wait_for(queued.wait(), PATIENCE)
            # A key that quits leaves the rest of the queue unread.
            handled = asyncio.ensure_future(self.app.inputs.join())
            while not handled.done() and self.app.return_code is None:
                await asyncio.wait([handled], timeout=0.1)
            handled.cancel()
        await self.pilot.pause(0)

    def send(self, *keys):
        """Keys in one burst."""
        for key in keys:
            character = key if len(key) == 1 else {"space": " ", "enter": "\r"}.get(key)
            self.app.post_message(events.Key(key, character))

    async def press(self, *keys):
        self.send(*keys)
        await self.settle()

    def send_mouse(self, kind, where, button=1, *, shift=False, ctrl=False):
        x, y = self.point(where) if isinstance(where, str) else where
        self.app.post_message(kind(None, x, y, 0, 0, button, shift, False, ctrl, x, y))

    async def mouse(self, *event, **held):
        self.send_mouse(*event, **held)
        await self.settle()

    async def click(self, *places, button=1, **held):
        for where in places:
            await self.mouse(events.MouseDown, where, button, **held)
            await self.mouse(events.MouseUp, where, button, **held)

    async def until(self, wanted):
        """Wait for some words to be drawn, or for a function to be true."""
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text or wanted in self._said()):
            assert time.monotonic() < deadline, "\n".join(self.lines)
            await asyncio.sleep(0.03)
        await self.settle()

    def _said(self):
        return self.note if hasattr(self.app.screen, "places") else ""


@asynccontextmanager
async def watching(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        player = Player(pilot)
        await player.settle()
        yield player


@asynccontextmanager
async def playing(what=FIELD, size=(80, 24), settings=None, resume=False, **kind):
    with game_app(
        setup_of(what, **kind), settings or Settings(), resume=resume, report=print
    ) as app:
        async with watching(app, size) as player:
            yield player


class Terminal:
    """The real program, seen through a terminal emulator."""

    def __init__(self, *arguments, size=(80, 24), shell=None, **environment):
        pexpect, pyte = pytest.importorskip("pexpect"), pytest.importorskip("pyte")
        terminal = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LC_ALL": "C.UTF-8"}
        command = [sys.executable, "-m", "sapper", *map(str, arguments)]
        if shell:
            command = ["bash", "-c", shell, "sh", *command]
        self.child = pexpect.spawn(
            command[0], command[1:], env=os.environ | terminal | environment, dimensions=size[::-1]
        )
        self.child.delaybeforesend = None
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self._pexpect = pexpect

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            if self.child.isalive():
                self.send("\x11")
                self.exit_code()
        finally:
            self.child.close(force=True)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        width = range(self.screen.columns)
        return " ".join(" ".join("".join([row[x].data for x in width]) for row in rows).split())

    def send(self, typed):
        self.child.send(typed)

    def button(self, cell, number, end):
        """An SGR mouse report at a cell, found by the names that are drawn beside the board."""
        lines = self.screen.display
        y = next(y for y, line in enumerate(lines) if line.split()[:1] == [cell[0]])
        x = next(
            match.start()
            for line in lines[1:]
            if re.match(r" +1 +2 ", line) and (match := re.search(rf"\b{cell[1:]}\b", line))
        )
        return f"\x1b[<{number};{x + 1};{y + 1}{end}"

    def click(self, cell, number=0):
        return self.button(cell, number, "M") + self.button(cell, number, "m")

    def resize(self, width, height):
        self.screen.resize(height, width)
        self.child.setwinsize(height, width)

    def until(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not (wanted() if callable(wanted) else wanted in self.text):
            assert self._read(), self.output[-2000:]
            assert time.monotonic() < deadline, "\n".join(self.screen.display)

    def drain(self):
        """Read what has been written so far."""
        before = None
        while before != self.output:
            before = self.output
            self._read()

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE
        while self._read():
            assert time.monotonic() < deadline
        self.child.wait()
        return self.child.exitstatus

    def _read(self):
        try:
            data = self.child.read_nonblocking(1 << 16, 0.05)
        except self._pexpect.TIMEOUT:
            return True
        except self._pexpect.EOF:
            return False
        self.output += data
        # The emulator does not know the keyboard protocol's codes, and would print their tails.
        self._stream.feed(re.sub(rb"\x1b\[[<>]\d*u", b"", data))
        return True
