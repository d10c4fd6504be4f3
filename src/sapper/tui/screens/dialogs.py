"""The parts that dialogs are made of, and the screen that shows a view's dialog."""

from collections.abc import Sequence
from typing import Any, ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Static

from sapper.play.view import Command, Dialog
from sapper.tui.appearance import Appearance

_Choice = TypeVar("_Choice")


class Box(VerticalScroll, can_focus=False, inherit_bindings=False):
    """A dialog's frame. It scrolls where the window is too small for it."""

    def __init__(self, title: str, keys: str) -> None:
        super().__init__()
        self.border_title = title
        self.border_subtitle = keys


def row(
    title: str, *widgets: Widget, classes: str = "", row_id: str | None = None
) -> HorizontalGroup:
    """Return a line of a dialog: a title, and what it is the title of."""
    title_label = Label(title, classes="title")
    return HorizontalGroup(title_label, *widgets, classes=f"row {classes}", id=row_id)


class DialogScreen(ModalScreen[_Choice | None]):
    """Esc, or a click outside its frame, closes it with no answer."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "answer")]

    def action_answer(self, answer: _Choice | None = None) -> None:
        self.dismiss(answer)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if not self.query_one(Box).region.contains_point(event.screen_offset):
            self.action_answer()


class TextDialog(DialogScreen[Any]):
    """A dialog that is only read. The action `opener`, which opened it, closes it too.

    It takes keys from the keymap and not from bindings, since the player may have remapped them.
    """

    def __init__(self, appearance: Appearance, opener: str) -> None:
        super().__init__()
        self.appearance = appearance
        self._opener = opener
        self.app.console.push_theme(appearance.palette.styles)

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def on_key(self, event: events.Key) -> None:
        box, action = self.query_one(Box), self.appearance.keys.action(event.key, event.character)
        page = max(box.size.height - 1, 1)
        lines = {"up": -1, "down": 1, "top": -page, "bottom": page}
        if action in lines:
            self.scroll_by(lines[action])
        elif action in ("open", "enter"):  # The editor has the second.
            self.choose()
        elif action in (self._opener, "quit", "back"):
            self.action_answer()

    def scroll_by(self, lines: int) -> None:
        """Move so many lines down, or up."""
        self.query_one(Box).scroll_relative(y=lines, animate=False, immediate=True)

    def choose(self) -> None:
        """What Enter does."""
        self.action_answer()


class Ask(DialogScreen[Command]):
    """A view's dialog. It answers with the command of the option that is chosen.

    Where there is no line to type, an option's first letter chooses it.
    """

    AUTO_FOCUS = "Input, Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree"),
        Binding("n,q", "answer"),
        Binding("left", "app.focus_previous"),
        Binding("right", "app.focus_next"),
    ]

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self._dialog = dialog

    def compose(self) -> ComposeResult:
        """Yield any line to type, the question or what was wrong, and the buttons."""
        dialog = self._dialog
        keys = f"Enter {'choose' if dialog.entry is None else 'accept'}"
        if dialog.options[1:]:
            keys = " · ".join(f"{it.label[0]} {it.label}".lower() for it in dialog.options)
        with Box(dialog.title, f"{keys} · Esc cancel"):
            if dialog.entry is not None:
                yield Input(
                    dialog.entry, select_on_focus=not dialog.error, compact=True, classes="row last"
                )
            classes = "mistake" if dialog.error else ""
            yield Static(
                dialog.error or dialog.text,
                id=None if dialog.entry is None else "remark",
                markup=False,
                classes=classes,
            )
            with HorizontalGroup(classes="buttons"):
                for option in self._dialog.options:
                    yield Button(option.label, name=option.command, compact=True)
                yield Button("Cancel", compact=True)

    def action_agree(self) -> None:
        self._choose(self._dialog.options[0].command)

    def on_input_submitted(self) -> None:
        self.action_agree()

    def on_key(self, event: events.Key) -> None:
        named = [it for it in self._dialog.options if it.label[0].lower() == event.key]
        if named and self._dialog.entry is None:
            event.stop()
            self._choose(named[0].command)

    def on_button_pressed(self, event: Button.Pressed) -> None:
        self._choose(event.button.name)

    def _choose(self, command: str | None) -> None:
        typed = "".join(line.value for line in self.query(Input))
        self.action_answer(Command(command, value=typed) if command else None)


class Choice(Widget, can_focus=True):
    """A row of options. Left, Right or a click changes it, and brackets mark the chosen one.

    Textual's RadioSet would take Up, Down and Enter, which the dialog needs for itself.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left,h,a", "step(-1)"),
        Binding("right,l,d,space", "step(1)"),
    ]

    value = reactive("", init=False)

    class Changed(Message):
        """The player chose another option."""

        def __init__(self, choice: "Choice") -> None:
            super().__init__()
            self.choice = choice

    def __init__(self, name: str, options: Sequence[str], value: str) -> None:
        super().__init__(id=name)
        self._options = list(options)
        self.value = value

    def render(self) -> Content:
        chosen = "bold reverse $highlight" if self.has_focus else "bold $highlight"
        return Content.assemble(
            *(
                (f"[{option.capitalize()}]", chosen)
                if option == self.value
                else f" {option.capitalize()} "
                for option in self._options
            )
        )

    def action_step(self, step: int) -> None:
        self._choose(self._options[(self._options.index(self.value) + step) % len(self._options)])

    def on_mouse_down(self, event: events.MouseDown) -> None:
        spread = [option for option in self._options for _ in f"[{option}]"]
        if event.x < len(spread):
            self._choose(spread[event.x])

    def _choose(self, option: str) -> None:
        self.value = option
        self.post_message(self.Changed(self))
