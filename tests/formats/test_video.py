import importlib.util
import os
import struct
import tempfile

import pytest

from sapper.core.errors import FormatError
from sapper.core.layout import Layout
from sapper.formats import toollib, video
from sapper.formats.reading import read_layout, read_replay

LAYOUT = Layout.parse("4x2/2 start A2\n*..*\n....")
BUTTONS = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5, "l": 10}


def evf(clicks, cell_pixels=20):
    """An EVF file of version 3 on LAYOUT; a click is a button, milliseconds, x and y."""
    head = struct.pack(">5BHBHH", 3, 0, 0, 2, 4, 2, cell_pixels, 0, 6) + (1500).to_bytes(3)
    names = b"Sapper\0player\0\0\0" + b"1\0" + b"2\0" + b"XX\0\0"
    events = b"".join(
        bytes([BUTTONS[button]]) + time.to_bytes(3) + struct.pack(">HH", x, y)
        for button, time, x, y in clicks
    )
    return head + names + bytes([0b10010000]) + events + b"\xff"


GAME = evf(
    [
        ("lc", 0, 25, 5),
        ("lr", 90, 25, 5),
        ("mv", 99, 0, 0),
        ("rc", 1590, 79, 19),
        ("rr", 1600, 0, 0),
    ]
)


@pytest.mark.trace_children
def test_binary_replays_become_moves_in_one_child():
    with toollib.one_child():
        replay = read_replay(GAME)
        assert read_replay(evf([("l", 0, 25, 5), ("l", 9, 25, 5)])).events == replay.events[:1]
    assert (replay.layout, replay.origin.player) == (LAYOUT, "player")
    assert [(e.seconds, str(e.move)) for e in replay.events] == [(0, "open A2"), (1.5, "flag A4")]


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (GAME[:45], "EVF"),
        (b"*rmv\0\1\0\0", "RMV"),
    ],
)
def test_a_failure_of_ms_toollib_ends_only_the_child_and_leaves_nothing(
    tmp_path, monkeypatch, data, kind
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FormatError, match=f"^ms-toollib could not read this {kind} replay"):
        read_layout(data)
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="process groups are POSIX's")
def test_the_child_is_out_of_reach_of_ctrl_c_and_tidies_up_if_its_parent_dies(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with toollib.one_child() as child:
        read_replay(GAME)
        process = child._process
        assert (os.getpgid(process.pid), len(list(tmp_path.iterdir()))) == (process.pid, 1)
        process.stdin.close()
        process.wait()
        assert not list(tmp_path.iterdir())


def test_cells_of_no_size_are_refused():
    with pytest.raises(FormatError, match="damaged"):
        read_replay(evf([("lc", 0, 0, 0)], cell_pixels=0), "evf")


def test_a_child_that_never_answers_is_given_up(monkeypatch):
    monkeypatch.setattr(toollib, "TIMEOUT", 0)
    with pytest.raises(FormatError, match="ms-toollib"):
        read_replay(GAME)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda _name: None)
    with pytest.raises(FormatError, match="reading EVF needs the optional extra 'replays'"):
        read_replay(GAME)


def test_a_library_that_cannot_be_loaded_is_blamed_and_not_the_file(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(FormatError, match="is installed but could not be loaded"):
        read_replay(GAME)


@pytest.mark.parametrize("marks", [False, True])
def test_question_marks_are_found_in_the_settings_of_rmv(marks):
    head = b"*rmv\0\1" + struct.pack(">I6HIH", 0, 1, 1, 0, 2, 0, 4, 0, 0)
    assert video._rmv_has_marks(head + b"abcd" + bytes([marks, 0, 0, 0])) == marks
