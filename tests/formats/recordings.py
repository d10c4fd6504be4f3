"""Replays as Minesweeper Arbiter saves them, for tests and benchmarks alike."""

import random

from sapper import Game

_CODES = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65, "sc": 11}
_LEVELS = {"8x8/10": 3, "16x16/40": 4, "30x16/99": 5}


def avf(layout, clicks, *, date="17.4.2018.19:45:57:5503", marks=False, player=b"Zo\xeb"):
    """An AVF file. A click is seconds, a button as in RAWVF, and a cell."""
    grid, level = layout.grid, _LEVELS.get(str(layout.board), 6)
    ended = f"{date.partition('.')[0]}.{date.rpartition('.')[2]}"
    head = bytes([52, 0, 0, 0, 0, level])
    if level == 6:
        head += bytes([grid.width - 1, grid.height - 1]) + layout.mine_total.to_bytes(2)
    head += bytes(side + 1 for cell in sorted(layout.mines) for side in cell)
    head += bytes(20) + bytes([17 if marks else 127, 56])
    head += f"[{level - 3}|{date}|{ended}|B{layout.bbbv}T{clicks[-1][0] + 1:.2f}]".encode()
    events = []
    for seconds, button, (row, col) in clicks:
        whole, hundredths = divmod(round(seconds * 100) + 100, 100)
        (x_high, x_low), (y_high, y_low) = divmod(16 * col + 8, 256), divmod(16 * row + 8, 256)
        events += [
            _CODES[button],
            x_high,
            whole % 256,
            x_low,
            hundredths,
            y_high,
            whole >> 8,
            y_low,
        ]
    tail = (
        b"\rcs="
        + bytes(16)
        + b"\rRealTime: 0\rSkin: 3.1\r%s\rMinesweeper Arbiter 0.52.3. Copyright"
    )
    return head + b"\14\14" + bytes(events) + (b"\1" + bytes(7)) * 6 + tail % player


def winning_clicks(layout, *, movements=0):
    """Clicks that win a layout with flags and chords, a move every fifth of a second or so."""
    game, dice, clicks, clock = Game(layout, ()), random.Random(str(layout)), [], 0.0

    def click(button, cell):
        nonlocal clock
        clicks.extend([(clock, f"{button}c", cell), (clock, f"{button}r", cell)])
        clicks.extend([(clock, "mv", cell)] * movements * (not game.won))
        clock += dice.choice([0.1, 0.2, 0.2, 0.3])

    for cell in [layout.start, *layout.grid]:
        if not layout.is_mine(cell) and game.open(cell):
            click("l", cell)
            for other in layout.grid.neighbours(cell):
                if layout.is_mine(other) and game.flag(other):
                    click("r", other)
            if not game.won and (game.chord(cell) or dice.random() < 0.3):
                click("m", cell)
    return clicks
