"""A worksheet to print: puzzles as HTML with inline SVG, and their answers on a later page."""

from collections.abc import Collection, Sequence
from html import escape

from sapper.core.grid import Cell, cell_name, describe_variant
from sapper.core.words import plural
from sapper.drawing.picture import Picture
from sapper.drawing.scene import Mark, Marks, Scene
from sapper.drawing.svg import as_svg
from sapper.solver.puzzles.puzzle import Puzzle

_WIDEST_IN_A_COLUMN = 16
_STYLE = """
@page { margin: 12mm; }
body { font: 11pt/1.35 system-ui, sans-serif; max-width: 180mm; margin: auto; color: #111; }
h1 { font-size: 16pt; margin: 4mm 0 1mm; }
p { margin: 0 0 3mm; }
.boards { display: grid; grid-template-columns: 1fr 1fr; gap: 3mm 8mm; }
figure { margin: 0; break-inside: avoid; }
figure.wide { grid-column: 1 / -1; }
svg { display: block; width: 64mm; height: auto; print-color-adjust: exact; }
.wide svg { width: 100%; }
#answers { break-before: page; page-break-before: always; }
#answers figure:not(.wide) svg { width: 54mm; }
#answers figcaption { font-size: 9pt; }
@media screen { #answers { margin-top: 60vh; } }
"""
_TASK = (
    "A number counts the mines in the cells around it, diagonals too. Tick every covered cell "
    "that must be safe, and cross every one that must be a mine. Leave the rest: do not guess."
)


def answer_lines(puzzle: Puzzle) -> list[str]:
    """Return a puzzle's kind, its safe cells and its mines, each as a line."""
    return [
        f"Answer ({puzzle.level}, {puzzle.pattern})",
        f"Safe: {_names(puzzle.safe)}",
        f"Mines: {_names(puzzle.mines)}",
    ]


def worksheet(puzzles: Sequence[Puzzle]) -> str:
    """Return a whole HTML page, which needs no other file."""
    questions, answers = [], []
    for number, puzzle in enumerate(puzzles, 1):
        position = puzzle.position
        total = f"{plural(puzzle.mine_total or 0, 'mine')} in all."
        about = " ".join([f"{puzzle.level.capitalize()}.", total, *describe_variant(position.grid)])
        questions.append(_figure(number, Scene.of(position), [about]))
        marks: Marks = dict.fromkeys(puzzle.safe, Mark.SAFE)
        marks |= dict.fromkeys(puzzle.mines, Mark.MINE)
        answers.append(_figure(number, Scene.of(position, marks), answer_lines(puzzle)))
    return f"""<!DOCTYPE html>
<html lang="en">
<head><meta charset="utf-8"><title>Minesweeper puzzles</title><style>{_STYLE}</style></head>
<body>
<section id="puzzles"><h1>Minesweeper puzzles</h1><p>{_TASK}</p>
<div class="boards">{"".join(questions)}</div></section>
<section id="answers"><h1>Answers</h1>
<div class="boards">{"".join(answers)}</div></section>
</body>
</html>
"""


def _figure(number: int, scene: Scene, lines: Sequence[str]) -> str:
    wide = ' class="wide"' if scene.grid.width > _WIDEST_IN_A_COLUMN else ""
    caption = f"<b>{number}.</b> {'<br>'.join(map(escape, lines))}"
    return f"\n<figure{wide}><figcaption>{caption}</figcaption>{as_svg(Picture(scene))}</figure>"


def _names(cells: Collection[Cell]) -> str:
    return " ".join(map(cell_name, sorted(cells))) or "none"
