"""Textual's Unix driver, mended: odd input does no harm, and a stopped game comes back."""

import os
import re
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterator
from contextlib import suppress
from select import select

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

from sapper.tui.host import awake_clock

assert sys.platform != "win32"

# The old X10 form of a mouse report holds raw bytes, which are no text.
_X10_REPORT = re.compile(rb"\x1b\[M.{3}", re.DOTALL)
_X10_BEGUN = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_BACK_BUTTON = 128  # It and those after it would pass for left, middle and right.
_POLL = 0.1


class _Parser(XTermParser):
    def parse_mouse_code(self, code: str) -> Message | None:
        button = re.match(r"\x1b\[<([0-9]+);", code)
        return None if button and int(button[1]) >= _BACK_BUTTON else super().parse_mouse_code(code)


class InputDecoder:
    """Turns a terminal's bytes into events, and drops whatever is not a key or a usual button."""

    def __init__(self) -> None:
        self._parser = _Parser()
        self._decode = getincrementaldecoder("utf-8")(errors="ignore").decode
        self._held = b""

    def feed(self, data: bytes) -> Iterator[Message]:
        """Yield the events that these bytes complete. Call it with none as time passes."""
        data = _X10_REPORT.sub(b"", self._held + data)
        cut = begun.start() if (begun := _X10_BEGUN.search(data)) else len(data)
        self._held = data[cut:]
        for character in self._decode(data[:cut]):
            try:
                yield from self._parser.feed(character)
            except (ValueError, LookupError, ArithmeticError):  # A sequence with absurd numbers.
                self._parser = _Parser()
        yield from self._parser.tick()


class UnixDriver(LinuxDriver):
    """Textual's own would crash on a byte that is not UTF-8, and draw nothing after `fg`."""

    _suspended = False

    def run_input_thread(self) -> None:
        decoder = InputDecoder()
        with suppress(OSError):  # The terminal has gone, and SIGHUP is on its way.
            while not self.exit_event.is_set():
                ready, _, _ = select([self.fileno], [], [], _POLL)
                for event in decoder.feed(os.read(self.fileno, 4096) if ready else b""):
                    self.process_message(event)

    def _sigtstp_application(self, *_: object) -> None:
        self._loop.call_soon_threadsafe(self._stop)

    def _sigcont_application(self, *_: object) -> None:
        awake_clock.wake()  # Before anything can read the clock.
        self._loop.call_soon_threadsafe(self._restart)

    def _stop(self) -> None:
        self._suspend()
        os.kill(os.getpid(), signal.SIGSTOP)

    def _restart(self) -> None:
        with suppress(OSError):
            if os.tcgetpgrp(self.fileno) != os.getpgrp():  # After `bg`, wait for `fg`.
                os.kill(os.getpid(), signal.SIGSTOP)
                return
        self._suspend()  # SIGSTOP cannot be caught, so the terminal may never have been let go.
        self._suspended = False
        self.resume_application_mode()
        self._app.screen.refresh(layout=True)

    def _suspend(self) -> None:
        if not self._suspended:
            self._suspended = True
            self.suspend_application_mode()
