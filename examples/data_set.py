"""A data set for learning risks: `python examples/data_set.py [GAMES] [FILE]`.

The bot plays Beginner games, and every position on the way is kept with its exact risks. The file
holds four arrays with an entry for each position:

    positions  int8     0 to 8, and -1 for a covered cell
    risks      float64  the chance of a mine, and NaN for an open cell
    mines      bool     where the mines really were
    games      int      the game's number: split by this, as one game's positions are much alike
"""

from argparse import ArgumentParser
from collections.abc import Iterator

import numpy as np

from sapper import Game, best_move, make_dealer, solve


def samples(number: int) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, int]]:
    """Play one game, and yield each position in which the player has a cell to choose."""
    game = Game.new("beginner", make_dealer(seed=number))
    game.open(game.grid.middle)
    while not game.over:
        yield np.asarray(game.position), np.asarray(solve(game)), np.asarray(game.layout), number
        game.open(best_move(game))


def main() -> None:
    """Play the games, and write their positions."""
    parser = ArgumentParser(description="Write Beginner positions with their exact risks.")
    parser.add_argument("games", nargs="?", type=int, default=100)
    parser.add_argument("file", nargs="?", default="positions.npz")
    args = parser.parse_args()
    games, path = args.games, args.file
    if games < 1:
        parser.error("it takes at least one game")
    rows = [row for number in range(games) for row in samples(number)]
    positions, risks, mines, numbers = map(np.array, zip(*rows, strict=True))
    np.savez_compressed(path, positions=positions, risks=risks, mines=mines, games=numbers)
    print(f"{len(rows):,} positions from {games:,} games are in {path}.")


if __name__ == "__main__":
    main()
