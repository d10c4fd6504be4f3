"""`sapper solve -o`: the answer drawn onto the screenshot, or as a picture of its own."""

from pathlib import Path

from sapper.cli.solve_report import complaints, hint_lines
from sapper.core.errors import InputError
from sapper.core.words import listed
from sapper.drawing.picture import draw_analysis, draw_position
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.files import file_name, write_atomically
from sapper.formats.writing import PICTURES, picture_bytes
from sapper.play.question import Answer
from sapper.solver.analysis import Analysis


def write_picture(answer: Answer, path: str, document: Document, content: Content) -> None:
    """Write the answer to `path`, in the format of its suffix."""
    suffix, proved, hint = Path(path).suffix.lower(), answer.proved, answer.hint
    if content.picture and suffix != ".svg":
        from sapper.formats.screenshot.overlay import draw_answer

        risks = {cell: answer.risk(cell) for cell in answer.question.position.covered}
        data = draw_answer(
            document.data,
            content.picture,
            safe=proved.safe,
            mines=proved.mines,
            risks={cell: risk for cell, risk in risks.items() if risk is not None},
            best=hint.cell if hint and hint.cell not in answer.question.ignored else None,
            suffix=suffix,
        )
    elif suffix[1:] in PICTURES:
        caption = "\n".join(complaints(answer) if answer.conflict else hint_lines(answer))
        if isinstance(proved, Analysis):
            picture = draw_analysis(proved, caption, hint)
        else:
            position = answer.question.position
            picture = draw_position(position, safe=proved.safe, mines=proved.mines, caption=caption)
        data = picture_bytes(picture, suffix[1:])
    else:
        choices = listed((f".{name}" for name in PICTURES), "or")
        raise InputError(f"-o: the name {file_name(path)} shows no picture: end it in {choices}")
    write_atomically(path, data)
