"""`sapper solve -o`: the answer drawn onto the screenshot, or as a picture of its own."""

from pathlib import Path

from sapper.cli.solve_report import conflict_lines, hint_lines, risk_lines
from sapper.core.errors import InputError
from sapper.core.words import listed
from sapper.drawing.picture import Picture, draw_analysis, draw_position
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.files import file_name, write_atomically
from sapper.formats.screenshot import Reading
from sapper.formats.writing import PICTURES, picture_bytes
from sapper.play.question import Answer
from sapper.solver.analysis import Analysis


def write_picture(answer: Answer, path: str, document: Document, content: Content) -> None:
    """Write the answer to `path`, in the format of its suffix."""
    suffix = Path(path).suffix.lower()
    suffixes = [f".{name}" for name in PICTURES]
    if content.picture:
        from sapper.formats.screenshot.overlay import SUFFIXES

        suffixes = [*SUFFIXES, ".svg"]
    if suffix not in suffixes:
        choices = listed(suffixes, "or")
        raise InputError(f"-o: {file_name(path)} is not a picture's name: end it in {choices}")
    if content.picture and suffix != ".svg":
        data = _on_screenshot(answer, document.data, content.picture, suffix)
    else:
        data = picture_bytes(_own_picture(answer), suffix[1:])
    write_atomically(path, data)


def _on_screenshot(answer: Answer, screenshot: bytes, reading: Reading, suffix: str) -> bytes:
    from sapper.formats.screenshot.overlay import draw_answer

    question, hint = answer.question, answer.hint
    percents = {
        cell: percent
        for cell in question.position.covered
        if (percent := answer.percent(cell)) is not None
    }
    best = hint.cell if hint and hint.cell not in question.doubtful else None
    return draw_answer(screenshot, reading, percents, best, suffix)


def _own_picture(answer: Answer) -> Picture:
    proved = answer.proved
    lines = hint_lines(answer) or [answer.why_no_hint]
    caption = "\n".join(conflict_lines(answer) if answer.conflict else lines + risk_lines(answer))
    if isinstance(proved, Analysis):
        return draw_analysis(proved, caption, answer.hint)
    position = answer.question.position
    return draw_position(position, safe=proved.safe, mines=proved.mines, caption=caption)
