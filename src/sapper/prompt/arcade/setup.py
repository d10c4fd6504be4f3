"""Asking what to play: the size, then the difficulty."""

from math import isqrt

from sapper.core.grid import Grid
from sapper.core.limits import GAME_LIMIT, SOLVER_LIMIT
from sapper.core.score import DIFFICULTIES, Difficulty
from sapper.core.words import plural, whole_number
from sapper.prompt.arcade.questions import numbered, quit_on_q, refusal
from sapper.prompt.arcade.screen import largest_side
from sapper.prompt.dealing import Dealing
from sapper.prompt.terminal import Terminal

SMALLEST_SIDE = 6


def possible_sides(dealing: Dealing) -> range:
    """The sizes that hold the start cell, and that can be dealt this way."""
    limit = SOLVER_LIMIT if dealing.no_guess else GAME_LIMIT
    return range(max(SMALLEST_SIDE, max(dealing.start or (0, 0)) + 1), isqrt(limit.cells) + 1)


def ask_side(terminal: Terminal, sides: range) -> int:
    """The side of the square board."""
    allowed = f"a whole number from {sides[0]} to {sides[-1]}"

    def read(typed: str) -> int:
        side = whole_number(quit_on_q(typed))
        if side is None or side not in sides:
            raise refusal(typed, "a size", allowed)
        return side

    terminal.say(f"The board is square. Its side is {allowed}.")
    prompt = "Board size:"
    if size := terminal.size():
        largest = largest_side(size)
        fitting = f"up to {largest}" if largest in sides else "none"
        prompt = f"Board size ({fitting} fits this terminal):"
    return terminal.ask(prompt, read)


def ask_difficulty(terminal: Terminal, grid: Grid) -> Difficulty:
    """A difficulty, by its number or its name."""

    def read(typed: str) -> Difficulty:
        for number, difficulty in enumerate(DIFFICULTIES, 1):
            if quit_on_q(typed) in (str(number), difficulty.name):
                return difficulty
        raise refusal(typed, "a difficulty", "easy, medium or hard, or 1, 2 or 3")

    levels = (
        f"{level.name:<8}{plural(level.mine_total(grid), 'trap')}, points x{level.multiplier}"
        for level in DIFFICULTIES
    )
    terminal.show("", *numbered(terminal, *levels), "")
    return terminal.ask("Difficulty:", read)
