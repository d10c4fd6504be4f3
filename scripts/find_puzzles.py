"""List the games that have the rare kinds of puzzle, by playing one game after another.

    python scripts/find_puzzles.py

It takes about six minutes. Another list gives some seeds another puzzle.
"""

from pathlib import Path
from textwrap import wrap

from sapper import Level
from sapper.solver.puzzles import fresh
from sapper.solver.puzzles.games import LARGE, MIDDLING, SMALL, moments
from sapper.solver.puzzles.puzzle import PuzzleKind

ROW_OF_FOUR = PuzzleKind(Level.MEDIUM, "1-2-2-1")
RARE = [
    PuzzleKind(Level.EASY, "counting"),
    ROW_OF_FOUR,
    PuzzleKind(Level.HARD, "1-3-1"),
    PuzzleKind(Level.HARD, "2-2-2"),
    PuzzleKind(Level.HARD, "cases"),
    PuzzleKind(Level.EVIL, "chain"),
    PuzzleKind(Level.EVIL, "cases"),
]
#: For each board: how many games are played, and the most puzzles of a kind that are listed.
SEARCHES = {SMALL: (80_000, 300), MIDDLING: (10_000, 60), LARGE: (20_000, 60)}
HEADER = """\
# Written by scripts/find_puzzles.py. Each line has a level, a pattern, a board, and then
# game:moment for each position of that kind, as games.py numbers them.
"""


def search(board, games, most):
    """Return the places of each rare kind, at most one from each game."""
    found = {kind: {} for kind in RARE}
    for game in range(games):
        # The hardest puzzles are what strong players are served, so all of them are kept.
        wanted = [kind for kind in RARE if len(found[kind]) < most or kind.level is Level.EVIL]
        tiers = set(map(fresh.tier_of, wanted))
        for number, moment in enumerate(moments(board, game)):
            hopeful = moment.tier in tiers and (
                moment.tier is not Level.MEDIUM or fresh.may_be(moment.position, ROW_OF_FOUR)
            )
            if hopeful and (it := fresh.checked(moment.position, wanted)):
                found[it.puzzle.level, it.puzzle.pattern].setdefault(game, f"{game}:{number}")
    return found


def main():
    lines = []
    for board, effort in SEARCHES.items():
        for kind, places in search(board, *effort).items():
            print(board, *kind, len(places), flush=True)
            start = f"{kind.level} {kind.pattern} {board} "
            lines += wrap(
                " ".join(places.values()), 100, initial_indent=start, subsequent_indent=start
            )
    Path(fresh.__file__).with_name("rare.txt").write_text(HEADER + "\n".join(lines) + "\n", "ascii")


if __name__ == "__main__":
    main()
