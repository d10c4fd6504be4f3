"""Real positions, for tests and benchmarks alike."""

from itertools import count, islice

from sapper import Board, Game, Position, deal, safest_move
from sapper.solver.budget import Budget
from sapper.solver.counting.knowledge import Knowledge


def stuck_in(layout):
    """The positions of a lucky game at which single numbers prove no cell safe."""
    game = Game(layout)
    while not game.over:
        position = game.position
        knowledge = Knowledge.of(position, Budget())
        if not knowledge.safe:
            yield position
            cell = safest_move(position)
            if layout.is_mine(cell):
                cell = min(position.covered - layout.mines)
            game.open(cell)
        for index in knowledge.safe:
            game.open(layout.grid.cell(index))


def stuck_positions(wanted):
    """So many such positions from Expert games."""
    layouts = (deal(Board.parse("expert"), (3, 3), f"stuck/{number}") for number in count())
    return list(islice((position for layout in layouts for position in stuck_in(layout)), wanted))


def for_peer(position):
    """A position as ms-toollib takes it."""
    return [[int(sign) if sign.isdigit() else 10 for sign in row] for row in position.rows]


def peer_risks(position):
    import ms_toollib

    risks, (_, used, _) = ms_toollib.cal_probability_onboard(
        for_peer(position), position.mine_total
    )
    assert used == position.mine_total
    return risks


def hard_position():
    """A lattice of lone numbers, far too tangled to count, and its mines. A few cells are plain."""
    layout = deal(Board.parse("61x61/1400"), (1, 1), seed="hard")
    signs = (
        str(layout.number(cell))
        if cell[0] % 2 and cell[1] % 2 and cell not in layout.mines
        else "-"
        for cell in layout.grid
    )
    return Position(layout.grid, "".join(signs), layout.mine_total), layout.mines
