"""A tour of the library in pictures: `python examples/tour.py [FOLDER]` writes `tour.html` there.

In Jupyter there is no need for `to_svg`: each of these things draws itself.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from html import escape
from pathlib import Path

from sapper import (
    Analysis,
    Game,
    Hint,
    Layout,
    Position,
    Puzzle,
    best_move,
    deal,
    hint,
    puzzle,
    solve,
    to_svg,
)


def stops() -> Iterator[tuple[str, str, Layout | Game | Analysis | Hint | Puzzle]]:
    """Yield a name, a few words, and something to draw."""
    layout = deal("12x8/20", (4, 4), seed="b")
    yield "layout", "A layout is where the mines are. The frame is on its start cell.", layout

    game = Game(layout)
    for move in ("open H3", "open H2", "open G2", "flag B3"):
        game.play(move)
    yield "game", "A game begins with the start cell open. The player sees a position.", game

    analysis = solve(game)
    yield "risks", "The solver ticks what is safe, and gives every other cell's risk.", analysis
    yield "hint", "A hint is the easiest proof. The numbers that it takes are ringed.", hint(game)

    pattern = Position.parse("o121o\n-----")
    yield "pattern", "A dot is an open cell whose number does not matter.", hint(pattern)
    yield "conflict", "If no layout fits, the solver says why.", solve("1-0")

    lost = game.copy()
    lost.open(min(layout.mines - game.position.flags))
    yield "lost", "A copy of a game is free to go wrong.", lost

    while not game.over:
        game.open(best_move(game))
    yield "bot", "The bot plays on from the same position.", game

    exercise = puzzle(level="hard", seed="tour")
    yield "puzzle", "A puzzle keeps its answer to itself...", exercise
    yield "answer", "...but the solver does not.", solve(exercise.position)


def main(folder: Path) -> None:
    """Write each picture as a file of its own, and all of them as one page."""
    folder.mkdir(parents=True, exist_ok=True)
    page = ["<!doctype html>", '<meta charset="utf-8">', "<title>A tour of Sapper</title>"]
    for name, words, thing in stops():
        picture = to_svg(thing)
        (folder / f"{name}.svg").write_text(picture, encoding="utf-8")
        page += [f"<p>{escape(words)}</p>", picture]
    (folder / "tour.html").write_text("\n".join(page), encoding="utf-8")
    print(f"Open {folder / 'tour.html'} in a browser.")


if __name__ == "__main__":
    parser = ArgumentParser(description="Draw each kind of picture, on one page.")
    parser.add_argument("folder", nargs="?", type=Path, default="tour")
    main(parser.parse_args().folder)
