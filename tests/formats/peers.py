"""ms-toollib as a second opinion. Only sound boards go in, since it aborts on others."""

import ms_toollib

_WON = 3


def peer_board(layout):
    return ms_toollib.cal_board_numbers([[-(sign == "*") for sign in row] for row in layout.rows])


def peer_game(layout, clicks):
    """The safe cells that ms-toollib opens for these clicks, and whether it calls that a win."""
    peer = ms_toollib.MinesweeperBoard(peer_board(layout))
    peer.step_flow([(click.button, click.cell) for click in clicks])
    shown = peer.game_board
    opened = {(row, col) for row, col in layout.grid if 0 <= shown[row][col] <= 8}
    return opened, peer.game_board_state == _WON
