"""`sapper solve -o`: the answer drawn onto the screenshot, or as a picture of its own."""

from pathlib import Path

from sapper.cli.solve_report import conflict_lines, hint_lines, risk_lines
from sapper.core.errors import InputError
from sapper.core.words import listed
from sapper.drawing.picture import Picture
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.files import file_name, write_atomically
from sapper.formats.writing import PICTURES, picture_bytes
from sapper.play.question import Answer


def write_picture(answer: Answer, path: str, document: Document, content: Content) -> None:
    """Write the answer to `path`, in the format of its suffix."""
    suffix = Path(path).suffix.lower()
    suffixes = [f".{name}" for name in PICTURES]
    if content.screenshot:
        from sapper.formats.screenshot.overlay import SUFFIXES, draw_on_screenshot

        suffixes = [*SUFFIXES, ".svg"]
    if suffix not in suffixes:
        choices = listed(suffixes, "or")
        raise InputError(f"-o: {file_name(path)} is not a picture's name: end it in {choices}")
    if content.screenshot and suffix != ".svg":
        data = draw_on_screenshot(answer.scene, document.data, content.screenshot.geometry, suffix)
    else:
        data = picture_bytes(Picture(answer.scene, _caption(answer)), suffix[1:])
    write_atomically(path, data)


def _caption(answer: Answer) -> str:
    if answer.conflict:
        return "\n".join(conflict_lines(answer))
    return "\n".join([*(hint_lines(answer) or [answer.why_no_hint]), *risk_lines(answer)])
