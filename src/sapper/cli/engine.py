"""Engines: programs in any language that play through lines of JSON.

docs/programmers/bots.md has the protocol.
"""

import atexit
import json
import os
import shlex
from dataclasses import dataclass
from shutil import which

from sapper.cli.engine_process import EngineProcess
from sapper.core.game import Game
from sapper.core.grid import Cell, cell_name, variant_keys
from sapper.core.position import COVERED
from sapper.core.words import quoted
from sapper.solver.trials.strategies import Contestant, ForfeitError, StrategyError

PREFIX = "exec:"

#: The engines that this process has started. Each stays for the next batch of games.
_running: dict["Engine", EngineProcess] = {}


@dataclass(frozen=True)
class Engine(Contestant):
    """A command that plays. It is started at its first turn, and again after a forfeit."""

    name: str
    command: tuple[str, ...]
    move_time: float

    @classmethod
    def parse(cls, name: str, move_time: float) -> "Engine":
        """Read `exec:COMMAND`. Quotes group words, and no other sign has a meaning."""
        words = shlex.shlex(name[len(PREFIX) :], posix=True)
        words.whitespace_split, words.commenters = True, ""
        words.escape = "" if os.name == "nt" else words.escape
        try:
            command = tuple(words)
        except ValueError as error:
            raise StrategyError(f"cannot read {quoted(name)}: {str(error).lower()}") from None
        if not command:
            raise StrategyError(f"{PREFIX} needs a command, as in '{PREFIX}node engine.js'")
        if not which(program := command[0]):
            advice = "there is no such program"
            if os.path.isfile(program):  # noqa: PTH113 (never raises)
                advice = f"give its interpreter first, or make it executable and write ./{program}"
            raise StrategyError(f"cannot run {quoted(program)}: {advice}")
        return cls(name, command, move_time)

    def __str__(self) -> str:
        return self.name

    def play(self, game: Game) -> None:
        if game.over:
            return
        process = _running.get(self) or self._start()
        try:
            _play_turns(process, game)
            return
        except TimeoutError:
            reason = f"it gave no answer in {self.move_time:g} s"
            reason += "; does it flush its output?" if process.turns == 1 else ""
        except EOFError:
            reason = _ending(process.wait())
        except ForfeitError as error:
            reason = error.reason
        except BaseException:
            _running.pop(self).kill()
            raise
        # Whatever else it has written, or is still working on, must not reach the next game.
        raise ForfeitError(reason, _running.pop(self).kill())

    def _start(self) -> EngineProcess:
        try:
            _running[self] = EngineProcess(self.command, self.move_time)
        except OSError as error:
            raise StrategyError(f"cannot run {quoted(self.command[0])}: {error.strerror}") from None
        return _running[self]


@atexit.register
def stop_engines() -> None:
    """End the input of this process's engines, and kill any that does not end with it."""
    while _running:
        _, process = _running.popitem()
        try:
            process.wait()
        finally:
            process.kill()


def _play_turns(process: EngineProcess, game: Game) -> None:
    rules = {"mine_total": game.board.mine_total, **variant_keys(game.grid)}
    ending = json.dumps(rules).removeprefix("{")
    while not game.over:
        turn, rows = process.turns + 1, game.rows
        position = '", "'.join(rows)  # No sign needs an escape, and `dumps` takes far longer.
        answer = process.ask(f'{{"id": {turn}, "position": ["{position}"], {ending}\n'.encode())
        for cell in _chosen_cells(answer, turn, rows):
            game.open(cell)


def _chosen_cells(line: bytes, turn: int, rows: tuple[str, ...]) -> list[Cell]:
    """Return the cells of an answer, which were all covered when it was asked for."""
    text = line.decode(errors="replace").removeprefix("\ufeff").strip()
    try:
        answer = json.loads(text)
    except (ValueError, RecursionError):
        raise ForfeitError(f"its answer is not JSON: {quoted(text)}") from None
    if not isinstance(answer, dict) or answer.get("id") != turn:
        raise ForfeitError(f'its answer lacks "id": {turn}: {quoted(text)}')
    cells = answer.get("open")
    if not (cells and isinstance(cells, list) and all(map(_is_cell, cells))):
        raise ForfeitError(f'its answer lacks "open": [[row, col], ...]: {quoted(text)}')
    for row, col in cells:
        if not (0 <= row < len(rows) and 0 <= col < len(rows[0])):
            raise ForfeitError(f"it chose {quoted(str([row, col]))}, which is off the board")
        if rows[row][col] != COVERED:
            raise ForfeitError(f"it chose {[row, col]}, but {cell_name((row, col))} is open")
    return cells


def _is_cell(value: object) -> bool:
    """Return whether a value is `[row, col]`. To `isinstance`, `true` would be an integer."""
    return isinstance(value, list) and len(value) == 2 and type(value[0]) is type(value[1]) is int


def _ending(code: int | None) -> str:
    if code is None:
        return "it closed its input or its output"
    return f"it exited with code {code}" if code >= 0 else f"it was killed by signal {-code}"
