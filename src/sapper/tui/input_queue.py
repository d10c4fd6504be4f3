"""Keys and clicks, strictly in the order in which they were made.

Textual sends each along its own chain of queues, so that in a burst a key can overtake another, or
reach a dialog that an earlier key has closed. Here each has had all its effects before the next.
"""

import asyncio
from collections.abc import Awaitable, Callable

from textual import events
from textual.app import App
from textual.dom import DOMNode

from sapper.tui.keys import ALWAYS_QUIT
from sapper.tui.screens.board_screen import BoardScreen

# An event's effects die down within a few rounds. Timers could keep the queues busy for ever.
_MOST_ROUNDS = 10


class InputQueue(asyncio.Queue[events.Event]):
    """The player's input that is still to be handled."""

    async def feed(self, app: App[None], route: Callable[[events.Event], Awaitable[None]]) -> None:
        """Hand each event over, until the app exits. Dialogs need `route`, Textual's way."""
        while True:
            event, screen = await self.get(), app.screen
            quits = isinstance(event, events.Key) and event.key in ALWAYS_QUIT
            if app.return_code is None:
                if isinstance(screen, BoardScreen) and not quits:
                    screen.take(event)
                else:
                    await route(event)
            done = isinstance(screen, BoardScreen) and app.screen is screen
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
