"""What a turn through the engine protocol costs, beside a bare round trip to the same program."""

import json
import subprocess
import sys
import time
from collections.abc import Callable

from benchmarks.measure import report
from sapper import Game, Layout, deal
from sapper.cli.engine import Engine, stop_engines

GAMES, ROUNDS = 30, 15
# It thinks about nothing: it is given every move of the series beforehand.
PROGRAM = """
import itertools, json, sys
for line, cell in zip(sys.stdin, itertools.cycle(json.loads(sys.argv[1]))):
    print(json.dumps({"id": json.loads(line)["id"], "open": [cell]}), flush=True)
"""


def winning_turns(layout: Layout) -> list[tuple[tuple[str, ...], tuple[int, int]]]:
    """Each position of a win, with the cell that is opened in it."""
    game = Game(layout)
    safe = (cell for cell in layout.grid if not layout.is_mine(cell))
    return [(rows, cell) for cell in safe if (rows := game.rows) and game.open(cell)]


def seconds(work: Callable[[], None]) -> tuple[float, float]:
    """The time by the clock, and this process's CPU time."""
    clock, cpu = time.perf_counter(), time.process_time()
    work()
    return time.perf_counter() - clock, time.process_time() - cpu


def compare(board: str) -> None:
    layouts = [deal(board, (0, 0), seed) for seed in range(GAMES)]
    games = [winning_turns(layout) for layout in layouts]
    turns = [turn for game in games for turn in game]
    command = (sys.executable, "-c", PROGRAM, json.dumps([cell for _, cell in turns]))
    engine, mine_total = Engine("", command, 10), layouts[0].mine_total

    def refereed() -> None:
        for layout in layouts:
            engine.play(game := Game(layout))
            assert game.won

    def games_alone() -> None:
        for layout, moves in zip(layouts, games, strict=True):
            game = Game(layout)
            for _, cell in moves:
                game.open(cell)

    def bare() -> None:
        for number, (rows, _) in enumerate(turns):
            turn = {"id": number, "position": rows, "mine_total": mine_total}
            process.stdin.write(json.dumps(turn).encode() + b"\n")
            process.stdin.flush()
            json.loads(process.stdout.readline())

    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        rounds = [[seconds(work) for work in (refereed, games_alone, bare)] for _ in range(ROUNDS)]
    stop_engines()
    for kind, name in enumerate(["by the clock", "the referee's CPU"]):
        whole, own, trip = (min(it[kind] for it in times) for times in zip(*rounds, strict=True))
        ratio, micros = (whole - own) / trip, 1e6 * (whole - own) / len(turns)
        figure = f"{micros:.0f} us, {ratio:.2f}x a bare round trip"
        report(f"a turn on {board}, {name}", figure, "under 2x", ratio < 2)


def main() -> None:
    compare("beginner")
    compare("expert")
