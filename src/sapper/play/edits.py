"""The edits that can be made to a position. Each returns a new question, or raises InputError."""

from dataclasses import replace

from sapper.core.board import PRESETS, Header
from sapper.core.cut import parse_cut
from sapper.core.errors import BoardError, InputError
from sapper.core.grid import SOLVER_LIMIT, Cell, Grid
from sapper.core.position import COVERED, Position, with_cut
from sapper.core.words import quoted, whole_number
from sapper.formats.content import Content
from sapper.play.question import Question


def parse_board(text: str) -> Header | None:
    """Read a preset or a size, with any total and variant. Returns None for anything else."""
    name, _, variant = text.strip().partition(" ")
    return Header.parse(f"{PRESETS.get(name.lower(), name)} {variant}", SOLVER_LIMIT)


def set_sign(question: Question, cell: Cell, sign: str) -> Question:
    """Set a cell's sign, which ends any doubt about it."""
    signs, index = question.position.signs, question.position.grid.index(cell)
    position = replace(question.position, signs=signs[:index] + sign + signs[index + 1 :])
    return Question(position, question.doubtful - {cell})


def set_total(question: Question, typed: str) -> Question:
    """Set the mine total. Nothing at all means that it is not known."""
    total = whole_number(typed.strip().replace(",", ""))
    if total is None and typed.strip():
        raise InputError(f"{quoted(typed.strip())} is not a whole number")
    return question._replace(position=replace(question.position, mine_total=total))


def set_board(question: Question, typed: str) -> Question:
    """Set the size, total and variant from text such as `expert`. Cells keep their places."""
    if (header := parse_board(typed)) is None:
        choices = f"{', '.join(PRESETS)}, 12x10 or 12x10/20"
        raise BoardError(f"{quoted(typed.strip())} is not a board: give {choices}")
    return _on_grid(question, header.grid, (0, 0), header.mine_total)


def move_edge(question: Question, edge: str, lines: int) -> Question:
    """Add covered rows or columns at an edge. A negative number of them takes some away."""
    grid, sideways = question.position.grid, edge in ("left", "right")
    width = grid.width + lines if sideways else grid.width
    height = grid.height if sideways else grid.height + lines
    if min(width, height) < 1:
        raise BoardError(f"the last {'column' if sideways else 'row'} must stay")
    SOLVER_LIMIT.check(width, height)
    grid = replace(grid, width=width, height=height)
    return _on_grid(question, grid, shifted((0, 0), edge, lines), question.position.mine_total)


def shifted(cell: Cell, edge: str, lines: int) -> Cell:
    """Return where a cell lies after `move_edge`."""
    return cell[0] + lines * (edge == "top"), cell[1] + lines * (edge == "left")


def toggle_cut(question: Question, edge: str) -> Question:
    """Cut an edge, or mend it. `all` cuts every edge, or mends them if all are cut."""
    cut, edges = set(question.position.cut), set(parse_cut(edge))
    cut = cut - edges if edges <= cut else cut | edges
    return question._replace(position=with_cut(question.position, cut))


def clear(question: Question) -> Question:
    """Cover every cell. The size, the total and the cut stay."""
    position = question.position
    return Question(replace(position, signs=COVERED * position.grid.size))


def paste(question: Question, content: Content) -> Question:
    """Replace the position with one that was read.

    The total stays where the size is the same and none is given. The cut stays for a text that
    gives neither a cut nor a total.
    """
    pasted = Question.of(content)
    new, old = pasted.position, question.position
    SOLVER_LIMIT.check(new.grid.width, new.grid.height)
    if not (content.screenshot or new.cut or new.mine_total is not None):
        new = with_cut(new, old.cut)
    if new.mine_total is None and new.grid == old.grid:
        new = replace(new, mine_total=old.mine_total)
    return pasted._replace(position=new)


def _on_grid(question: Question, grid: Grid, corner: Cell, total: int | None) -> Question:
    """Put the cells on another grid, with the old A1 at `corner`. New cells are covered."""
    down, right = corner
    rows = [COVERED * right + row[max(-right, 0) :] for row in question.position.rows]
    rows = ([""] * down + rows[max(-down, 0) :])[: grid.height]
    signs = "".join(row[: grid.width].ljust(grid.width, COVERED) for row in rows)
    position = Position(grid, signs.ljust(grid.size, COVERED), total, question.position.cut)
    doubtful = ((row + down, col + right) for row, col in question.doubtful)
    return Question(position, frozenset(filter(grid.__contains__, doubtful)))
