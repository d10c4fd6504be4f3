"""Files that other programs wrote, and those programs themselves where they are installed."""

import os
import shutil
import subprocess

import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.formats.reading import read_any, read_layout, read_position, read_replay
from sapper.formats.writing import to_bytes
from tests.support import needs_data, samples

MINES = shutil.which("sgt-mines", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
needs_mines = pytest.mark.skipif(MINES is None, reason="sgt-puzzles is not installed")


@needs_data
@pytest.mark.parametrize(("path", "case"), samples("boards"))
def test_layouts(path, case):
    layout, click = read_layout(path), case["first_click"]
    assert (layout.rows, layout.bbbv) == (case["layout"], case["bbbv"])
    assert layout.start == (click and (click["row"], click["col"]))
    assert read_any(path) == layout
    if path.name.endswith("-masked.txt"):
        assert to_bytes(layout, "tatham").split() == path.read_bytes().split()
    if path.name.startswith("link"):
        assert to_bytes(layout, "link").split(b"&")[1] == path.read_bytes().split(b"&")[1]


@needs_data
@pytest.mark.parametrize(("path", "case"), samples("positions"))
def test_positions(path, case):
    position = read_position(path)
    assert position.rows == case["position"]
    assert position.mine_total == (None if path.name.startswith("minesolve") else case["mines"])
    assert read_any(path) == position
    if "layout" in case:
        assert read_layout(path).rows == case["layout"]


@needs_data
@pytest.mark.parametrize(("path", "case"), samples("replays"))
def test_replays(path, case):
    replay = read_replay(path)
    game = replay.game()
    assert (replay.layout.rows, replay.layout.bbbv) == (case["layout"], case["bbbv"])
    assert (game.won, game.lost) == (case["result"] == "won", case["result"] == "lost")
    assert (replay.bbbv_solved, replay.seconds) == (case["bbbv_solved"], case["seconds"])
    assert read_replay(to_bytes(replay, "rawvf")) == replay


def mines(wanted):
    return subprocess.run(
        [MINES, "--generate", "1", wanted], capture_output=True, check=True
    ).stdout


@needs_mines
@pytest.mark.parametrize("name", ["tatham", "tatham-plain"])
@pytest.mark.parametrize("board", ["expert", "7x5/3", "1x20/3"])
def test_mines_accepts_our_ids(board, name):
    ours = to_bytes(deal(Board.parse(board), (1, 0), seed=1), name)
    assert mines(ours.decode().strip()) == ours


@needs_mines
@pytest.mark.parametrize(("size", "total"), [("30x16", 99), ("7x5", 6), ("11x9", 20)])
def test_we_read_its_ids_and_write_them_back(size, total):
    theirs = mines(f"{size}n{total}#1")
    layout = read_layout(theirs)
    assert (str(layout.board), layout.number(layout.start)) == (f"{size}/{total}", 0)
    assert to_bytes(layout, "tatham") == theirs
