from itertools import product

import pytest

from sapper import Grid, Position, hint, parse_cell, solve, why
from tests.oracle import neighbours
from tests.solver.referee import check_proof, drawn

PICTURES = [
    ("1-1", "medium", "11o ---", "B3", ""),
    ("1-2", "medium", "o12o ----", "B1", "B4"),
    ("1-2-1", "medium", "o121o -----", "B1 B3 B5", "B2 B4"),
    ("1-2-2-1", "medium", "o1221o ------", "B1 B2 B5 B6", "B3 B4"),
    ("hole", "medium", "o1o -1- ---", "C1 C2 C3", ""),
    ("1-3-1", "hard", "ooo- oo1- o13- ----", "A4 D1", "D4"),
    ("2-2-2", "hard", "ooo- oo2- o22- ----", "D4", "A4 D1"),
]
EASY = [("all-mines", "easy", "2o --", "", "B1 B2"), ("all-safe", "easy", "1* --", "B1 B2", "")]


def turned(position):
    """The position in all eight ways, each with the function that moves a cell there."""
    height, width = position.grid.height, position.grid.width
    for down, right, swap in product((1, -1), repeat=3):

        def move(cell, down=down, right=right, swap=swap):
            return (range(height)[::down][cell[0]], range(width)[::right][cell[1]])[::swap]

        signs = {move(cell): position[cell] for cell in position.grid}
        grid = Grid(*(width, height)[::swap])
        yield Position(grid, "".join(map(signs.get, grid))), move


def reduced(rows):
    """The picture with known mines above it and on every `o`, and its numbers raised to match."""
    rows = rows.replace("o", "*").split()
    position = Position.parse(["*" * len(rows[0]), *rows])
    signs = (
        str(int(sign) + len(neighbours(position.grid, cell) & position.mines))
        if sign.isdigit()
        else sign
        for cell, sign in zip(position.grid, position.signs, strict=True)
    )
    return Position(position.grid, "".join(signs))


@pytest.mark.parametrize(("name", "level", "rows", "safe", "mines"), EASY + PICTURES)
def test_a_picture_proves_its_cells_under_its_name_in_any_direction(name, level, rows, safe, mines):
    for position, move in turned(drawn(rows)):
        proved = [{move(parse_cell(it)) for it in cells.split()} for cells in (safe, mines)]
        analysis = solve(position)
        assert [analysis.safe, analysis.mines - position.mines] == proved
        for cell in proved[0] | proved[1]:
            found = why(position, cell)
            check_proof(position, found)
            assert (found.pattern, found.level, found.risk) == (name, level, cell in proved[1])
            assert not any(step.supposed for step in found.steps)
            assert "taken off" not in found.text
            assert sum(cell in step.mines | step.safe for step in found.steps) == 1


@pytest.mark.parametrize(("name", "level", "rows"), [picture[:3] for picture in PICTURES])
def test_a_reduced_picture_is_called_so(name, level, rows):
    called = f"{name} corner" if level == "hard" else name
    for position, _ in turned(reduced(rows)):
        found = hint(position)
        check_proof(position, found)
        assert (found.pattern, found.level) == (name, level)
        assert found.text.endswith(f"This is a {called}, once the known mines are taken off.")


def test_mines_that_the_proof_finds_reduce_a_picture_too():
    found = hint(drawn("oo1oo oo-oo o232o -----"))
    assert found.summary.endswith("This is a 1-2-1, once the known mines are taken off.")


def test_a_picture_is_found_across_joined_edges():
    assert hint(drawn("1ooo12 --o--- oooooo", wrap=True)).pattern == "1-2-1"


@pytest.mark.parametrize(
    ("name", "level", "rows", "total"),
    [
        ("overlap", "medium", "1-1 -1-", None),
        ("chain", "hard", "-1 -- 2- 1-", None),
        ("chain", "hard", "1-1 -2- 1--", None),
        ("counting", "easy", "*-", 1),
        ("counting", "evil", "--1--1-", 2),
    ],
)
def test_what_fits_no_picture(name, level, rows, total):
    found = hint(drawn(rows, total))
    assert (found.pattern, found.level) == (name, level)


def test_pictures_are_for_the_usual_neighbours_only():
    assert hint(drawn("1-o -1- o-o", stencil="cross")).pattern == "overlap"


def test_a_supposition_under_another_is_a_split_into_cases():
    found = why(drawn("*--2- 3-22- 2--31 2--2-", wrap=True), (2, 1))
    assert (found.pattern, max(step.depth for step in found.steps)) == ("cases", 2)
