"""The leaderboard, as the player sees it."""

import re
from pathlib import Path

from sapper.core.errors import SapperError
from sapper.core.words import display_width, printable, sentence
from sapper.prompt import colours
from sapper.prompt.terminal import Terminal
from sapper.store.leaderboard import read_leaderboard
from sapper.store.leaderboard_csv import Entry

# Control codes, line breaks, what turns the direction of the text after it, and undecoded bytes.
# `printable` alone would also spell out the joiners and spaces that scripts and emoji need.
_CONTROL_CODES = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_WIDEST_COLUMN = 28


def harmless(text: str) -> str:
    """Return a player's text as it was typed, but with control codes spelled out."""
    return _CONTROL_CODES.sub(lambda match: printable(match[0]), text)


def draw_leaderboard(terminal: Terminal, path: Path) -> list[str]:
    """Return the lines that show where the file is, its scores, and what is wrong with it."""
    lines = [terminal.paint("Leaderboard", colours.TITLE), terminal.dim(harmless(str(path))), ""]
    try:
        entries, bad_rows = read_leaderboard(path)
    except SapperError as error:
        return lines + terminal.wrap(sentence(error), colours.YELLOW)
    lines += _draw_entries(terminal, entries) if entries else ["No scores found."]
    if bad_rows:
        lines.append("")
    for row in bad_rows:
        lines += terminal.wrap(f"Skipped line {row.line}: {row.reason}.", colours.YELLOW)
    return lines


def _draw_entries(terminal: Terminal, entries: list[Entry]) -> list[str]:
    columns = [_column(["", *(f"{place}." for place in range(1, len(entries) + 1))], right=True)]
    for field, values in zip(Entry._fields, zip(*entries, strict=True), strict=True):
        texts = [harmless(str(value)).rstrip(" ") for value in values]
        if any(texts):
            columns.append(_column([field.capitalize(), *texts], right=field == "score"))
    titles, best, *rest = ("  ".join(cells).rstrip() for cells in zip(*columns, strict=True))
    return [terminal.dim(titles), terminal.paint(best, colours.BOLD), *rest]


def _column(texts: list[str], *, right: bool) -> list[str]:
    """Pad to one width. A very long text sticks out, so that it does not widen every row."""
    widths = list(map(display_width, texts))
    full = max(width for width in widths if width <= _WIDEST_COLUMN)
    gaps = (" " * (full - width) for width in widths)
    return [gap + text if right else text + gap for gap, text in zip(gaps, texts, strict=True)]
