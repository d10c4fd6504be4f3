"""Minesweeper: one rules core, a labeller, and an exact solver that explains itself.

Each name loads on first use, so that a game starts without NumPy. `__init__.pyi` lists the same
names for editors and type checkers.
"""

from importlib import import_module

__version__ = "1.2.0"

_MODULES = {
    "core.board": "Board",
    "core.figures": "Figures measure",
    "core.grid": "Cell Grid cell_name parse_cell",
    "core.dealing": "Dealer FirstClick Level deal",
    "core.errors": (
        "BoardError CellError ContradictionError FileError FormatError "
        "GaveUp InputError LayoutError LimitError MoveError PositionError SapperError "
        "WrongTypeError"
    ),
    "core.game": "Action Changed Game Move",
    "core.layout": "Layout",
    "core.position": "Position",
    "core.replay": "Event Origin Replay Verdict WastedClick",
    "drawing.svg": "to_svg",
    "formats.reading": "read_layout read_position read_replay read_any",
    "formats.share_code": "read_code write_code",
    "formats.writing": "to_bytes write_file",
    "labelling.counting": "count_neighbours",
    "labelling.labels": "label",
    "play.api": "Attempt",
    "solver.analysis": "Analysis solve",
    "solver.bot": "best_move safest_move",
    "solver.dealer": "make_dealer",
    "solver.explaining.conflict": "Conflict",
    "solver.hints": "Hint hint why",
    "solver.explaining.steps": "Step",
    "solver.fair": "fair_game sample",
    "solver.generating.levels": "grade",
    "solver.generating.no_guess": "deal_no_guess is_no_guess",
    "solver.pauses": "Pause",
    "solver.puzzles.fresh": "puzzle",
    "solver.puzzles.puzzle": "Puzzle",
    "solver.review": "Review review",
    "solver.trials.report": "BotReport Forfeit Results",
    "solver.trials.runner": "Trial run_bot",
    "solver.trials.strategies": "Strategy StrategyError",
    "solver.verdicts": "Judgement judge",
    "store.past_games": "PastGame past_games",
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'sapper' has no attribute {name!r}")
    value = getattr(import_module(f"sapper.{_MODULE_OF[name]}"), name)
    globals()[name] = value
    return value


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
