"""Say whether logic alone clears a layout, at what level, or else where it stops.

examples:
  sapper grade game.avf                a replay, from its first click
  sapper grade board.mbf --start C7    a layout that has no start cell
  sapper grade 12                      a game from 'sapper stats'
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from sapper.cli import options
from sapper.cli.output import make_console
from sapper.core.board import Header
from sapper.core.dealing import Level
from sapper.core.errors import FileError, InputError
from sapper.core.game import Action
from sapper.core.grid import Cell, cell_name
from sapper.core.layout import Layout
from sapper.core.position import COVERED, FLAG, Position, marked
from sapper.core.words import percent, plural, whole_number
from sapper.drawing.tables import BoardTable
from sapper.formats.content import Content
from sapper.formats.document import Document
from sapper.formats.reading import read_all
from sapper.solver.analysis import solve
from sapper.solver.generating.levels import play_by_logic

_TAKES = {
    Level.EASY: "one number at a time",
    Level.MEDIUM: "two numbers together",
    Level.HARD: "three or four numbers together",
    Level.EVIL: "five or more numbers together, or numbers with the mine total",
}


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    options.add_file(parser, "a layout, code or replay")
    parser.add_argument(
        "--start", type=options.cell, metavar="CELL", help="the first cell, in place of its own"
    )
    options.add_json(parser)
    options.add_variant(parser)
    options.add_signs(parser)
    options.add_from(parser)


def run(args: Namespace) -> None:
    """Grade each layout of the input."""
    contents = _read(args)
    with suppress(FileError), options.stored_games() as history:
        for content in contents:
            history.check_not_live(content.require_layout())
    options.tell_notes(dict.fromkeys(note for content in contents for note in content.notes))
    for number, content in enumerate(contents):
        layout, start = content.require_layout(), args.start or _own_start(content)
        outcome = play_by_logic(layout, start)
        if args.json:
            print(json.dumps(_as_json(layout, start, outcome)))
        else:
            text = "\n".join(_as_text(layout, start, outcome))
            print(f"\n{text}" if number else text)


def _read(args: Namespace) -> list[Content]:
    """Return the layouts of FILE, or the past game of that number."""
    given, number = options.given_by(args), whole_number(args.file or "")
    if number is None:
        return read_all(Document.load(args.file, given), "layout")
    with options.stored_games() as history:
        return [Content.of(history.replay(number)).as_wanted("layout", given)]


def _own_start(content: Content) -> Cell:
    """Return the cell that a replay opened first, or else the layout's start cell."""
    layout = content.require_layout()
    moves = content.game.moves if content.game else ()
    if start := next((cell for action, cell in moves if action is Action.OPEN), layout.start):
        return start
    lowest = min(layout.labels.replace(b"*", b""))
    example = cell_name(layout.grid.cell(layout.labels.index(lowest)))
    raise InputError(
        "this layout has no start cell, and the answer depends on it: "
        f"add one, as --start {example}"
    )


def _as_json(layout: Layout, start: Cell, outcome: Level | Position) -> dict[str, object]:
    level, stuck = (outcome, None) if isinstance(outcome, Level) else (None, outcome.rows)
    return {
        "no_guess": stuck is None,
        "level": level,
        "bbbv": layout.bbbv,
        "start": start,
        "stuck": stuck,
    }


def _as_text(layout: Layout, start: Cell, outcome: Level | Position) -> list[str]:
    opening = f"From {cell_name(start)}, this {layout.board} layout (3BV {layout.bbbv:,})"
    if isinstance(outcome, Level):
        return [f"{opening} needs no guess.", f"Level: {outcome}. It takes {_TAKES[outcome]}."]
    analysis = solve(outcome)
    left = outcome.signs.count(COVERED) - layout.mine_total
    risks = [f"{cell_name(it)} {percent(analysis.risk(it) or 0)}" for it in analysis.least_risky(3)]
    flagged = ", and the proved mines flagged" if analysis.mines else ""
    return [
        f"{opening} takes a guess.",
        f"Logic stops here, with {plural(left, 'safe cell')} left{flagged}:",
        "",
        *_table(marked(outcome, analysis.mines, FLAG)),
        f"Least risky: {', '.join(risks)}",
    ]


def _table(position: Position) -> list[str]:
    """Return the position under its labels; on a terminal, in parts that fit it."""
    console, grid = make_console(), position.grid
    table, lines = BoardTable(grid.width, grid.height), [str(Header(grid, position.mine_total))]
    for part in table.parts(console.width) if console.is_terminal else [None]:
        lines += [*table.draw(position.rows, columns=part), ""]
    return lines
