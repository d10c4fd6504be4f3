"""The environments beside a bare `Game` and Gymnasium's vector; `Game.copy` beside `deepcopy`."""

import copy
import time
from collections.abc import Callable
from functools import partial
from statistics import mean

import gymnasium
import numpy as np

from benchmarks.bench_baselines import ENVIRONMENT, play, random_player
from benchmarks.measure import best_of, report
from sapper import Board, Game, deal, make_dealer

EPISODES = 500
VECTOR_STEPS = 300


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def steps(what: str, resets: list[int | None], seeds: list[str]) -> None:
    """Time episodes that are reset with `resets`, and bare games that are dealt with `seeds`.

    Random legal moves are recorded first, so that choosing them is timed on neither side.
    """
    env, board = gymnasium.make(ENVIRONMENT, board="expert"), Board.parse("expert")
    episodes = [play(env, random_player(number), seed) for number, seed in enumerate(resets)]
    cells = [[board.grid.cell(action) for action in actions] for actions in episodes]

    def in_environment() -> Game:
        for seed, actions in zip(resets, episodes, strict=True):
            env.reset(seed=seed)
            for action in actions:
                env.step(action)
        return env.unwrapped.game

    def bare() -> Game:
        for seed, moves in zip(seeds, cells, strict=True):
            game = Game.new(board, make_dealer(seed))
            for cell in moves:
                game.open(cell)
        return game

    assert in_environment().position == bare().position
    rounds = [(cpu_seconds(in_environment), cpu_seconds(bare)) for _ in range(30)]
    ours, theirs = (sum(map(len, episodes)) / min(times) for times in zip(*rounds, strict=True))
    figure = f"{ours:,.0f} a second, {ours / theirs:.2f}x a Game's {theirs:,.0f}"
    report(f"environment steps, Expert, {what}", figure, ">= 0.7x", ours >= 0.7 * theirs)


def vectors(board: str, player: str) -> None:
    """Time 64 native environments beside Gymnasium's own vector, each on its recorded moves."""
    makes = [
        partial(gymnasium.make_vec, ENVIRONMENT, 64, mode, board=board)
        for mode in ("vector_entry_point", "sync")
    ]

    def replay(envs: gymnasium.vector.VectorEnv, moves: list[np.ndarray]) -> None:
        for actions in moves:
            envs.step(actions)

    recorded, rounds = [recorded_moves(make(), player) for make in makes], []
    for _ in range(10):
        rounds.append([])
        for make, moves in zip(makes, recorded, strict=True):
            (envs := make()).reset(seed=0)
            rounds[-1].append(cpu_seconds(partial(replay, envs, moves)))
    # The best round would favour the shorter runs, which fit into a quiet moment.
    ours, theirs = (64 * VECTOR_STEPS / mean(times) for times in zip(*rounds, strict=True))
    figure = f"{ours:,.0f} a second, {ours / theirs:.1f}x sync's {theirs:,.0f}"
    report(f"64 environments, {board}, {player} moves", figure, ">= 10x", ours >= 10 * theirs)


def recorded_moves(envs: gymnasium.vector.VectorEnv, player: str) -> list[np.ndarray]:
    """Random legal moves; for a `winning` player, only those that miss the mines."""
    (_, info), moves = envs.reset(seed=0), []
    envs.action_space.seed(0)
    for _ in range(VECTOR_STEPS):
        mask = info["action_mask"]
        for game in range(64 if player == "winning" else 0):
            native = hasattr(envs, "layout")
            if layout := envs.layout(game) if native else envs.envs[game].unwrapped.game.layout:
                mask[game, np.frombuffer(layout.mask, bool)] = 0
        moves.append(envs.action_space.sample(mask=mask))
        info = envs.step(moves[-1])[-1]
    return moves


def copies() -> None:
    layout = deal("expert", (8, 15), seed="copy")
    game = Game(layout)
    for cell in layout.grid:
        (game.flag if layout.is_mine(cell) else game.open)(cell)
    assert game.won
    deep = best_of(20, lambda: copy.deepcopy(game))
    ours = best_of(20, lambda: [game.copy() for _ in range(1000)]) / 1000
    figure = f"{ours * 1e6:.1f} us, {deep / ours:,.0f}x deepcopy's {deep * 1000:.1f} ms"
    report(f"Game.copy after {len(game.moves)} moves", figure, ">= 100x", deep >= 100 * ours)


def main() -> None:
    drawn = np.random.default_rng(0).random(EPISODES - 1).tolist()
    steps("seeded once", [0] + [None] * len(drawn), ["0", *map(str, drawn)])
    steps("every reset seeded", list(range(EPISODES)), list(map(str, range(EPISODES))))
    for board in ("beginner", "expert"):
        vectors(board, "random")
        vectors(board, "winning")
    copies()
