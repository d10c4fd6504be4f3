"""What all dialogs share."""

from typing import ClassVar, TypeVar

from textual import events
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.screen import ModalScreen

_Answer = TypeVar("_Answer")


class Box(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A dialog's frame. It scrolls where the window is too small for it."""

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.border_title = title
        self.border_subtitle = keys


class Dialog(ModalScreen[_Answer | None]):
    """Esc, or a click outside its frame, closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer")]

    def action_answer(self, answer: _Answer | None = None) -> None:
        self.dismiss(answer)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.query_one(Box).region.contains_point(event.screen_offset):
            self.action_answer()
