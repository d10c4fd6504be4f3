"""Strategies, ours and users' own, and how each plays a game to its end."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from pkgutil import resolve_name
from types import ModuleType
from typing import TypeAlias

from sapper.core.errors import CellError, InputError, WrongTypeError
from sapper.core.game import Changed, Game
from sapper.core.grid import Cell, cell_name
from sapper.core.position import Position
from sapper.core.words import expect, quoted
from sapper.solver.bot import Bot, best_move, safest_move
from sapper.solver.counting.knowledge import Knowledge
from sapper.solver.guessing.choice import Guesser, best_guess, safest_guess

#: Picks the next cell to open.
Strategy: TypeAlias = Callable[[Position], Cell | str]
#: Plays a game on to its end, given what its first move opened.
Player: TypeAlias = Callable[[Game, Changed], None]

STRATEGIES: dict[str, Strategy] = {"sapper": best_move, "safest": safest_move}
_GUESSERS: dict[Strategy, Guesser] = {best_move: best_guess, safest_move: safest_guess}


class StrategyError(InputError):
    """A strategy that cannot be loaded, fails, or picks a cell that cannot be opened."""


class ForfeitError(Exception):
    """A contestant broke the rules, which loses it this game and no other."""

    def __init__(self, reason: str, last_words: str = "") -> None:
        super().__init__(reason)
        self.reason, self.last_words = reason, last_words


class Contestant(ABC):
    """A player that does its thinking outside this process, such as an engine."""

    @abstractmethod
    def play(self, game: Game) -> None:
        """Play a game on to its end, or raise ForfeitError."""


def load_player(strategy: Strategy | Contestant | str) -> Player:
    """The player for a function, a contestant, one of our strategies, or `module:function`."""
    if isinstance(strategy, Contestant):
        return lambda game, _opened: strategy.play(game)
    function = _load(strategy) if isinstance(strategy, str) else strategy
    expect(function, Callable, "a strategy: a function or its name")
    for ours, guess in _GUESSERS.items():
        if function is ours:
            return partial(_play_incrementally, guess)
    return partial(_play_by_positions, function)


def _load(name: str) -> Strategy:
    if name.lower() in STRATEGIES:
        return STRATEGIES[name.lower()]
    if ":" not in name:
        choices = ", ".join(STRATEGIES)
        raise StrategyError(f"{quoted(name)} is not a strategy: give {choices} or MODULE:FUNCTION")
    module, _, function = name.rpartition(":")
    try:
        path = Path(f"{module.removesuffix('.py')}.py").absolute()
        found: Strategy = (
            getattr(_load_file(path), function) if path.is_file() else resolve_name(name)
        )
    except (Exception, SystemExit) as error:
        raise StrategyError(f"cannot load {quoted(name)}: {_describe(error)}") from error
    if not callable(found):
        raise StrategyError(f"{quoted(name)} is not a function")
    return found


@cache
def _load_file(path: Path) -> ModuleType:
    """Import a user's file by its path, so that it may be named like one of Python's modules."""
    module = sys.modules[str(path)] = ModuleType(str(path))
    module.__file__ = str(path)
    SourceFileLoader(str(path), str(path)).exec_module(module)
    return module


def _play_incrementally(guess: Guesser, game: Game, opened: Changed) -> None:
    """Play a built-in strategy, keeping the bot's knowledge from one move to the next."""
    grid = game.grid
    knowledge = Knowledge(grid, game.board.mine_total)
    bot = Bot(knowledge, guess)
    while not game.over:
        for index, number in zip(opened.indices, game.numbers(opened), strict=True):
            knowledge.reveal(index, number)
        opened = game.open(grid.cell(bot.choose()))


def _play_by_positions(strategy: Strategy, game: Game, _opened: Changed) -> None:
    name = quoted(getattr(strategy, "__name__", type(strategy).__name__))
    while not game.over:
        try:
            cell = strategy(game.position)
        except (Exception, SystemExit) as error:
            raise StrategyError(f"the strategy {name} failed: {_describe(error)}") from error
        try:
            opened = game.open(cell)
        except (CellError, WrongTypeError) as error:
            raise StrategyError(f"the strategy {name} chose badly: {error}") from None
        if not opened:
            raise StrategyError(f"the strategy {name} chose {cell_name(cell)}, which is open")


def _describe(error: BaseException) -> str:
    """An exception in one line, with the place in a user's file where it arose."""
    from traceback import extract_tb

    told = f"{type(error).__name__}: {error}"
    frames = [
        frame
        for frame in extract_tb(error.__traceback__)
        if not any(part in frame.filename for part in (__file__, "importlib", "pkgutil"))
    ]
    return f"{told} ({frames[0].filename}, line {frames[0].lineno})" if frames else told
