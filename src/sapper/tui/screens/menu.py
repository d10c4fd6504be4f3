"""The menu: the way to the trainer, and the choices for a new game."""

from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Static

from sapper.core.errors import SapperError
from sapper.core.setup import Setup
from sapper.core.words import sentence
from sapper.play.menu import BBBV_MEANING, CHOICES, CODE_MEANING, SIZES, TRAINING, GameForm
from sapper.tui.screens.dialogs import Box, Choice, DialogScreen, row


class Menu(DialogScreen[Setup | str]):
    """Shows a form, and answers with its setup, or with a command such as those in `TRAINING`."""

    AUTO_FOCUS = "#board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,w", "up"),
        Binding("down,j,s", "down"),
        Binding("enter", "start"),
        Binding("q", "answer"),
        Binding("left,h,a", "step_along(-1)"),
        Binding("right,l,d", "step_along(1)"),
    ]

    def __init__(self, form: GameForm) -> None:
        super().__init__()
        self._form = form

    def compose(self) -> ComposeResult:
        """Yield a row for each choice."""
        with Box("Menu", "↑↓ move · ←→ change · Enter start · Esc cancel"):
            buttons = (Button(name.title(), id=name, compact=True) for name in TRAINING)
            yield row("Train", *buttons, classes="last", row_id="training")
            for name, (title, values) in CHOICES.items():
                choice = Choice(name, list(values), getattr(self._form, name))
                yield row(title, choice, classes="last" if name in ("rule", "edges") else "")
                if name == "board":
                    yield row("Size", *self._size_inputs(), classes="last")
            yield row("3BV", Input(self._form.bbbv, "any", id="bbbv", compact=True))
            yield row("Share code", Input(id="code", compact=True), classes="last")
            yield Static(id="remark", markup=False)
            with HorizontalGroup(classes="buttons"):
                yield Button("Start", id="start", compact=True)
                yield Button("Preferences", id="preferences", compact=True)
                yield Button("Cancel", compact=True)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain(event.widget)

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._explain(event.choice)
        self._form = self._form.changed(f"{event.choice.id}", event.choice.value)
        self._show_choices()
        with self.prevent(Input.Changed):
            for name in SIZES:
                self._input(name).value = getattr(self._form, name)

    def on_input_changed(self) -> None:
        for line in self.query(Input):
            self._form = self._form.changed(f"{line.id}", line.value)
        self._show_choices()

    def on_paste(self, event: events.Paste) -> None:
        self._input("code").focus().value = "".join(event.text.split())

    def on_input_submitted(self) -> None:
        self.action_start()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "start":
            self.action_start()
        else:
            self.action_answer(event.button.id)

    def action_up(self) -> None:
        if self.focused is self._choice("board"):
            self.query(Button).first().focus()
        else:
            self.focus_previous()

    def action_down(self) -> None:
        if self.focused and self.focused.id in TRAINING:
            self._choice("board").focus()
        else:
            self.focus_next()

    def action_step_along(self, step: int) -> None:
        buttons = (
            list(self.focused.parent.query(Button)) if self.focused and self.focused.parent else []
        )
        if self.focused in buttons:
            buttons[(buttons.index(self.focused) + step) % len(buttons)].focus()

    def action_start(self) -> None:
        try:
            self.action_answer(self._form.setup())
        except SapperError as error:
            self._remark(sentence(error), mistake=True)

    def _size_inputs(self) -> Iterator[Widget]:
        for name, unit in SIZES.items():
            number = getattr(self._form, name)
            yield Input(number, id=name, max_length=8, compact=True, classes="number")
            yield Label(unit, classes="unit")

    def _show_choices(self) -> None:
        for name in CHOICES:
            self._choice(name).value = getattr(self._form, name)

    def _explain(self, widget: Widget) -> None:
        if isinstance(widget, Choice):
            self._remark(CHOICES[f"{widget.id}"].meanings[widget.value])
        else:
            meanings = {"code": CODE_MEANING, "bbbv": BBBV_MEANING, **TRAINING}
            self._remark(meanings.get(f"{widget.id}"))

    def _remark(self, text: str | None, *, mistake: bool = False) -> None:
        remark = self.query_one("#remark", Static)
        remark.update(text or "")
        remark.set_class(mistake, "mistake")

    def _choice(self, name: str) -> Choice:
        return self.query_one(f"#{name}", Choice)

    def _input(self, name: str) -> Input:
        return self.query_one(f"#{name}", Input)
