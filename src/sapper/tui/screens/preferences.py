"""The dialog of preferences."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.widgets import Static

from sapper.play.preferences import PREFERENCES, Preferences
from sapper.tui.screens.dialogs import Box, Choice, DialogScreen, row


class PreferencesScreen(DialogScreen[None]):
    """Has a row for each preference. A change holds at once."""

    AUTO_FOCUS = "Choice"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,w", "app.focus_previous"),
        Binding("down,j,s", "app.focus_next"),
        Binding("enter,q,O", "answer"),
    ]

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences

    def compose(self) -> ComposeResult:
        """Yield the rows, and the meaning of the one that has the focus."""
        with Box("Preferences", "↑↓ move · ←→ change · Enter close"):
            for name, (title, meanings) in PREFERENCES.items():
                choice = Choice(name, sorted(meanings), self._preferences.values[name])
                yield row(title, choice, classes="last" if name == [*PREFERENCES][-1] else "")
            yield Static(id="remark", markup=False)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self._explain(f"{event.widget.id}")

    def on_choice_changed(self, event: Choice.Changed) -> None:
        self._preferences.set(f"{event.choice.id}", event.choice.value)
        self._explain(f"{event.choice.id}")

    def _explain(self, name: str) -> None:
        self.query_one("#remark", Static).update(self._preferences.meaning(name))
