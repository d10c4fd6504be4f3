import sys
from datetime import datetime

import ms_toollib
import pytest

from sapper import Board, Layout, deal, read_replay
from sapper.core.errors import FormatError
from sapper.core.figures import FIGURE_NAMES, measure
from tests.formats.recordings import avf, winning_clicks

LAYOUT = Layout.parse("*..*\n....")
THEIR_NAMES = [
    "left",
    "right",
    "double",
    "cl",
    "bbbv_s",
    "ioe",
    "corr",
    "thrp",
    "rqp",
    "stnb",
    "zini",
    "op",
    "isl",
]


def clicks(text):
    """Clicks such as `lc A2, lr A2`, a hundred seconds apart."""
    return [
        (100 * number, click[:2], (ord(click[3]) - 65, int(click[4]) - 1))
        for number, click in enumerate(text.split(", "))
    ]


def test_the_layout_the_times_the_date_and_the_player_are_read():
    replay = read_replay(avf(LAYOUT, clicks("lc A2, lr A2, mv B1, rc A1, rr A1, sc A2, lr A2")))
    assert replay.layout.rows == LAYOUT.rows
    ranked = deal(Board.parse("8x8/10"), (0, 0), 1)
    assert read_replay(avf(ranked, clicks("lc A1, lr A1"))).layout == ranked
    timed = [(seconds, str(move)) for seconds, move in replay.events]
    assert timed == [(0, "open A2"), (200, "flag A1"), (500, "chord A2")]
    assert replay.origin.player == "Zo\u00eb"
    assert replay.origin.started == datetime(2018, 4, 17, 19, 45, 57, 503_000).timestamp()


@pytest.mark.parametrize(("marks", "flagged"), [(False, True), (True, False)])
def test_question_marks_are_switched_on_in_the_header(marks, flagged):
    data = avf(LAYOUT, clicks("rc A1, rr A1, rc A1, rr A1, rc A1"), marks=marks)
    assert (read_replay(data).game()[0, 0] == "F") == flagged


@pytest.mark.parametrize("board", ["8x8/10", "16x16/40", "30x16/99"])
@pytest.mark.usefixtures("untraced")
def test_ms_toollib_finds_the_same_figures_in_the_same_file(board):
    layout = deal(Board.parse(board), (3, 3), "avf")
    data = avf(layout, winning_clicks(layout, movements=2), player=b"Ann")
    peer = ms_toollib.AvfVideo(raw_data=data)
    peer.parse()
    peer.analyse()
    peer.current_time = 1e8
    figures = measure(read_replay(data))
    ours = [getattr(figures, name) for name in FIGURE_NAMES]
    assert ours == pytest.approx([getattr(peer, name) for name in THEIR_NAMES])


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:20], "it has no line of results"),
        (lambda data: data[: data.index(b"]") + 12], "it is cut short"),
        (lambda data: data[:5] + b"\7" + data[6:], "it names no board"),
        (lambda data: data[:10] + b"\7" + data[11:], "its mines do not fit its board"),
    ],
)
def test_damage_is_named(spoil, reason):
    with pytest.raises(FormatError, match=f"this AVF replay is damaged: {reason}"):
        read_replay(spoil(avf(LAYOUT, clicks("lc A2, lr A2"))), "avf")


@pytest.mark.parametrize(
    ("usual", "other"), [(b"|B", b"B"), (b"|B", b"|HS|B7/"), (b"]\14\14", b"]\3\1\1\5\11")]
)
def test_the_ways_of_other_versions_of_arbiter(usual, other):
    data = avf(LAYOUT, clicks("lc A2, lr A2, lc B2, lr B2"))
    assert read_replay(data.replace(usual, other)) == read_replay(data)


def test_a_replay_is_not_decoded_to_see_whether_it_is_text(monkeypatch):
    monkeypatch.setitem(sys.modules, "chardet", None)
    assert read_replay(avf(LAYOUT, clicks("lc A2, lr A2"), player=b"Ann")).origin.player == "Ann"
