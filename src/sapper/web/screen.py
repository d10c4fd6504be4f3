"""A screen, which is what one address shows; and the screen of any activity."""

import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict
from typing import Generic, NamedTuple, TypeVar

from sapper.core.errors import InputError
from sapper.core.mouse import Buttons, Gesture
from sapper.core.words import clock_face, quoted
from sapper.play.activity import Activity
from sapper.play.host import Host
from sapper.play.view import Command, Option, View
from sapper.store.autosave import Autosave
from sapper.store.settings import Settings
from sapper.web.drawing import Window, button_name, notice_data
from sapper.web.protocol import Data, Message

_Activity = TypeVar("_Activity", bound=Activity)

#: Where the page goes when an activity asks for one of these.
_ADDRESSES = {
    "menu": "/new",
    "learn": "/learn",
    "drill": "/drill",
    "stats": "/stats",
    "progress": "/progress",
    "replay": "/replay",
    "help": "/help",
    "preferences": "/settings",
}
#: These wait for a cell to be chosen. The page has its own controls for the others.
_AIMED = {"why", "pencil", "flag_around"}
_NO_BUTTON = {"quit", "help", "stats", "flag"}
#: The page has no menu, and no game lies behind its other screens. A name must also read well in
#: a tip: "Press Proof for each step."
_LABELS = {"menu": "Other game", "game": "Close", "each step": "Proof", "long pause": "Next pause"}
_BUTTON_NAMES = {
    "overlay": "Risk",
    "replay": "Review",
    "menu": "Other game",
    "open": "Next",
    "enter": "Agree",
}


class Context(NamedTuple):
    """What a tab lends to its screens."""

    host: Host
    saver: Autosave
    settings: Settings
    send: Callable[[Data], object]
    go: Callable[[str], object]  #: Leads to another address.
    redraw: Callable[[], object]
    in_browser: bool = False  #: Whether Python runs there too, with no files of the user's.

    def download(self, name: str, data: bytes) -> None:
        """Have the browser save a file."""
        self.send({"type": "download", "name": name, "data": b64encode(data).decode()})

    def toast(self, text: str, tone: str = "") -> None:
        """Show a line for a few seconds, over whatever is on the screen."""
        self.send({"type": "toast", "text": text, "tone": tone})


class Screen:
    """Takes the page's messages, and says what to draw."""

    tick_seconds = 1.0

    def __init__(self, context: Context, address: str, title: str) -> None:
        self.context, self.address, self.title = context, address, title

    def take(self, message: Message, at: float | None) -> None:
        """Handle a message. One that was meant for an earlier screen is passed over."""

    def tick(self) -> None:
        """Let time pass."""

    def drawn(self) -> Data:
        """Return the message that draws it."""
        return {"title": self.title}

    def close(self) -> None:
        """Wait for no more slow work."""


class BoardScreen(Screen, Generic[_Activity]):
    """An activity. `parent` is the address that it is closed to."""

    def __init__(
        self, context: Context, activity: _Activity, address: str, title: str, parent: str = ""
    ) -> None:
        super().__init__(context, address, title)
        self.activity, self._parent = activity, parent
        self.tick_seconds = activity.tick_seconds
        self._window, self._buttons, self._board = Window(), Buttons(), object()
        self._onward: tuple[str, ...] = ()
        activity.on_change = self._changed

    def take(self, message: Message, at: float | None) -> None:
        if message.type == "window":
            self._window.move(message.cell("rows") or (0, 0), message.cell("cols") or (0, 0))
        elif message.type == "mouse":
            self._mouse(message, at)
        elif message.type == "command":
            self._do(Command(message.text("name"), message.cell(), message.text("value"), at))
        self._serve_requests()

    def tick(self) -> None:
        self.activity.tick()
        self._serve_requests()

    def close(self) -> None:
        self.activity.close()

    def drawn(self) -> Data:
        view = self._view()
        scene, status = view.scene, view.status
        if (board := (view.board, scene.grid)) != self._board:
            self._board, self._buttons = board, Buttons()
            self._window.reset()
        self._onward = view.onward
        actions = self._actions(view)
        tenths = "" if status.tenths is None else f".{status.tenths}"
        names = _BUTTON_NAMES | {it["command"]: it["label"] for it in actions}
        notices = (it for it in view.notices if it.legend != "onward")
        return {
            **super().drawn(),
            "type": "board",
            "role": self._role,
            "board": [view.board, scene.grid.height, scene.grid.width],
            "state": "won"
            if scene.won
            else "lost"
            if scene.mines
            else ""
            if scene.rows
            else "paused",
            "cut": scene.cut,
            "cursor": view.cursor,
            "focus": view.focus[:100],
            "trail": view.trail,
            "risks": scene.risks is not None,
            "status": asdict(status),
            "clock": None if status.seconds is None else clock_face(status.seconds) + tenths,
            "notices": [notice_data(notice, names) for notice in notices],
            "actions": actions,
            "dialog": view.dialog and asdict(view.dialog),
            **self._window.changes(scene),
        }

    @property
    def _role(self) -> str:
        """The address's first word. The page has a few controls that only some screens need."""
        return re.split("[/?]", self.address)[1]

    def _view(self) -> View:
        return self.activity.view()

    def _options(self, view: View) -> list[Option]:
        """Return the options that need a button. A click on a cell is `open`."""
        options = (it for it in view.options if it.command not in {*_NO_BUTTON, "open"})
        # The next step's button comes where that of the hint was, under the same finger.
        return sorted(options, key=lambda it: it.command != "more")

    def _actions(self, view: View) -> list[Data]:
        onward = [Option("open", it.text) for it in view.notices if it.legend == "onward"]
        options = {it.command: it for it in (*onward, *self._options(view))}
        return [
            {
                "command": command,
                "label": _LABELS.get(it.label) or button_name(it.label),
                "main": it in onward,
                "aimed": command in _AIMED,
            }
            for command, it in options.items()
        ]

    def _do(self, command: Command) -> None:
        self.activity.do(command)

    def _mouse(self, message: Message, at: float | None) -> None:
        """Follow the buttons as the desktop game does, over a cell or off the board."""
        event, button, cell = (
            message.text("event"),
            int(message.number("button") or 0),
            message.cell(),
        )
        if event == "press" and "open" in self._onward:
            self._do(Command("open", at=at))
            return
        gesture: Gesture | None = None
        if event == "press":
            gesture = self._buttons.press(button)
        elif event == "release":
            gesture = self._buttons.release(button)
        elif event == "cancel":
            self._buttons = Buttons()
        elif event != "move":
            raise InputError(f"{quoted(event)} is not something that a mouse does")
        self._do(Command("point", cell, self._buttons.pending or "", at, message.pair("spot")))
        if gesture and cell:
            self._do(Command(gesture, cell, at=at))

    def _changed(self) -> None:
        self._serve_requests()
        self.context.redraw()

    def _serve_requests(self) -> None:
        for request in self.activity.take_requests():
            self._serve(request)

    def _serve(self, request: Command) -> None:
        if request.name in _ADDRESSES:
            self.context.go(_ADDRESSES[request.name])
        elif request.name in ("close", "quit") and self._parent:
            self.context.go(self._parent)
        elif request.name == "copy":
            self.context.send({"type": "copy", "text": request.value})
