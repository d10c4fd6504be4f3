"""What `sapper solve` shows in a terminal: one board, a key beside it, and the hint below.

An Expert board and the next prompt fit in 24 lines of 80 columns. No two cells differ by colour
alone, and a risk cannot be taken for a part of the number beside it.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from itertools import zip_longest
from math import ceil
from textwrap import wrap
from typing import NamedTuple

from rich.color import Color, blend_rgb
from rich.color_triplet import ColorTriplet
from rich.console import COLOR_SYSTEMS
from rich.style import Style

from sapper.cli.output import as_flags, make_console
from sapper.cli.solve_report import conflict_lines, hint_lines, least_risky, risk_lines
from sapper.core.board import Header
from sapper.core.grid import cell_name, row_name
from sapper.core.position import COVERED, DIGITS, FLAG, MINE, OPEN
from sapper.core.words import percent, plural
from sapper.drawing.characters import lacks_unicode
from sapper.drawing.scene import Look, Mark, grade_of, whole_percent
from sapper.play.question import Answer
from sapper.store.settings import THEMES, load_settings
from sapper.tui.appearance import palette_for

_LINES = 23  # The next prompt takes the last line of 24.
_LEAST_TEXT_LINES = 3
_KEY_COLUMNS = 16  # What the key takes beside the board, apart from its sample cells.
_PITCHES = (4, 3, 2)  # The widths that a cell may have, the best first.
_TENTHS = "abcdefghij"  # One letter for a risk, where there is no room for digits.
_TENTHS_KEY = (" a risk 1-9%", " b 10-19%", " c 20-29% ...", " j 90-99%")
_SMALL_DIGITS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SHORT_COUNT = 10**6
#: The marks that put a sign before a cell's own: that sign, its word in the key, and its colour.
_SIGNED: dict[object, tuple[str, str, str]] = {
    Mark.DOUBTFUL: ("~", "doubtful", "doubt"),
    Mark.CLASH: ("!", "clashing", "doubt"),
    Mark.BLUE: ("+", "blue", "blue"),
    Mark.ORANGE: ("-", "orange", "orange"),
}
_KEY_ORDER = (
    *("clashing", "doubtful", "safe", "mine", "flag", "wrong", "unproved", "open"),
    *("blue", "orange", "shared", "risk", COVERED),
)


class _Face(NamedTuple):
    """A cell's text, of at most three characters, and its colours."""

    text: str
    ink: str
    fill: str


def show(answer: Answer, notes: Sequence[str] = (), doubts: Sequence[str] = ()) -> None:
    """Print the answer. `notes` were just printed on standard error, and share the screen.

    `doubts` says how to correct the doubtful cells.
    """
    console = make_console()
    colours = None if console.no_color or console.legacy_windows else console.color_system
    lines = _BoardWithKey(answer, console.width, colours).lines()
    room = _LINES - len(lines)
    if room < _LEAST_TEXT_LINES:  # The board does not fit anyway.
        room = _LINES
    room -= sum(ceil(len(f"sapper: note: {note}") / console.width) for note in notes)
    # These are left for the terminal to wrap, so that the command in them can be copied.
    room -= sum(ceil(len(line) / console.width) for line in doubts)
    told = not answer.question.position.cut and any("--mines" in as_flags(it) for it in notes)
    advice = [] if told else risk_lines(answer)
    print(*lines, *doubts, *_text(answer, advice, console.width, room), sep="\n")


def _text(answer: Answer, advice: list[str], width: int, room: int) -> list[str]:
    """Return the text under the board, in the fullest wording that fits in `room` lines."""

    def wrapped(*paragraphs: str) -> list[str]:
        return [line for text in paragraphs for line in wrap(text, width, break_on_hyphens=False)]

    if answer.conflict:
        return wrapped(*conflict_lines(answer))
    hint = answer.hint
    whole = hint_lines(answer) or [answer.why_no_hint]
    texts = [["", *wrapped(*advice, *least_risky(answer), *whole)], wrapped(*advice, *whole)]
    if hint and hint.steps and not answer.question.why:
        steps = f"--why {cell_name(hint.cell)} gives the proof in {plural(len(hint.steps), 'step')}"
        texts.append(wrapped(*advice, " ".join(whole)))
        texts.append(wrapped(*advice, f"Hint: {hint.summary} {steps}."))
    return next((lines for lines in texts if len(lines) <= room), min(texts, key=len))


class _BoardWithKey:
    """The board and its key, as large as fits in a terminal of some width."""

    def __init__(self, answer: Answer, width: int, color_system: str | None) -> None:
        self._answer, self._width = answer, width
        self._position = position = answer.question.position
        self._colours = COLOR_SYSTEMS[color_system] if color_system else None
        settings = load_settings()
        self._palette = palette_for(settings.theme or THEMES[0], color_system)
        self._gutter = len(row_name(position.grid.height - 1)) + 1
        room = width - self._gutter - _KEY_COLUMNS
        fitting = [pitch for pitch in _PITCHES if pitch * (position.grid.width + 1) <= room]
        self._pitch = fitting[0] if fitting else _PITCHES[-1]
        self._key_beside = bool(fitting)
        # Where cells touch, a percentage needs small digits and the shades of a chessboard.
        only_ascii = lacks_unicode(sys.stdout) if settings.ascii is None else settings.ascii
        plain = only_ascii or color_system not in ("256", "truecolor")
        self._in_tenths = self._pitch == 2 and plain
        self._painted: dict[tuple[_Face, int], str] = {}
        # The key lists only what is on the board, so drawing the cells fills these in.
        self._meanings: dict[str, tuple[_Face, str]] = {}
        self._counts = Counter[str]()

    def lines(self) -> list[str]:
        """Return the board's lines, in parts if it is too wide, with the key beside or above."""
        grid = self._position.grid
        rows = [
            [self._paint(self._face(look), row + col) for col, look in enumerate(looks)]
            for row, looks in enumerate(self._answer.scene.looks())
        ]
        if self._key_beside:
            board = self._part(rows, range(grid.width))
            key = [entry for entry, _ in self._key()]
            indent = " " * (self._gutter + self._pitch * grid.width)
            pairs = zip_longest(board, key, fillvalue="")
            return [f"{line or indent}  {entry}".rstrip() for line, entry in pairs]
        lines = self._key_in_lines()
        most_cols = max(1, (self._width - self._gutter) // self._pitch)
        cols_each = ceil(grid.width / ceil(grid.width / most_cols))
        for start in range(0, grid.width, cols_each):
            lines += self._part(rows, range(start, min(start + cols_each, grid.width)))
        return lines

    def _key_in_lines(self) -> list[str]:
        lines, used = [list[str]()], 0
        for entry, length in self._key():
            if used and used + length > self._width:
                lines.append([])
                used = 0
            lines[-1].append(entry)
            used += length + 2
        return ["  ".join(entries) for entries in lines]

    def _part(self, rows: list[list[str]], cols: range) -> list[str]:
        """Return some columns under their numbers. A number that would touch is left out."""
        numbers = " " * self._gutter
        for col in cols:
            name = str(col + 1)
            start = self._gutter + (col - cols.start) * self._pitch + 2 - len(name)
            if start > len(numbers) or col == cols.start:
                numbers = numbers[:start].ljust(start) + name
        faint = Style(dim=True)
        return [
            self._styled(numbers.ljust(self._gutter + len(cols) * self._pitch), faint),
            *(
                self._styled(f"{row_name(row)} ".rjust(self._gutter), faint)
                + "".join(cells[cols.start : cols.stop])
                for row, cells in enumerate(rows)
            ),
        ]

    def _face(self, look: Look) -> _Face:
        palette, sign = self._palette, look.sign
        dark = palette.on_bright
        if look.mark in _SIGNED:
            prefix, noun, colour = _SIGNED[look.mark]
            face = _Face(prefix + sign, dark, getattr(palette, colour))
            return self._add_to_key(face, noun, prefix)
        if look.mark is Mark.CANCELLED and look.sign == COVERED and look.risk not in (0, 1):
            return self._add_to_key(_Face("=", palette.ink, palette.paper), "shared")
        if sign in DIGITS:
            plain = _Face(sign.strip("0"), palette.digits[int(sign) - 1], palette.opened[0])
            return _Face(sign, dark, palette.cited) if look.mark is Mark.CITED else plain
        if sign == OPEN:
            return self._add_to_key(_Face(sign, palette.faint, palette.opened[0]), "open")
        face = self._covered_face(look)
        if look.mark is Mark.CHOSEN:
            return _Face(face.text.replace("ok", "OK"), dark, palette.cursor)
        return face

    def _covered_face(self, look: Look) -> _Face:
        palette, sign, risk = self._palette, look.sign, look.risk
        dark = palette.on_bright
        if sign == FLAG and risk == 0:
            return self._add_to_key(_Face("X", dark, palette.doubt), "wrong")
        if sign == FLAG:
            proved = risk == 1 or self._answer.conflict
            face = _Face("F" if proved else "F?", palette.flag, palette.flagged)
            return self._add_to_key(face, "flag" if proved else "unproved")
        if risk == 0:
            return self._add_to_key(_Face("ok", dark, palette.heat[0]), "safe")
        if risk == 1 or sign == MINE:
            return self._add_to_key(_Face("*", dark, palette.heat[-1]), "mine")
        if risk is None or look.remote:
            face = _Face(COVERED, palette.dot, palette.covered[0])
            meaning = "covered" if risk is None else f"{percent(risk)} each"
            self._meanings.setdefault(COVERED, (face, meaning))
            return face
        face = _Face(self._risk_text(whole_percent(risk)), dark, palette.heat[grade_of(risk)])
        self._meanings.setdefault("risk", (face, "risk" if self._pitch > 3 else "% risk"))
        return face

    def _risk_text(self, risk: int) -> str:
        if self._pitch == 4:
            return f"{risk}%"
        if self._pitch == 3:
            return f"{risk:02}"
        return _TENTHS[risk // 10] if self._in_tenths else f"{risk:02}".translate(_SMALL_DIGITS)

    def _add_to_key(self, face: _Face, noun: str, sign: str = "") -> _Face:
        """Count a cell in the key, which shows `sign` if that is given, and return its face."""
        self._meanings.setdefault(noun, (face._replace(text=sign or face.text), noun))
        self._counts[noun] += 1
        return face

    def _key(self) -> list[tuple[str, int]]:
        """Return the key's entries, each with its length on the screen."""
        position, hint, analysis = self._position, self._answer.hint, self._answer.analysis
        title = str(Header(position.grid, position.mine_total)).split(" ", 1)
        entries = [(self._styled(words, Style(bold=True)), len(words)) for words in title]
        for name in _KEY_ORDER:
            if name == "risk" and name in self._meanings and self._in_tenths:
                entries += [(line, len(line)) for line in _TENTHS_KEY]
            elif name in self._meanings:
                face, words = self._meanings[name]
                if count := self._counts[name]:
                    noun = name in ("mine", "flag")
                    words = plural(count, words) if noun else f"{count:,} {words}"
                entries.append((f"{self._paint(face, 0)} {words}", self._pitch + 1 + len(words)))
        facts = [f"level {hint.level}"] if hint and hint.level else []
        if layouts := analysis and analysis.layouts:
            rounded = f"{Decimal(layouts):.1e} layouts".replace("+", "")
            facts.append(plural(layouts, "layout") if layouts < _SHORT_COUNT else rounded)
        return entries + [(self._styled(fact, Style(dim=True)), len(fact)) for fact in facts]

    def _paint(self, face: _Face, place: int) -> str:
        """Return a cell's coloured text. An odd `place` is darker, as on a chessboard."""
        key = face, place % 2
        if key not in self._painted:
            text = face.text.rjust(2).ljust(self._pitch)
            dark = place % 2 and face.fill != self._palette.opened[0]
            fill = _shaded(face.fill) if dark else face.fill
            style = Style(color=face.ink, bgcolor=fill)
            self._painted[key] = self._styled(text, style)
        return self._painted[key]

    def _styled(self, text: str, style: Style) -> str:
        return style.render(text, color_system=self._colours)


def _shaded(colour: str) -> str:
    """Return a colour a little darker, unless it is one of the terminal's own 16."""
    if not colour.startswith("#"):
        return colour
    return blend_rgb(Color.parse(colour).get_truecolor(), ColorTriplet(0, 0, 0), 0.16).hex
