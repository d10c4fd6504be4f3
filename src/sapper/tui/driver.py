"""Textual's Unix driver, mended: for odd input, a stopped game, and a closed terminal."""

import os
import re
import signal
import sys
from codecs import getincrementaldecoder
from collections.abc import Iterable, Iterator
from contextlib import suppress
from select import select
from typing import Any, TextIO, cast

from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.events import Key
from textual.keys import Keys
from textual.message import Message

from sapper.worker import awake_clock

assert sys.platform != "win32"

# The old X10 form of a mouse report holds raw bytes, which are no text.
_X10_REPORT = re.compile(rb"\x1b\[M.{3}", re.DOTALL)
_X10_BEGUN = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_BACK_BUTTON = 128  # It and those after it would pass for left, middle and right.
_POLL = 0.1

# The kitty keyboard protocol: https://sw.kovidgoyal.net/kitty/keyboard-protocol/
_KITTY_REQUEST = re.compile(r"\A\x1b\[>[0-9]+u\Z")
_UNAMBIGUOUS_WITH_BASE_KEYS = "\x1b[>5u"
# The key, its shifted form, the key at its place on a US keyboard, the modifiers, and the text.
_KITTY_KEY = re.compile(r"\x1b\[([0-9]+)(?::[0-9]*(?::([0-9]+))?)?(?:;([0-9]*)(;[0-9:]*)?)?u")
_LOCKS_AND_MODIFIERS = {*range(57358, 57361), *range(57441, 57455)}
_CTRL = 4
# For terminals that report no base key.
_RUSSIAN_BASE_KEYS = str.maketrans("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm")


class _Parser(XTermParser):
    def parse_mouse_code(self, code: str) -> Message | None:
        button = re.match(r"\x1b\[<([0-9]+);", code)
        return None if button and int(button[1]) >= _BACK_BUTTON else super().parse_mouse_code(code)

    def _sequence_to_key_events(self, sequence: str, alt: bool = False) -> Iterable[Key]:
        """Drop a bare modifier, and read Ctrl with a non-Latin letter as on a US keyboard."""
        if report := _KITTY_KEY.fullmatch(sequence):
            key, modifiers = int(report[1]), int(report[3] or 1)
            if key in _LOCKS_AND_MODIFIERS:
                return [Key(Keys.Ignore, None)]
            if (modifiers - 1) & _CTRL and not chr(key).isascii():
                key = int(report[2] or _RUSSIAN_BASE_KEYS.get(key, key))
            sequence = f"\x1b[{key};{report[3] or ''}{report[4] or ''}u"
        return super()._sequence_to_key_events(sequence, alt)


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


class _Output:
    """Drops what cannot be written. An error would end Textual's writer, and hang the game."""

    def __init__(self, terminal: TextIO) -> None:
        self._terminal = terminal

    def write(self, text: str) -> None:
        """Write, if the terminal is still there."""
        with suppress(OSError):
            self._terminal.write(text)

    def flush(self) -> None:
        """Flush, if the terminal is still there."""
        with suppress(OSError):
            self._terminal.flush()


class UnixDriver(LinuxDriver):
    """Textual's own would crash on a byte that is not UTF-8, and draw nothing after `fg`."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._file = cast("Any", _Output(cast("TextIO", self._file)))
        self._suspended = False

    def write(self, data: str) -> None:
        # Textual would ask for every key, bare modifiers too, and for no base keys.
        super().write(_KITTY_REQUEST.sub(_UNAMBIGUOUS_WITH_BASE_KEYS, data))

    def run_input_thread(self) -> None:
        decoder = InputDecoder()
        while not self.exit_event.is_set():
            ready, _, _ = select([self.fileno], [], [], _POLL)
            data = b""
            with suppress(OSError):
                data = os.read(self.fileno, 4096) if ready else data
            if ready and not data:  # The terminal has gone, and a shell may not pass that on.
                os.kill(os.getpid(), signal.SIGHUP)
                return
            for event in decoder.feed(data):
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
