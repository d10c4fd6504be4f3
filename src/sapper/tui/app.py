"""The application: one first screen, the styles, and the ways out."""

import asyncio
import os
import signal
from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.filter import LineFilter
from textual.screen import Screen

from sapper.tui.appearance import Appearance
from sapper.tui.background.worker import Worker
from sapper.tui.input_queue import InputQueue
from sapper.tui.screens.board_screen import BoardScreen
from sapper.tui.terminal import in_ascii

_SIGNALS = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
_KILLED_BY = 128


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style) for text, style, _ in segments]


class SapperApp(App[None]):
    """Its `return_code` is the one that a shell gives for a signal, if one ended it."""

    TITLE = "Sapper"
    CSS_PATH = "sapper.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(self, first: Callable[[Worker], BoardScreen], appearance: Appearance) -> None:
        self.appearance = appearance
        # Otherwise Textual would turn the terminal's own 16 colours into its guess at them.
        super().__init__(ansi_color=True)
        self._first = first
        self._ascii = [_AsciiOnly()] if appearance.ascii else []
        self.animation_level = "none"
        self.inputs = InputQueue()
        self.worker = Worker(self.call_later)
        appearance.color_system = None if self.no_color else self.console.color_system
        self.stylesheet.set_variables(self.get_css_variables())

    def get_default_screen(self) -> Screen[None]:
        return self._first(self.worker)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.appearance.palette.css_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.InputEvent | events.Paste) and not event.is_forwarded:
            self.inputs.put_nowait(event)
        else:
            await super().on_event(event)

    def on_mount(self) -> None:
        self.run_worker(self.inputs.feed(self, super().on_event))

    def on_unmount(self) -> None:
        self.worker.close()

    def action_interrupt(self) -> None:
        self.exit(return_code=_KILLED_BY + signal.SIGINT)

    def run_to_the_end(self) -> int:
        """Run in the terminal, restore it however that ends, and return the exit code."""
        asyncio.run(self._run_heeding_signals())
        return self.return_code or 0

    async def _run_heeding_signals(self) -> None:
        loop = asyncio.get_running_loop()

        def leave(number: int, _frame: object) -> None:
            if not os.isatty(2):  # The terminal has gone, and Textual would wait to write to it.
                for stream in range(3):
                    os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            loop.call_soon_threadsafe(self.exit, None, _KILLED_BY + number)

        before = {number: signal.signal(number, leave) for number in _SIGNALS if number}
        try:
            await self.run_async()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)
