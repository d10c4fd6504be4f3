"""The player's say in how the game looks and which keys it takes."""

from dataclasses import dataclass

from sapper.store.settings import THEMES
from sapper.tui.keys import Keymap
from sapper.tui.themes import Palette, palette_for


@dataclass
class Appearance:
    """The choices, and what the terminal allows."""

    keys: Keymap
    theme: str = THEMES[0]
    ascii: bool = False
    large_cells: bool = True
    color_system: str | None = None  #: As Rich names it; None for no colour at all.

    @property
    def palette(self) -> Palette:
        """The colours to draw with."""
        return palette_for(self.theme, self.color_system)

    @property
    def colourless(self) -> bool:
        """Whether there are no colours."""
        return self.color_system is None

    @property
    def large_tiles(self) -> bool:
        """Whether tiles may be large, which takes block characters and colour."""
        return self.large_cells and not self.ascii and not self.colourless

    def next_theme(self) -> None:
        """Go round the themes."""
        self.theme = THEMES[(THEMES.index(self.theme) + 1) % len(THEMES)]
