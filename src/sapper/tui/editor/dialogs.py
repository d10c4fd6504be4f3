"""The editor's dialogs: one line to type, a choice among a few buttons, and the help."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Input, Static

from sapper.core.errors import SapperError
from sapper.core.words import sentence
from sapper.tui.appearance import Appearance
from sapper.tui.screens.dialogs import Box, DialogScreen, TextDialog

_KEYS = (
    (("enter",), "agree with a doubtful cell, or else begin the next row"),
    (("agree_to_all",), "agree with every doubtful cell"),
    (("next",), "go to the next doubtful, clashing or safe cell"),
    (("backspace", "cover"), "cover the cell before, or this one"),
    (("total", "board"), "set the mine total, or the size and variant"),
    (("cut", "grow", "shrink"), "then an arrow: cut that edge, add to it, take from it"),
    (("undo", "redo", "clear"), "undo, redo, cover every cell"),
    (("hint", "step_back", "more"), "show the proof in steps, go back, go on"),
    (("why",), "prove this cell"),
    (("overlay", "theme", "zoom"), "switch the risks, the theme, the size of cells"),
    (("paste",), "paste a screenshot or text; a dropped file is read too"),
    (("save", "quit"), "save, quit"),
)


class Prompt(DialogScreen[bool]):
    """Asks for a line, and stays open until `accept` takes it without an error."""

    AUTO_FOCUS = "Input"

    def __init__(
        self, title: str, remark: str, value: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._title, self._remark, self._value, self._accept = title, remark, value, accept

    def compose(self) -> ComposeResult:
        """The input line, and a remark below it that any error replaces."""
        with Box(self._title, "Enter accept · Esc cancel"):
            yield Input(self._value, compact=True, classes="row last")
            yield Static(self._remark, id="remark", markup=False)
            with HorizontalGroup(classes="buttons"):
                yield Button("OK", id="ok", compact=True)
                yield Button("Cancel", compact=True)

    def on_input_submitted(self) -> None:
        try:
            self._accept(self.query_one(Input).value)
        except SapperError as error:
            self.query_one("#remark", Static).add_class("mistake").update(sentence(error))
        else:
            self.action_answer(True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "ok":
            self.on_input_submitted()
        else:
            self.action_answer()


class Confirm(DialogScreen[str]):
    """Answers with the chosen button's label, or None for Cancel. Its first letter presses it."""

    AUTO_FOCUS = "Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, title: str, text: str, choices: Sequence[str]) -> None:
        super().__init__()
        self._title, self._text, self._choices = title, text, choices

    def compose(self) -> ComposeResult:
        """The question and its buttons."""
        keys = [f"{choice[0].lower()} {choice.lower()}" for choice in self._choices]
        with Box(self._title, " · ".join([*keys, "Esc cancel"])):
            yield Static(self._text, markup=False)
            with HorizontalGroup(classes="buttons"):
                yield from (Button(choice, name=choice, compact=True) for choice in self._choices)
                yield Button("Cancel", compact=True)

    def on_key(self, event: events.Key) -> None:
        for choice in self._choices:
            if event.key == choice[0].lower():
                self.action_answer(choice)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.name)


class EditorHelp(TextDialog):
    """The editor's help, which shows any keys that the player has remapped."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "help")

    def compose(self) -> ComposeResult:
        """The mouse and the keys."""
        keys, table = self.appearance.keys, Table.grid(padding=(0, 2))
        table.add_column(style="key", no_wrap=True)
        table.add_row("0-8 - f", "a number, a covered cell, a flag; then on to the next")
        table.add_row("* o", "a known mine; an open cell whose number is unknown")
        for actions, meaning in _KEYS:
            table.add_row(Text(" ".join(keys[action] for action in actions)), meaning)
        table.add_row("Left click", "choose a cell, then a sign above; again to count up")
        table.add_row("Right click", "flag, or cover")
        with Box("Help", "Esc close"):
            yield Static(table)

    def on_key(self, event: events.Key) -> None:
        if event.key == "enter":
            self.choose()
