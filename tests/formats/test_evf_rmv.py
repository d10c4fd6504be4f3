"""EVF and RMV, written here by their specifications, and read by ms-toollib too where it can."""

import struct

import ms_toollib
import pytest

from sapper import FormatError, Layout, deal, read_replay
from tests.formats.recordings import avf, winning_clicks
from tests.support import DATA, needs_data

LAYOUT = Layout.parse("4x2/2 start A2\n*..*\n....")
CODES = {"mv": 1, "lc": 2, "lr": 3, "rc": 4, "rr": 5}
PIXELS = 20


def clicks(*moves):
    """A click every half second, each as a press, a movement and a release: `l A2`, `r A1`."""
    for number, move in enumerate(moves):
        cell = ord(move[2]) - ord("A"), int(move[3]) - 1
        for later, name in ((0, f"{move[0]}c"), (1, "mv"), (2, f"{move[0]}r")):
            yield CODES[name], 500 * number + later, cell


WIN = ["l A2", "r A1", "l A3", "l B1", "l B2", "l B3", "l B4"]
PLAYED = ["open A2", "flag A1", "open A3", "open B1", "open B2", "open B3", "open B4"]


def evf(version, moves=WIN, *, results=0xE0, settings=0, mode=0, among=b"", pixels=PIXELS):
    """An EVF file on LAYOUT. In version 4, `among` comes before each mouse event."""
    events, millis = list(clicks(*moves)), 500 * (len(moves) - 1)
    head = bytes([version, results, settings][: 3 if version >= 3 else 2])
    head += struct.pack(">BBHBHH", 2, 4, 2, pixels, mode, 6)
    mines = bytes([0b10010000])
    if version < 4:
        texts = b"Meta\0Zo\xc3\xab\0\0\0" + b"1700000000000000\0" * 2 + b"XX\0"
        body = b"".join(
            struct.pack(">IHH", code << 24 | at, PIXELS * col + 9, PIXELS * row + 9)
            for code, at, (row, col) in events
        )
        return head + millis.to_bytes(3) + texts + b"id\0" * (version >= 2) + mines + body + b"\xff"
    head += struct.pack(">I2sQQ", millis, b"XX", 17 * 10**14, 17 * 10**14)
    head += b"Meta\0" + b"Other\0gbk\0" * bool(results & 8) + b"Zo\xc3\xab\0\0\0"
    body, last = b"\0\3a\0b" + mines + b"\0\1path\0", (0, 0, 0)
    for code, at, (row, col) in events:
        now = at, PIXELS * col + 9, PIXELS * row + 9
        later, right, down = (new - old for new, old in zip(now, last, strict=True))
        pause = struct.pack(">BH", 255, later) if later > 255 else b""
        body += among + pause + struct.pack(">BBhh", code, 0 if pause else later, right, down)
        last = now
    return head + body + b"\0\0\0"


def rmv(version, moves=WIN, *, marks=0, mode=0, flags=b"", maker=1, end=16, pixels=PIXELS):
    """An RMV file on LAYOUT, with events of every size among the clicks."""
    old = version == 1
    side, left, top = (16, 12, 56) if old else (PIXELS, 0, 0)
    result, about = b"\nLEVEL:Custom#\n" * old, b"Clone 2 Copyright (C) 2020"
    player = b"\0\2\4Zo\xc3\xab\1Z"
    board = struct.pack(">IBBH4B", 1700000000, 4, 2, 2, 0, 0, 3, 0)
    flags = flags and (len(flags) // 2).to_bytes(2) + flags
    properties = bytes([marks, 0, mode, 3, *([1] if old else [6, 0, pixels])])
    own = b"" if old else b"\0\1\4skin\2\0\x10"
    events = b"".join(
        struct.pack(">BIhh", code, at << 8, left + side * col + 9, top + side * row + 9)
        + bytes([9, col, row, 19, col, row, *([0] * 5 if old else [28, 0, 0])])
        for code, at, (row, col) in clicks(*moves)
    )
    events += bytes([end]) + (500 * (len(moves) - 1)).to_bytes(3)
    parts = [*[result] * old, about, player, board, flags, properties, *[own] * (not old)]
    sizes = b"".join(len(part).to_bytes(2) for part in parts) + struct.pack(">IH", len(events), 0)
    head = b"*rmv" + version.to_bytes(2) + bytes([] if old else [maker, 5]) + bytes(4)
    return head + sizes + b"".join(parts) + events


def moves_in(data):
    return [str(move) for _, move in read_replay(data).events]


EVERY_VERSION = [*((evf, version) for version in range(5)), (rmv, 1), (rmv, 2)]


@pytest.mark.parametrize(("write", "version"), EVERY_VERSION)
def test_every_version_is_read_as_ms_toollib_reads_it(write, version):
    replay = read_replay(data := write(version))
    assert (replay.layout, moves_in(data), replay.seconds) == (LAYOUT, PLAYED, 3.0)
    origin = replay.origin
    assert (origin.started, origin.player, origin.counted) == (1.7e9, "Zoë", None)
    assert (origin.program, replay.practice) == ("Meta" if write is evf else "Viennasweeper", set())
    peer = getattr(ms_toollib, f"{write.__name__.title()}Video")(raw_data=data)
    peer.parse()
    mice = [event.event.unwrap_mouse() for event in peer.events]
    released = [(it.y // peer.pix_size, it.x // peer.pix_size) for it in mice if it.mouse[1] == "r"]
    assert released == [move.cell for _, move in replay.events]


def test_what_ms_toollib_writes_is_the_game_that_it_read():
    layout = deal("expert", (8, 8), "evf")
    peer = ms_toollib.AvfVideo(raw_data=(data := avf(layout, winning_clicks(layout, movements=2))))
    peer.parse()
    peer.analyse()
    for write in (peer.generate_evf_v0_raw_data, peer.generate_evf_v3_raw_data):
        write()
        assert read_replay(bytes(peer.raw_data)) == read_replay(data)


@pytest.mark.parametrize(
    "event", [b"\x52\7", b"\x65\7\0\0", b"\xc8\7\x27\x10" + bytes(8), b"\xc9\7\x27\0hi\0"]
)
def test_other_events_of_evf_only_add_their_time(event):
    replay = read_replay(data := evf(4, results=0xE8, among=event))
    assert (moves_in(data), replay.origin.player) == (PLAYED, "Zoë")
    assert replay.seconds == round(3 + 18 * 0.007, 3)


@pytest.mark.parametrize(
    ("data", "practice", "no_guess"),
    [
        (evf(3, results=0x80), {"aid"}, False),
        (evf(4, ["l A2", "l A1"], results=0), set(), False),
        (evf(4, mode=1), {"layout"}, False),
        (evf(4, mode=7), set(), True),
        (evf(2, mode=8), {"rules"}, False),
        (evf(4, mode=65535, results=0x80), {"rules", "aid"}, False),
        (rmv(1, mode=2), {"hint"}, False),
        (rmv(2, mode=11), {"rules"}, False),
    ],
    ids=range(8),
)
def test_the_fair_bit_and_the_mode_say_what_is_practice(data, practice, no_guess):
    origin = read_replay(data).origin
    assert (origin.practice, origin.setup.no_guess, origin.counted) == (practice, no_guess, None)


@pytest.mark.parametrize(
    ("write", "version", "on"),
    [(rmv, 1, {"marks": 1}), (rmv, 2, {"marks": 1}), (evf, 3, {"settings": 0x80}), (evf, 4, {})],
)
def test_with_question_marks_a_third_right_click_places_no_flag(write, version, on):
    moves = [*WIN[:-1], *["r B4"] * 3, WIN[-1]]
    assert moves_in(write(version, moves, **on))[-3:] == ["flag B4", "unflag B4", "open B4"]


def test_an_evf_that_no_setting_explains_does_not_count():
    assert read_replay(evf(4, WIN[:-1])).origin.counted is False


def test_rmv_has_flags_from_before_the_start_and_names_other_programs():
    assert moves_in(data := rmv(2, flags=b"\3\0", maker=0)) == ["flag A4", *PLAYED]
    assert read_replay(data).origin.program == "Clone 2"


@pytest.mark.parametrize(("write", "version"), EVERY_VERSION)
def test_a_file_that_is_cut_short_anywhere_is_refused(write, version):
    data = write(version).removesuffix(b"\0\0" if version == 4 else b"")  # A checksum is not read.
    for size in range(2, len(data)):
        with pytest.raises(FormatError, match="is damaged: it is cut short"):
            read_replay(data[:size], write.__name__)


@pytest.mark.parametrize(
    ("data", "kind", "message"),
    [
        (b"\5" + evf(4)[1:], "evf", "version 5 of EVF"),
        (evf(3, pixels=0), "evf", "its board has no size"),
        (evf(3).replace(b"\x90", b"\x80"), "evf", "its mines do not fit"),
        (evf(4, among=b"\x20\0"), "evf", "an event of the unknown kind 32"),
        (evf(3), "rmv", "it has no signature"),
        (rmv(3), "rmv", "version 3 of RMV"),
        (rmv(2, pixels=0), "rmv", "its board has no size"),
        (rmv(2).replace(b"\4\2\0\2", b"\0\2\0\2"), "rmv", "its board has no size"),
        (rmv(2).replace(b"\4\2\0\2", b"\3\2\0\2"), "rmv", "its mines do not fit"),
        (rmv(1, end=8), "rmv", "an event of the unknown kind 8"),
    ],
    ids=range(10),
)
def test_damage_is_named(data, kind, message):
    with pytest.raises(FormatError, match=message):
        read_replay(data, kind)


@needs_data
@pytest.mark.parametrize(
    ("name", "seconds", "practice"),
    [
        ("standard.evf", 2.05, set()),
        ("not-fair.evf", 2.05, {"aid"}),
        ("recursive-chords.evf", 2.05, {"rules"}),
        ("zero-byte-in-uuid.evf", 2.05, set()),
        ("board-event.evf", 2.05, set()),
        ("version-2-marks.rmv", 2.55, set()),
        ("question-marks-key.rawvf", 2.55, set()),
    ],
)
def test_the_outside_files(name, seconds, practice):
    replay = read_replay(DATA / "recorded" / name)
    assert (replay.game().won, replay.seconds, replay.practice) == (True, seconds, practice)
    assert replay.origin.counted is None
