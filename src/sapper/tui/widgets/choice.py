"""A row of options, of which one is chosen."""

from collections.abc import Sequence
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.message import Message
from textual.reactive import reactive
from textual.widget import Widget


class Choice(Widget, can_focus=True):
    """Left and Right change it, and so does a click. Brackets mark the chosen option."""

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
