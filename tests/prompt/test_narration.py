from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.prompt.classic import narration

LAYOUT = Layout.parse(".....\n.....\n*..**")


def flooded():
    game = Game(LAYOUT)
    return game, game.open((0, 0))


def test_a_flood_is_summed_up_with_its_numbers():
    assert narration.tell_change(*flooded()) == [
        "Opened 10 cells in rows 1 and 2, columns 1 to 5.",
        "Row 2: columns 1 to 3 are each 1, columns 4 and 5 are each 2.",
        "The rest are clear.",
    ]


def test_a_flood_with_no_numbers():
    game = Game(Layout.parse("..."))
    assert narration.tell_change(game, game.open((0, 0))) == [
        "Opened 3 cells in row 1, columns 1 to 3.",
        "All are clear.",
    ]


def test_a_chord_of_numbers_leaves_no_rest():
    game, _ = flooded()
    game.flag((2, 0))
    assert narration.tell_change(game, game.chord((1, 1))) == [
        "Opened 2 cells in row 3, columns 2 and 3.",
        "Row 3: columns 2 and 3 are each 1.",
    ]


def test_too_many_numbers_are_only_counted():
    game = Game(Layout.parse("\n".join(["." * 40, "." * 40, "*" * 40])))
    assert narration.tell_change(game, game.open((0, 0)))[1:] == [
        "40 show numbers. Type R and a row to hear them."
    ]


def test_rows_and_columns_are_read_in_runs():
    game, _ = flooded()
    game.flag((2, 0))
    assert narration.tell_row(game, 2) == "Row 3: column 1 is marked, columns 2 to 5 are covered."
    assert (
        narration.tell_column(game, 4) == "Column 5: row 1 is clear, row 2 is 2, row 3 is covered."
    )


def test_neighbours_follow_the_stencil_and_a_gap_ends_a_run():
    game = Game(Layout.parse(".....\n.....\n*..**", stencil="knight"))
    game.open((0, 2))
    assert narration.tell_neighbours(game, (0, 2)) == [
        "Row 1 column 3 is 1.",
        "It has 4 neighbours: 4 covered, 0 marked.",
        "Row 2: column 1 is covered, column 5 is covered.",
        "Row 3: column 2 is covered, column 4 is covered.",
    ]


def test_mines_are_told_by_row():
    assert list(narration.tell_mines(Layout.parse(".*..\n....\n*.**"))) == [
        "Row 1 has a mine in column 2.",
        "Row 3 has mines in columns 1, 3 and 4.",
    ]
