import pytest

from sapper import FormatError, read_layout, read_position
from tests.formats.damage import SAVED_GAME
from tests.support import picture

#: What Mines showed when it saved the game.
SHOWN = picture("""
    9x9/10
    ----101--
    ----10122
    --1110000
    --1000011
    --210002F
    ---21102F
    -----1011
    --1111000
    --1000000
""")


def ending_in(line):
    """The game with its undone move replaced by another, which is then made."""
    return SAVED_GAME.replace("MOVE    :4:F8,0", line).replace("STATEPOS:1:5", "STATEPOS:1:6")


@pytest.mark.parametrize(
    "saved", [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-16")]
)
def test_the_position_is_the_one_on_the_screen(saved):
    assert str(read_position(saved(SAVED_GAME))) == SHOWN
    assert read_layout(saved(SAVED_GAME)) == read_layout("9x9:4,4,m99447a2850c8f0670a5c8")


def test_a_game_from_an_id_begins_with_its_start_cell_open():
    head = SAVED_GAME.partition("PRIVDESC")[0]
    assert str(read_position(f"{head}STATEPOS:1:1\n")) == SHOWN.replace("F", "-")


def test_restart_and_solve_are_moves_too():
    assert str(read_position(ending_in("RESTART :1:x"))) == SHOWN.replace("F", "-")
    solved = read_position(ending_in("SOLVE   :1:S"))
    assert solved.covered == read_layout(SAVED_GAME).mines


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAVED_GAME.replace("5:Mines", "4:Solo"), "a saved game of 'Solo', not of Mines"),
        (SAVED_GAME.partition("UI")[0], "cut short: it has no STATEPOS"),
        (SAVED_GAME.partition("MOVE")[0], "some of its moves are missing"),
        (SAVED_GAME[:-3], "line 17: this MOVE is not as long as it says"),
        (SAVED_GAME.replace("26:4,4,m99", "26:r10,u,9"), "before its first click"),
        (SAVED_GAME.replace("CPARAMS :6:9x9n10", "CPARAMS :1:n"), "'n' is not the size"),
        (ending_in("MOVE    :4:Q1,1"), "'Q1,1' is not a move of Mines"),
    ],
    ids=range(7),
)
def test_a_damaged_game_gets_its_reason(text, message):
    with pytest.raises(FormatError, match=message):
        read_position(text)
