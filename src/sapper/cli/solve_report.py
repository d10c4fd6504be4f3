"""What `sapper solve` shows to people: the position, a map of the risk, and the findings."""

from collections.abc import Collection
from decimal import Decimal
from functools import cache, lru_cache
from heapq import nsmallest

from rich.console import Console
from rich.style import Style

from sapper.cli.output import make_console
from sapper.core.board import Header, usual_board
from sapper.core.errors import GaveUp
from sapper.core.grid import Cell, cell_name
from sapper.core.position import COVERED, OPEN, Position
from sapper.core.words import listed, percent, plural, sentence
from sapper.drawing.tables import BoardTable
from sapper.solver.analysis import Analysis
from sapper.solver.hints import Hint

#: What to write for a cell, in at most two characters, and in which style.
_Look = tuple[str, str]

_MOST_NAMED = 12
_SHORT_COUNT = 10**18
_SAFE, _MINE, _BLAMED = "bold black on bright_green", "bold bright_white on red", "bold reverse"
_OPEN = ".", "dim"
_RISK_STYLES = ((0.1, "green"), (0.2, "cyan"), (0.35, "yellow"), (0.6, "magenta"), (1.0, "red"))


def show(
    position: Position,
    proved: Analysis | GaveUp,
    hint: Hint | None,
    title: str,
    *,
    trust_flags: bool,
) -> None:
    """Print it all. `title` stands before the hint."""
    console = make_console()
    conflict = proved.conflict if isinstance(proved, Analysis) else None
    as_read = [[(sign, "dim" * (sign == COVERED)) for sign in row] for row in position.rows]
    for row, col in conflict.numbers if conflict else ():
        as_read[row][col] = position[row, col], _BLAMED
    _draw(console, f"Position, as read:\n{Header(position.grid, position.mine_total)}", as_read)
    if conflict:
        findings = [sentence(conflict.text)]
        if trust_flags and position.flags:
            findings.append("Flags were taken for mines: try without --trust-flags.")
    else:
        key = "in percent" if isinstance(proved, Analysis) else "? not proved"
        legend = f"Risk of a mine ({key}; ok safe, * mine, . open)"
        _draw(console, legend, _risk_map(position, proved))
        findings = _findings(position, proved)
        if hint:
            findings += [f"{title}: {hint.lines[0]}", *hint.lines[1:]]
            findings += [f"Level: {hint.level}"] if hint.level else []
    for finding in findings:
        console.print(finding, soft_wrap=not console.is_terminal or finding.startswith("Layouts"))


def _risk_map(position: Position, proved: Analysis | GaveUp) -> list[list[_Look]]:
    if isinstance(proved, Analysis):
        looks = [list(map(_shade, row)) for row in proved.risks]
    else:
        looks = [
            [_OPEN if sign.isdigit() or sign == OPEN else ("?", "") for sign in row]
            for row in position.rows
        ]
    for cells, look in ((proved.safe, ("ok", _SAFE)), (proved.mines, ("*", _MINE))):
        for row, col in cells:
            looks[row][col] = look
    return looks


@lru_cache(maxsize=1024)
def _shade(risk: float | None) -> _Look:
    if risk is None:
        return _OPEN
    style = next(style for limit, style in _RISK_STYLES if risk <= limit)
    return str(min(99, max(1, round(100 * risk)))), style


def _draw(console: Console, title: str, looks: list[list[_Look]]) -> None:
    """Print a labelled table; on a terminal, in parts that fit it."""
    coloured = console.color_system and not (console.no_color or console.legacy_windows)

    @cache
    def paint(text: str, style: str) -> str:
        return Style.parse(style).render(text.rjust(2)) if coloured else text.rjust(2)

    table = BoardTable(len(looks[0]), len(looks), cell_width=2, indent=0)
    cells = [[paint(*look) for look in row] for row in looks]
    console.print(title, style="bold", soft_wrap=True)
    for part in table.parts(console.width) if console.is_terminal else [None]:
        # Rich's own text layout takes seconds on a large board.
        print(*table.draw(cells, Style(dim=True).render if coloured else str, part), "", sep="\n")


def _findings(position: Position, proved: Analysis | GaveUp) -> list[str]:
    findings = []
    if isinstance(proved, Analysis):
        findings.append(f"Layouts that fit: {_count(proved.layouts)}")
    findings += [f"Safe: {_named(proved.safe)}", f"Mines: {_named(proved.mines)}"]
    if wrong_flags := position.flags & proved.safe:
        findings.append(f"Wrong flags: {_named(wrong_flags)}")
    if isinstance(proved, Analysis) and not proved.safe:
        doubtful = sorted(position.covered - proved.mines)
        if safest := nsmallest(3, doubtful, key=proved.risk):
            risks = (f"{cell_name(cell)} {percent(proved.risk(cell))}" for cell in safest)
            findings.append(f"Least risky: {', '.join(risks)}")
    if position.mine_total is None:
        advice = "Give it with --mines N."
        if usual := usual_board(position.grid):
            total = usual.mine_total
            advice = f"This size ({usual.preset}) usually has {total}: try --mines {total}."
        findings.append(f"The risks mean little without the mine total. {advice}")
    return findings


def _count(layouts: int) -> str:
    if layouts < _SHORT_COUNT:
        return f"{layouts:,}"
    exact = Decimal(layouts)  # Unlike an int, it prints at any length.
    return f"{exact} (about {exact:.2e})"


def _named(cells: Collection[Cell]) -> str:
    names = [cell_name(cell) for cell in nsmallest(_MOST_NAMED, cells)]
    if rest := len(cells) - len(names):
        names.append(plural(rest, "other"))
    return listed(names) if names else "none proved"
