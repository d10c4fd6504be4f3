import pytest

from sapper.core.board import Board
from sapper.core.dealing import FirstClick
from sapper.store.kind import Kind


@pytest.mark.parametrize(
    ("board", "rule", "no_guess"),
    [
        ("expert", None, True),
        ("100x100/900", FirstClick.OPENING, True),
        ("101x100/900", None, False),
        ("expert", FirstClick.SAFE, False),
        ("expert", FirstClick.UNSAFE, False),
    ],
)
def test_no_guess_is_usual_up_to_ten_thousand_cells_with_an_opening(board, rule, no_guess):
    assert Kind.usual(Board.parse(board), rule).no_guess is no_guess


@pytest.mark.parametrize(
    ("kind", "title", "dealing"),
    [
        (Kind(Board.parse("expert"), True), "Expert", "no-guess"),
        (Kind(Board.parse("9x9/10 knight wrap")), "Beginner knight wrap", "ordinary"),
        (Kind(Board.parse("5x4/11")), "5x4/11", "ordinary"),
        (Kind(Board.parse("5x4/12")), "5x4/12", "ordinary, safe"),
        (Kind(Board.parse("5x4/3"), False, FirstClick.UNSAFE), "5x4/3", "ordinary, unsafe"),
    ],
)
def test_a_kind_has_a_name_and_survives_the_history(kind, title, dealing):
    for each in (kind, Kind.from_columns(*kind.columns)):
        assert (each.title, each.dealing) == (title, dealing)


def test_the_default_rule_and_the_same_rule_by_name_are_one_kind():
    board = Board.parse("beginner")
    assert Kind(board).columns == Kind(board, first_click=FirstClick.OPENING).columns
