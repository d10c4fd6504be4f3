"""The arcade's screens and questions, and the room that a board needs."""

from collections.abc import Mapping
from itertools import count

from sapper.core.errors import InputError
from sapper.core.grid import Cell
from sapper.core.position import COVERED, MINE
from sapper.core.words import plural, printable, quoted
from sapper.drawing.tables import BoardTable
from sapper.play.arcade import ScoredGame
from sapper.prompt import colours
from sapper.prompt.colours import TITLE, Glyph, paint_cells, sign_rows
from sapper.prompt.terminal import Quit, Terminal

NOUNS = {"mine": "trap", "cell": "field"}

_LEAST_COLUMNS = 40
# The score, an empty line, three lines for instructions and news, and the prompt.
_OTHER_LINES = 6

# No number is green or red: those are the colours of covered fields.
_GLYPHS = {
    COVERED: Glyph("?", colours.GREEN),
    MINE: Glyph("*", colours.BAD),
    "0": Glyph("0", colours.DIM),
    "1": Glyph("1", colours.BLUE),
    "2": Glyph("2", colours.CYAN),
    "3": Glyph("3", colours.MAGENTA),
    **{digit: Glyph(digit, colours.YELLOW) for digit in "45678"},
}


def size_needed(width: int, height: int) -> tuple[int, int]:
    """Return the columns and lines of the screen for a board this size."""
    columns, lines = BoardTable(width, height).size
    return max(columns, _LEAST_COLUMNS), lines + _OTHER_LINES


def fits(width: int, height: int, size: tuple[int, int]) -> bool:
    """Return whether a terminal of `size`, in columns and lines, can show a board."""
    return all(have >= need for have, need in zip(size, size_needed(width, height), strict=True))


def largest_side(size: tuple[int, int]) -> int:
    """Return the side of the largest square board that a terminal can show."""
    return next(side for side in count(1) if not fits(side, side, size)) - 1


def draw_board(terminal: Terminal, played: ScoredGame, lit: Mapping[Cell, str]) -> list[str]:
    """Return the board. Its mines show in cheat mode, and once the game is over."""
    game, glyphs = played.game, _GLYPHS
    if not game.over:
        glyphs = _GLYPHS | {MINE: Glyph("?" if terminal.colour else "!", colours.RED)}
    rows = sign_rows(game, game.layout if game.over or played.cheating else None)
    cells = paint_cells(rows, glyphs, lit, colour=terminal.colour)
    return BoardTable(game.grid.width, game.grid.height).draw(cells, terminal.dim)


def draw_status(terminal: Terminal, played: ScoredGame) -> str:
    """Return the score, and as much else about the game as fits on its line."""
    game, difficulty, seed = played.game, played.difficulty, played.setup.seed
    score, size = f"Score: {played.score}", terminal.size()
    rest = ""
    for fact in (
        "CHEAT MODE" if played.cheating else "unranked" if played.why_unranked else "",
        f"{difficulty.name} x{difficulty.multiplier}",
        plural(game.board.mine_total, "trap"),
        f"{game.safe_left:,} to open",
        game.grid.variant,
        f"seed {printable(seed)}" if seed else "",
    ):
        if fact and (size is None or len(f"{score}{rest}   {fact}") <= size.columns):
            rest += f"   {fact}"
    return terminal.paint(score, colours.TITLE) + rest


def quit_on_q(answer: str) -> str:
    """Return an answer in lower case and without spaces around it. Raise Quit if it is `q`."""
    answer = answer.strip().lower()
    if answer == "q":
        raise Quit
    return answer


def numbered(terminal: Terminal, *choices: str) -> list[str]:
    """Return the lines of a menu."""
    return [
        f"  {terminal.paint(f'{number}.', TITLE)} {choice}"
        for number, choice in enumerate(choices, 1)
    ]


def refusal(typed: str, kind: str, wanted: str) -> InputError:
    """Return the error for an answer that is not what was asked for."""
    problem = f"{quoted(typed.strip())} is not {kind}" if typed.strip() else "nothing was typed"
    return InputError(f"{problem}: give {wanted}")
