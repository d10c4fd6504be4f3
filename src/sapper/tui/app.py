"""The application: its first screen, the order of input, and the ways out."""

import asyncio
import os
import signal
import sys
from collections.abc import Awaitable, Callable, Sequence
from typing import ClassVar

from rich.console import RenderableType
from rich.segment import Segment
from textual import events
from textual.app import App
from textual.binding import Binding, BindingType
from textual.color import Color
from textual.dom import DOMNode
from textual.driver import Driver
from textual.filter import LineFilter
from textual.screen import Screen

from sapper.drawing.characters import in_ascii
from sapper.play.host import Clock, Host, Saver
from sapper.play.preferences import Preferences
from sapper.store.keymap import ALWAYS_QUIT
from sapper.tui.appearance import Appearance
from sapper.tui.screens.activity import ActivityScreen
from sapper.worker import ProcessWorker, awake_clock

_SIGNALS = [getattr(signal, name, None) for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT")]
_CRASHED = 1
_KILLED_BY = 128

# An event's effects die down within a few rounds. Timers could keep the queues busy for ever.
_MOST_ROUNDS = 10


class _AsciiOnly(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(in_ascii(text), style) for text, style, _ in segments]


class SapperApp(App[None]):
    """Its `return_code` is 1 after a crash; after a signal, the code that a shell gives."""

    TITLE = "Sapper"
    CSS_PATH = "sapper.tcss"
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "interrupt", priority=True)]

    def __init__(
        self,
        first: Callable[[Host], Screen[None]],
        appearance: Appearance,
        saver: Saver,
        preferences: Preferences,
    ) -> None:
        self.appearance = appearance
        if not os.environ.get("NO_COLOR"):  # Textual would take an empty one as set.
            os.environ.pop("NO_COLOR", None)
        # Otherwise Textual would turn the terminal's own 16 colours into its guess at them.
        super().__init__(ansi_color=True)
        self._first = first
        self._ascii = [_AsciiOnly()] if appearance.ascii else []
        self.animation_level = "none"
        self.inputs = InputQueue()
        self.worker = ProcessWorker(self.call_later)
        self.host = Host(Clock(awake_clock), saver, self.worker, preferences)
        appearance.color_system = None if self.no_color else self.console.color_system
        self.stylesheet.set_variables(self.get_css_variables())

    def get_driver_class(self) -> type[Driver]:
        driver = super().get_driver_class()
        if sys.platform != "win32":
            from sapper.tui.driver import UnixDriver

            driver = UnixDriver
        return driver

    def get_default_screen(self) -> Screen[None]:
        return self._first(self.host)

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return self.appearance.palette.css_variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), *self._ascii]

    def panic(self, *renderables: RenderableType) -> None:
        self._return_code = _CRASHED  # Textual would leave it unset.
        super().panic(*renderables)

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
        sys.stderr.writelines(dict.fromkeys(self.worker.tracebacks))
        return self.return_code or (_CRASHED if self.worker.tracebacks else 0)

    async def _run_heeding_signals(self) -> None:
        loop = asyncio.get_running_loop()

        def leave(number: int, _frame: object) -> None:
            if not os.isatty(2):  # The terminal has gone, and the last writes to it would fail.
                for stream in range(3):
                    os.dup2(os.open(os.devnull, os.O_RDWR), stream)
            loop.call_soon_threadsafe(self.exit, None, _KILLED_BY + number)

        before = {number: signal.signal(number, leave) for number in _SIGNALS if number}
        try:
            await self.run_async()
        finally:
            for number, handler in before.items():
                signal.signal(number, handler)


class InputQueue(asyncio.Queue[events.Event]):
    """Keys and clicks, handled strictly in the order in which they were made.

    Textual sends each along its own chain of queues, so in a burst a key can overtake another, or
    reach a dialog that an earlier key has closed. That is also why the board uses no bindings.
    """

    async def feed(self, app: App[None], route: Callable[[events.Event], Awaitable[None]]) -> None:
        """Hand each event over, until the app exits. Dialogs need `route`, Textual's way."""
        while True:
            event, screen = await self.get(), app.screen
            quits = isinstance(event, events.Key) and event.key in ALWAYS_QUIT
            if app.return_code is None:
                if isinstance(screen, ActivityScreen) and not quits:
                    screen.take(event)
                else:
                    await route(event)
            done = isinstance(screen, ActivityScreen) and app.screen is screen
            if not done and not isinstance(event, events.MouseMove):
                await _settle(app)
            self.task_done()


async def _settle(app: App[None]) -> None:
    """Wait until no message is on its way. Messages bubble up, so parents come after children."""
    for _ in range(_MOST_ROUNDS):
        screen = app.screen
        nodes = [*screen.walk_children(DOMNode, with_self=True, reverse=True), app]
        for node in nodes:
            if node.message_queue_size or node in (screen, app):
                await _drain(node)
        if app.screen is screen and not any(node.message_queue_size for node in nodes):
            return


async def _drain(node: DOMNode) -> None:
    """Wait until a node has handled the messages that it has now, or has gone."""
    reached = asyncio.Event()
    posted = node.call_later(reached.set)
    while posted and node.is_attached and not reached.is_set():
        await asyncio.sleep(0)
