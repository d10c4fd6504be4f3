"""What `sapper solve` writes to a pipe: the position, a map of the risk, and the findings."""

from collections.abc import Callable, Collection, Sequence
from decimal import Decimal
from functools import cache
from heapq import nsmallest

from rich.console import Console
from rich.style import Style

from sapper.cli.output import as_flags, make_console
from sapper.core.board import Header
from sapper.core.cut import cut_text
from sapper.core.grid import Cell, cell_name
from sapper.core.position import COVERED, FLAG, MINE
from sapper.core.words import listed, percent, plural, sentence
from sapper.drawing.scene import Look, Mark, grade_of, whole_percent
from sapper.drawing.tables import BoardTable
from sapper.play.question import Answer
from sapper.solver.analysis import has_risks

#: What to write for a cell, in at most two characters, and in which style.
_Face = tuple[str, str]

_MOST_NAMED = 12
_SHORT_COUNT = 10**18
_REVERSED = "bold reverse"
_GRADE_STYLES = (
    "bold black on bright_green",
    *("green", "cyan", "yellow", "magenta"),
    "bold bright_white on red",
)


def show(answer: Answer, doubts: Sequence[str] = ()) -> None:
    """Print the position as it was read, then the risks and findings, or why no layout fits.

    `doubts` says how to correct the doubtful cells, and goes last.
    """
    console, question, hint = make_console(), answer.question, answer.hint
    title = f"Position, as read:\n{Header(question.position.grid, question.position.mine_total)}"
    if question.position.cut:
        title += f"\ncut: {cut_text(question.position.cut)}"
    looks = answer.scene.looks()
    _draw(console, title, looks, _as_read)
    if answer.conflict:
        findings = conflict_lines(answer)
    elif question.all_doubtful:
        findings = [answer.why_no_hint]
    else:
        unit = "in percent" if answer.analysis and has_risks(question.position) else "? not proved"
        tilde = ", ~ doubtful" if question.doubtful else ""
        title = f"Risk of a mine ({unit}; ok safe, * mine, . open{tilde})"
        _draw(console, title, looks, _as_risk)
        findings = [*_findings(answer), *hint_lines(answer)]
        if hint and hint.level:
            findings.append(f"Level: {hint.level}")
    for finding in [*findings, *doubts]:
        console.print(finding, soft_wrap=not console.is_terminal or finding.startswith("Layouts"))


def conflict_lines(answer: Answer) -> list[str]:
    """Return why no layout fits, and what to try."""
    lines = [sentence(as_flags(answer.conflict_text))]
    if answer.question.trust_flags and answer.question.position.flags:
        lines.append("Flags were taken for mines: try without --trust-flags.")
    return lines


def hint_lines(answer: Answer) -> list[str]:
    """Return the hint after its title, and then its steps; nothing if there is no hint."""
    why = answer.question.why
    title = f"Why {cell_name(why)}" if why else "Hint"
    return [f"{title}: {answer.hint.lines[0]}", *answer.hint.lines[1:]] if answer.hint else []


def risk_lines(answer: Answer) -> list[str]:
    """Return a line on why the risks are unknown, if they are."""
    return [as_flags(answer.why_no_risks)] if answer.why_no_risks else []


def least_risky(answer: Answer) -> list[str]:
    """Return a line on the three safest guesses, if a guess is needed and the risks are known."""
    analysis = answer.analysis
    if analysis is None or analysis.safe or not has_risks(analysis.position):
        return []
    safest = analysis.least_risky(3)
    risks = [f"{cell_name(cell)} {percent(analysis.risk(cell) or 0)}" for cell in safest]
    return [f"Least risky: {', '.join(risks)}"] if risks else []


def _as_read(look: Look) -> _Face:
    if look.mark is Mark.CLASH:
        return look.sign, _REVERSED
    return look.sign, "dim" if look.sign == COVERED else ""


def _as_risk(look: Look) -> _Face:
    if look.mark is Mark.DOUBTFUL:
        return "~", _REVERSED
    if look.sign == MINE or look.risk == 1:
        return "*", _GRADE_STYLES[-1]
    if look.risk is not None:
        return str(whole_percent(look.risk) or "ok"), _GRADE_STYLES[grade_of(look.risk)]
    return ("?", "") if look.sign in COVERED + FLAG else (".", "dim")


def _draw(
    console: Console, title: str, looks: list[list[Look]], face: Callable[[Look], _Face]
) -> None:
    """Print a labelled table; on a terminal, in parts that fit it."""
    coloured = console.color_system and not (console.no_color or console.legacy_windows)

    @cache
    def paint(look: Look) -> str:
        text, style = face(look)
        return Style.parse(style).render(text.rjust(2)) if coloured else text.rjust(2)

    table = BoardTable(len(looks[0]), len(looks), cell_width=2, indent=0)
    cells = [list(map(paint, row)) for row in looks]
    console.print(title, style="bold", soft_wrap=True)
    for part in table.parts(console.width) if console.is_terminal else [None]:
        # Rich's own text layout takes seconds on a large board.
        print(*table.draw(cells, Style(dim=True).render if coloured else str, part), "", sep="\n")


def _findings(answer: Answer) -> list[str]:
    proved, findings = answer.proved, []
    if answer.analysis and answer.analysis.layouts:
        findings.append(f"Layouts that fit: {_count(answer.analysis.layouts)}")
    findings += [f"Safe: {_named(proved.safe)}", f"Mines: {_named(proved.mines)}"]
    if answer.wrong_flags:
        findings.append(f"Wrong flags: {_named(answer.wrong_flags)}")
    findings += least_risky(answer)
    return [*findings, *risk_lines(answer)]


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
