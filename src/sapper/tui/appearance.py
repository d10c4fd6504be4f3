"""How the game looks: the themes, and the player's choices.

Each colour is chosen to stay distinct when a terminal rounds it to one of 256.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from rich.console import Console
from rich.style import Style
from rich.theme import Theme

from sapper.play.host import ignore
from sapper.store.keymap import Keymap
from sapper.store.settings import THEMES


@dataclass(frozen=True, eq=False)
class Palette:  # pylint: disable=too-many-instance-attributes
    """Colours as Rich names them. A pair is for the two kinds of square on a chessboard."""

    paper: str
    chrome: str
    ink: str
    faint: str
    highlight: str
    good: str
    bad: str
    covered: tuple[str, ...]
    opened: tuple[str, ...]
    digits: tuple[str, ...]
    dot: str
    flag: str
    flagged: str
    mine: str
    doubt: str
    cursor: str
    cited: str
    blue: str  #: This and `orange` are the two colours of a sum.
    orange: str
    tints: tuple[str, ...]  #: For the groups in a proof.
    heat: tuple[str, ...]  #: Safe, four grades of risk, and a certain mine.
    on_bright: str  #: The ink on the cursor, cited numbers and heat.

    @cached_property
    def styles(self) -> Theme:
        """The styles of text, named for their jobs."""
        styles = {
            "faint": Style(color=self.faint),
            "key": Style(color=self.highlight, bold=True),
            "good": Style(color=self.good, bold=True),
            "bad": Style(color=self.bad, bold=True),
            "chart": Style(color=self.highlight),
        }
        for grade, colour in enumerate(self.heat):
            styles[f"heat{grade}"] = Style(color=self.on_bright, bgcolor=colour)
        return Theme(styles)

    @cached_property
    def console(self) -> Console:
        """For wrapping text in those styles."""
        return Console(theme=self.styles, highlight=False, markup=False, emoji=False)

    @property
    def css_variables(self) -> dict[str, str]:
        """The colours that sapper.tcss uses."""
        names = ("paper", "chrome", "ink", "faint", "highlight", "bad")
        colours = {name: getattr(self, name) for name in names}
        return {name: it if it[0] == "#" else f"ansi_{it}" for name, it in colours.items()}


def _each(colours: str) -> tuple[str, ...]:
    return tuple(colours.split())


_DARK = Palette(
    paper="#17191e",
    chrome="#282b33",
    ink="#e4e6eb",
    faint="#9a9fab",
    highlight="#ffd75f",
    good="#87d787",
    bad="#ff8787",
    covered=_each("#596173 #505868"),
    opened=_each("#25282f #21242a"),
    digits=_each("#5fafff #5fd75f #ff5f5f #d787ff #ffaf00 #5fd7d7 #ffffff #a8a8a8"),
    dot="#c0c5d0",
    flag="#ffffff",
    flagged="#af4848",
    mine="#ffafaf",
    doubt="#ffaf5f",
    cursor="#ffd75f",
    cited="#87d7ff",
    blue="#5fafff",
    orange="#ffaf00",
    tints=_each("#d7afff #ffffaf #ffafd7"),
    heat=_each("#5fd787 #5faf87 #838a99 #d7af5f #ff875f #ff5f5f"),
    on_bright="#121212",
)
_LIGHT = replace(
    _DARK,
    paper="#fafafa",
    chrome="#e4e4e4",
    ink="#1c1c1c",
    faint="#626262",
    highlight="#005faf",
    good="#006f00",
    bad="#af0000",
    covered=_each("#9abfe6 #8db2dc"),
    opened=_each("#eeeeee #e6e6e6"),
    digits=_each("#005fd7 #007000 #d70000 #8700af #875f00 #006f87 #000000 #626262"),
    dot="#2b4d78",
    flagged="#d74040",
    mine="#1c1c1c",
    heat=_each("#5fd787 #afd7af #c3c7d0 #ffd787 #ffaf87 #ff5f5f"),
    cursor="#ffd700",
    cited="#d7afff",
    tints=_each("#ffffaf #ffafd7 #afffff"),
)
_HIGH_CONTRAST = replace(
    _DARK,
    paper="#000000",
    chrome="#000000",
    ink="#ffffff",
    faint="#d0d0d0",
    highlight="#ffff00",
    good="#00ff00",
    covered=_each("#c6c6c6 #b2b2b2"),
    opened=_each("#000000 #000000"),
    digits=_each("#5fafff #00ff00 #ff8787 #ffff00 #ff5fff #00ffff #ffffff #ffaf00"),
    dot="#000000",
    flagged="#af0000",
    mine="#000000",
    heat=_each("#00ff00 #afffaf #c6c6c6 #ffd787 #ff875f #ff5f5f"),
    cursor="#ffff00",
    cited="#00ffff",
    tints=_each("#ff87ff #ffffff #af87ff"),
    on_bright="#000000",
)
# Blue against orange, and light against dark: both survive each common colour blindness.
_COLOUR_BLIND = replace(
    _DARK,
    good="#87d7ff",
    bad="#ffaf5f",
    digits=_each("#5fafff #ffff5f #ff8700 #ffffff #d78787 #5fffaf #d7afff #8a8a8a"),
    flagged="#af5f00",
    mine="#ffd7af",
    cursor="#ffffff",
    cited="#d7afff",
    tints=_each("#ffffaf #d0d0d0 #afaf87"),
    heat=_each("#87d7ff #5f87af #8a8a8a #afaf5f #d7af00 #ff8700"),
)

_DARK_16 = Palette(
    paper="black",
    chrome="black",
    ink="bright_white",
    faint="white",
    highlight="bright_yellow",
    good="bright_green",
    bad="bright_red",
    covered=_each("bright_black bright_black"),
    opened=_each("black black"),
    digits=_each(
        "bright_cyan bright_green bright_red bright_magenta "
        "bright_yellow bright_blue bright_white white"
    ),
    dot="bright_white",
    flag="bright_white",
    flagged="red",
    mine="bright_white",
    doubt="yellow",
    cursor="bright_yellow",
    cited="bright_cyan",
    blue="bright_blue",
    orange="yellow",
    tints=_each("bright_magenta bright_white cyan"),
    heat=_each("bright_green cyan white yellow bright_magenta bright_red"),
    on_bright="black",
)
_LIGHT_16 = replace(
    _DARK_16,
    paper="bright_white",
    chrome="bright_white",
    ink="black",
    faint="bright_black",
    highlight="blue",
    good="green",
    bad="red",
    covered=_each("white white"),
    opened=_each("bright_white bright_white"),
    digits=_each("blue green red magenta yellow cyan black bright_black"),
    dot="black",
    mine="black",
)
_HIGH_CONTRAST_16 = replace(_DARK_16, covered=_each("white white"), dot="black", mine="black")
_COLOUR_BLIND_16 = replace(
    _DARK_16,
    good="bright_cyan",
    bad="bright_yellow",
    digits=_each(
        "bright_cyan bright_yellow bright_magenta bright_white bright_red bright_blue green white"
    ),
    flagged="blue",
    cursor="bright_white",
    cited="bright_magenta",
    tints=_each("bright_yellow white cyan"),
    heat=_each("bright_cyan cyan white bright_yellow yellow bright_red"),
)

_PALETTES = {
    "dark": (_DARK, _DARK_16),
    "light": (_LIGHT, _LIGHT_16),
    "high-contrast": (_HIGH_CONTRAST, _HIGH_CONTRAST_16),
    "colour-blind": (_COLOUR_BLIND, _COLOUR_BLIND_16),
}


def palette_for(theme: str, color_system: str | None) -> Palette:
    """A theme's colours, for one of Rich's colour systems."""
    full, sixteen = _PALETTES[theme]
    return full if color_system in ("truecolor", "256") else sixteen


@dataclass
class Appearance:
    """The choices, and what the terminal allows."""

    keys: Keymap
    theme: str = THEMES[0]
    ascii: bool = False
    large_cells: bool = True
    color_system: str | None = None  #: As Rich names it; None for no colour at all.
    remember: Callable[[str, str], object] = ignore  #: Keeps a choice, by its name, for next time.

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
        self.remember("theme", self.theme)

    def toggle_large_cells(self) -> None:
        """Let cells grow with the window, or keep them small."""
        self.large_cells = not self.large_cells
        self.remember("cells", "large" if self.large_cells else "small")
