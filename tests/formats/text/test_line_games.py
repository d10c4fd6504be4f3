"""Boards copied from the line games' real screens."""

import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.game import Game
from sapper.core.grid import Grid, row_name
from sapper.core.position import Position
from sapper.drawing.tables import BoardTable
from sapper.formats.reading import read_position


def opened(board, cell=(0, 0)):
    game = Game(deal(Board.parse(board), cell, seed="cross"))
    return game, min(game.layout.mines)


def stripped(text):
    return "\n".join(line.rstrip() for line in text.splitlines())


@pytest.mark.parametrize("copied", [str, stripped])
@pytest.mark.parametrize(
    "board",
    ["8x8/10", "30x16/99", "120x12/150", "2x9/4", "1x12/3", "9x7/9 knight wrap", "9x7/15 cross"],
)
def test_a_whole_session_of_classic_reads_as_its_last_board(sapper, board, copied):
    game, (row, col) = opened(board)
    typed = f"1 1\nm {row + 1} {col + 1}\n"
    screen = sapper("classic", board, "--seed", "cross", stdin=typed).out
    assert not game.over
    assert read_position(copied(screen).encode()) == game.position


@pytest.mark.parametrize("copied", [str, stripped])
@pytest.mark.parametrize(("side", "variant"), [(6, ""), (30, ""), (10, "knight wrap")])
def test_a_session_of_arcade_reads_as_its_last_board(sapper, side, variant, copied):
    game, _ = opened(f"{side}x{side}/{round(side * side / 5)} {variant}")
    options = ["--stencil", "knight", "--wrap"] if variant else []
    screen = sapper("arcade", "--seed", "cross", *options, stdin=f"1\n{side}\nhard\nA1\n").out
    assert read_position(copied(screen).encode()) == game.position


def test_the_traps_of_cheat_mode_are_flags(sapper):
    game, _ = opened("10x10/20")
    screen = sapper("arcade", "--seed", "cross", stdin="1\n10\nhard\nA1\nuuddlrlrba\n").out
    assert Position.parse(screen).flags == game.layout.mines


def test_a_lost_game_shows_its_mines(sapper):
    game, (row, col) = opened("8x8/10")
    screen = sapper("classic", "--seed", "cross", stdin=f"1 1\n{row + 1} {col + 1}\n").out
    assert Position.parse(screen).mines == game.layout.mines


@pytest.mark.parametrize("label", [row_name, lambda row: str(row + 1)])
@pytest.mark.parametrize("room", [200, 80, 40])
@pytest.mark.parametrize("copied", [str, str.strip, stripped])
def test_a_table_may_be_in_parts_and_may_have_lost_its_first_indent(label, room, copied):
    game, _ = opened("30x28/80", (3, 3))
    rows = [row.replace("0", " ") for row in game.position.rows]
    table = BoardTable(30, 28, label)
    parts = [table.draw(rows, columns=part) for part in table.parts(room)]
    text = "\n\n".join("\n".join(part) for part in parts)
    assert Position.parse(copied(text)) == Position(Grid(30, 28), game.position.signs)


def test_a_header_may_stand_over_a_table():
    assert str(Position.parse("3x1/1 cross\n   1 2 3\nA  - 1")) == "3x1/1 cross\n-10"
