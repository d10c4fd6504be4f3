"""The dialog for a board that cannot be dealt as asked."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from sapper.core.errors import SapperError
from sapper.core.words import sentence
from sapper.tui.screens.dialog import Box, Dialog


class TooDense(Dialog[bool]):
    """Answers True for an ordinary layout."""

    AUTO_FOCUS = "#yes"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "answer(True)"),
        Binding("n,q", "answer"),
        Binding("left,right", "app.focus_next"),
    ]

    def __init__(self, refusal: SapperError) -> None:
        super().__init__()
        self._refusal = refusal

    def compose(self) -> ComposeResult:
        """The reason, and the offer."""
        with Box("Too dense", "Enter choose · Esc cancel"):
            yield Static(sentence(self._refusal), markup=False)
            yield Static("\nPlay an ordinary layout instead? It may need a guess.")
            with HorizontalGroup(classes="buttons"):
                yield Button("Play ordinary", id="yes", compact=True)
                yield Button("Cancel", compact=True)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self.action_answer(event.button.id == "yes")
