"""The replay's screen, and the list of its keys."""

from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.core.replay import Replay
from sapper.play.host import Host
from sapper.play.playback import Playback
from sapper.tui.appearance import Appearance
from sapper.tui.screens.activity import ActivityScreen
from sapper.tui.screens.dialogs import Box, TextDialog

_KEYS = {
    "open": "play or pause",
    "left right": "a move back, or on",
    "far_left far_right": "the start, or the end with its review",
    "next previous": "the next guess or blunder, or the one before",
    "next_pause": "the longest pause and its proof; again for the next",
    "slower faster": "speed",
    "hint": "hint",
    "why": "why a cell is safe or a mine; the arrows choose another",
    "overlay": "the risk of each cell",
    "more step_back": "the next step of a proof, or the one before",
    "quit": "close the replay",
}


class _Keys(TextDialog):
    """The keys of a replay, since a narrow footer has room for only a few."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "help")

    def compose(self) -> ComposeResult:
        """Yield a line for each meaning, with the keys as the player has them."""
        keys, table = self.appearance.keys, Table.grid(padding=(0, 2))
        for actions, meaning in _KEYS.items():
            table.add_row(Text(" ".join(keys[it] for it in actions.split()), "bold"), meaning)
        with Box("Keys in a replay", "Esc close"):
            yield Static(table)


class ReplayScreen(ActivityScreen[Playback]):
    """A replay's keys are not the game's, so it has its own help."""

    def __init__(self, replay: Replay, host: Host, appearance: Appearance) -> None:
        super().__init__(Playback(replay, host), appearance)

    def _do_help(self) -> None:
        self.visit(_Keys(self.appearance))
