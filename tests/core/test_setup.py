import pytest

from sapper import Board, BoardError, FirstClick, Level
from sapper.core.setup import Setup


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
    assert Setup.usual(Board.parse(board), rule).no_guess is no_guess


@pytest.mark.parametrize(
    ("setup", "title", "label"),
    [
        (Setup(Board.parse("expert"), True), "Expert", "no-guess"),
        (Setup(Board.parse("9x9/10 knight wrap")), "Beginner knight wrap", "ordinary"),
        (Setup(Board.parse("5x4/11")), "5x4/11", "ordinary"),
        (Setup(Board.parse("5x4/12")), "5x4/12", "ordinary, safe"),
        (Setup(Board.parse("5x4/3"), False, FirstClick.UNSAFE), "5x4/3", "ordinary, unsafe"),
    ],
)
def test_a_setup_has_a_name(setup, title, label):
    assert (setup.board.title, setup.label) == (title, label)


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        ({"fair": True, "no_guess": True}, "either fair or no-guess"),
        ({"level": Level.HARD}, "only a no-guess layout has a level"),
    ],
)
def test_a_level_and_the_fair_rule_exclude_each_other(choices, words):
    with pytest.raises(BoardError, match=words):
        Setup(Board.parse("expert"), **choices).check()
