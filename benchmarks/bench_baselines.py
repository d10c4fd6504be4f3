"""How often the bot and a random player win in the environment, on the seeds from 0."""

import random
from collections.abc import Callable

import gymnasium
import numpy as np

from benchmarks.measure import report
from sapper import Board, Position, best_move, solve

ENVIRONMENT = "sapper.gym:Sapper-v0"
Player = Callable[[np.ndarray, dict], int]


def random_player(seed: int) -> Player:
    choice = random.Random(seed).choice
    return lambda _observation, info: int(choice(np.flatnonzero(info["action_mask"])))


def bot(board: Board) -> Player:
    """`best_move`, which is asked only once the cells that are known to be safe are open."""
    safe: list[int] = []

    def choose(observation: np.ndarray, info: dict) -> int:
        safe[:] = [index for index in safe if info["action_mask"][index]]
        if not safe:
            position = Position.parse(observation, board.mine_total)
            safe.extend(map(board.grid.index, solve(position).safe or [best_move(position)]))
        return safe.pop()

    return choose


def play(env: gymnasium.Env, player: Player, seed: int | None) -> list[int]:
    """Play one episode, and return its actions."""
    (observation, info), over, actions = env.reset(seed=seed), False, []
    while not over:
        actions.append(player(observation, info))
        observation, _, over, _, info = env.step(actions[-1])
    return actions


def baseline(name: str, who: str, new_player: Callable[[int], Player], games: int) -> None:
    env, wins, moves = gymnasium.make(ENVIRONMENT, board=name), 0, 0
    for seed in range(games):
        moves += len(play(env, new_player(seed), seed))
        wins += env.unwrapped.game.won
    figure = f"wins {wins:,} of {games:,}, {wins / games:.2%}; {moves / games:.1f} steps"
    report(f"{name}: {who}", figure)


def main() -> None:
    for name in ("6x6/4", "beginner", "intermediate", "expert"):
        baseline(name, "the bot", lambda _seed, name=name: bot(Board.parse(name)), 1000)
        baseline(name, "a random player", random_player, 10_000)
