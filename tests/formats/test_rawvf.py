import random
from dataclasses import replace
from datetime import UTC, datetime

import ms_toollib
import pytest

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import InputError
from sapper.core.figures import measure
from sapper.core.game import Action, Move
from sapper.core.layout import Layout
from sapper.core.replay import Event, Origin, Replay, WastedClick
from sapper.core.setup import Setup
from sapper.formats.clicks import Click, Recording, play_back
from sapper.formats.document import Given
from sapper.formats.reading import read_replay
from sapper.formats.writing import to_bytes
from tests.formats.boards import read_content
from tests.formats.peers import peer_board, peer_game
from tests.formats.recordings import avf
from tests.support import samples

HEAD = "Width: 4\nHeight: 2\nMines: 2\n{}Board:\n*00*\n0000\n"
BEGUN = "lc A2, lr A2, rc A1, rr A1, "


def replay_clicks(layout, clicks):
    return play_back(Recording(layout, clicks)).replay


def moves(clicks, header=""):
    """The moves that clicks such as `lc A2, lr A2` make."""
    lines = [
        f"{second} {click[:2]} {click[4]} {ord(click[3]) - 64}"
        for second, click in enumerate(clicks.split(", "))
    ]
    replay = read_replay(HEAD.format(header) + "\n".join(lines))
    return ", ".join(str(event.move) for event in replay.events)


@pytest.mark.parametrize(
    ("clicks", "made"),
    [
        ("lc B1, lr B2", ", open B2"),
        ("lc B1, lr C9", ""),
        ("lc A2, lr A2", ""),
        ("rc B1, rr B2, rc B1", ", flag B1, unflag B1"),
        ("lc A2, rc A2, lr A2, rr A2", ", chord A2"),
        ("lc B4, rc B4, rr B4, lr B4, lc B3, lr B3", ", open B3"),
        ("rc A4, lc A2, lr A2, rr A2", ", flag A4, chord A2"),
        ("lc B4, rc B4, rr B4, rc A2, rr A2, lr B4", ", chord A2"),
        ("mc A2, mr A2", ", chord A2"),
        ("sc A2, lr A2, lc B4, lr B4", ", chord A2, open B4"),
        ("lc A4, lr A4, lc B1, lr B1", ", open A4"),
    ],
)
def test_clicks_become_the_moves_of_the_classic_game(clicks, made):
    assert moves(BEGUN + clicks) == "open A2, flag A1" + made


def test_with_marks_a_flag_becomes_a_question_mark_before_it_clears():
    thrice = "rc A1, rr A1, rc A1, rr A1, rc A1"
    assert moves(thrice) == "flag A1, unflag A1, flag A1"
    assert moves(thrice, "Marks: On\n") == "flag A1, unflag A1"
    assert moves(thrice + ", rr A1, rc A1", "MARKS: on\n") == "flag A1, unflag A1, flag A1"


def test_the_buttons_that_only_binary_replays_have():
    layout = read_replay(HEAD.format("")).layout
    named = [("pf", 0), ("l", 1), ("l", 1), ("lc", 1), ("cc", 1), ("r", 1), ("l", 2)]
    replay = replay_clicks(layout, [Click(0, button, (0, col)) for button, col in named])
    assert [str(event.move) for event in replay.events] == ["flag A1", "open A2", "chord A2"]


def test_pixels_are_trusted_and_the_clock_starts_at_the_first_open():
    events = """Events:
        0.000 start
        -0.50 rc (0 0)
        -0.40 rr (0 0)
        0.250 lr 1 1 (31 15) (l)
        number1 2 1
        0.300 mv 1 1 (-5 900)
        1,75;lr;(47 16)
        won
    """
    replay = read_replay(HEAD.format("Player: Zo\u00eb\n") + events)
    timed = [(event.seconds, str(event.move)) for event in replay.events]
    assert timed == [(0, "flag A1"), (0, "open A2"), (1.5, "open B3")]
    assert replay.layout.start == (0, 1)


def test_a_first_click_on_a_mine_is_no_start_cell():
    replay = read_replay(HEAD.format("") + "0.0 lr (0 0)")
    assert (replay.layout.start, replay.game().lost) == (None, True)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Width: 4\nEvents:\n0.1 lr (0 0)", "has no board"),
        ("Width: 4\nBoard:\nEvents:\n", "has no board"),
        ("SquareSize: 0\n" + HEAD, "'0' is not a SquareSize"),
        (HEAD + "0.1 lr 2 1\n" + HEAD.format(""), "line 8: a second game begins here"),
        (HEAD + "0.1 lr 2 1\nBoard:\n*0*0\n0000\n", "line 8: the layout changes here"),
        (HEAD + "0.1 lr 2 1\nBoard:\n*00*\n0000\n", "line 8: the board is set up again"),
        (HEAD + "0.1 lr 2 1\n*0*0\n0000\n", "line 8: the layout changes here"),
        (HEAD + "Events:\n0.1 lr 2 1\nEvents:\n0.1 lr 3 1", "line 9: a second game begins"),
        (HEAD + HEAD.format(""), "line 7: a second game begins"),
        (HEAD.replace("Mines: 2", "Mines: 3"), "says 3 mines, but the board has 2"),
        (HEAD.replace("Height: 2", "Height: two"), "'two' is not a number"),
        (HEAD.replace("0000", "0010"), "line 6, column 3: '1' is not a mine"),
        (HEAD.replace("0000", "0"), "line 6, column 2: this row has 1 cell"),
        (HEAD + "Events:\n0.1 lr (16", r"line 8: '0.1 lr \(16' is not a mouse event"),
        (HEAD + "Events:\n0.1 zz (1 1)", "line 8: .* is not a mouse event"),
        (HEAD + "Events:\n0.1", "line 8: .* is not a mouse event"),
    ],
)
def test_a_fault_is_named(text, message):
    with pytest.raises(InputError, match=message):
        read_replay(text.format(""))


@pytest.mark.parametrize("seed", range(40))
def test_ms_toollib_plays_a_mouse_as_we_do_and_plays_what_we_write(seed):
    dice, layout = random.Random(seed), deal(Board.parse("9x7/12"), (3, 4), seed=seed)
    strokes = [
        "lc lr",
        "rc rr",
        "lc rc lr rr",
        "lc rc rr lr",
        "rc lc lr rr",
        "rc lc rr lr",
        "mc mr",
    ]
    clicks = [Click(0, "lc", (3, 4)), Click(0, "lr", (3, 4))]
    for second in range(120):
        cell = dice.choice(list(layout.grid))
        stroke = "rc rr" if layout.is_mine(cell) else dice.choice(strokes)
        clicks += [Click(second, button, cell) for button in stroke.split()]
    replay = replay_clicks(layout, clicks)
    lines = to_bytes(replay, "rawvf").decode().partition("Events:\n")[2].splitlines()
    pixels = [line.replace("(", "").replace(")", "").split() for line in lines]
    written = [Click(0, button, (int(y) // 16, int(x) // 16)) for _, button, _, _, x, y in pixels]
    game = replay.game()
    for played in (clicks, written):
        opened, won = peer_game(layout, played)
        assert (opened, won) == ({c for c in layout.grid if game[c].isdigit()}, game.won)
    assert f"BBBV: {ms_toollib.cal_bbbv(peer_board(layout))}\n".encode() in to_bytes(
        replay, "rawvf"
    )


@pytest.mark.parametrize(
    ("events", "moves"),
    [("lr rr xx", ["open A1"]), ("rc rr rr", ["flag A1"]), ("l l", ["open A1"]), ("mr", [])],
)
def test_a_release_without_its_press_and_an_unknown_event(events, moves):
    clicks = [Click(0, name, (0, 0)) for name in events.split()]
    assert [str(move) for _, move in replay_clicks(Layout.parse(".*."), clicks).events] == moves


ROWS = "*00*\n0000\n"
WIN = "".join(
    f"{n}.00 lr {c} {r}\n" for n, (c, r) in enumerate(["21", "31", "12", "22", "32", "42"])
)


@pytest.mark.parametrize(
    "text",
    [
        ROWS + WIN,
        f"Board:\n{ROWS}Events:\n{WIN}",
        f"RawVF_Version: Rev7\nPlayer: 0\n{ROWS}Events:\n0.00 sx 16\n0.00 sy 0\n{WIN}5.00 won",
        f"Height: 2\nTime: 6\nStatus: Won\n\n{ROWS}\n{WIN}",
        f"Board:\n{ROWS}Width: 4\nSquareSize: 9\nEvents:\n0 lr (9.5 0.25)\n{WIN}",
    ],
)
def test_no_key_and_no_title_is_needed(text):
    content = read_content(text, "replay", Given())
    assert (content.layout.rows, content.notes) == (["*..*", "...."], ())
    assert (content.replay.game().won, content.replay.seconds) == (True, 5)


def test_the_size_of_a_square_is_obeyed():
    replay = read_replay(HEAD.format("SquareSize: 64\n") + "0.0 lr 1 0 (96 32)\n1.0 lr (191 64)")
    assert [str(move) for move in replay.game().moves] == ["open A2", "open B3"]


def test_super_click_makes_a_left_click_on_a_number_a_chord():
    clicks = BEGUN + "lc A2, lr A2"
    assert moves(clicks, "SuperClick: On\n") == "open A2, flag A1, chord A2"
    assert moves(clicks, "SuperClick: Off\n") == "open A2, flag A1"


def test_question_marks_can_be_switched_during_a_game():
    thrice = "rc A1, rr A1, rc A1, rr A1, rc A1"
    assert moves("mt A1, " + thrice) == "flag A1, unflag A1"
    assert moves("mt A1, " + thrice, "Marks: On\n") == "flag A1, unflag A1, flag A1"


@pytest.mark.parametrize(
    ("header", "events", "note"),
    [
        (
            "Time: 20.16\nStatus: won\n",
            "0 lr 2 1\n0.5 lr 1 1\n20.16 lr 2 2",
            "the file says that the game was won after 20.16 s, "
            "but replayed here it is lost after 0.50 s",
        ),
        ("", WIN + "boom", "the game was lost, but replayed here it is won after 5.00 s"),
        ("Time: 9\n", WIN, "the game ended after 9.00 s, but replayed here it is won after 5"),
        ("Time: 9\n", "0 lr 2 1", "but replayed here it is unfinished"),
        ("", "0 lr 2 1\n1 lr 1 1\n8 lr 2 2", "clicks go on until 8.00 s, but replayed here"),
    ],
)
def test_an_end_other_than_the_file_says_is_noted_and_does_not_count(header, events, note):
    content = read_content(HEAD.format(header) + events, "replay", Given())
    assert note in content.notes[0]
    assert content.replay.origin.counted is False


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("17.4.2018.19:45:57:5503", datetime(2018, 4, 17, 19, 45, 57, 503_000)),
        ("2018/04/17 19:45:57", datetime(2018, 4, 17, 19, 45, 57)),
        ("2026-02-24T01:13:18.825Z", datetime(2026, 2, 24, 1, 13, 18, 825_000, UTC)),
        ("1600544477", datetime(2020, 9, 19, 19, 41, 17, tzinfo=UTC)),
        ("1600544477500000", datetime(2020, 9, 19, 19, 41, 17, 500_000, UTC)),
        ("1600544477.5", datetime(2020, 9, 19, 19, 41, 17, 500_000, UTC)),
        ("2018.4.7 9:05:57", datetime(2018, 4, 7, 9, 5, 57)),
        ("Tue Feb 27 14:00:00 2018", datetime(2018, 2, 27, 14)),
        ("Tue Feb 27 2018 14:00:00 GMT+0100 (CET)", datetime(2018, 2, 27, 13, tzinfo=UTC)),
        ("31.2.2018.19:45:57", None),
        ("last Friday", None),
    ],
)
def test_timestamps(written, date):
    replay = read_replay(HEAD.format(f"Timestamp: {written}\n"))
    assert replay.origin.started == (date and date.timestamp())


@pytest.mark.parametrize("practice", [set(), {"hint"}, {"layout"}])
def test_the_date_the_player_and_any_help_are_written(practice):
    layout = Layout.parse("*..*\n....")
    origin = Origin(1.5e9, "Arbiter", "Zo\u00eb", Setup(layout.board, not practice), practice)
    assert read_replay(to_bytes(Replay(layout, (), origin=origin), "rawvf")).origin == origin


def test_a_clock_that_a_flag_started_reads_back_the_same():
    events = Event(0.0, Move.parse("flag A1")), Event(1.5, Move.parse("open A2"))
    replay = Replay(Layout.parse("*..*\n...."), events)
    again = read_replay(to_bytes(replay, "rawvf"))
    assert (again.events, measure(again)) == (events, measure(replay))


def test_a_wasted_click_stays_wasted_when_the_moves_around_it_are_left_out():
    events = [Event(n, m and Move.parse(m)) for n, m in enumerate(["open A2", "flag B1", None])]
    wasted = [
        WastedClick(2, 1.5, Action.OPEN, (1, 0)),
        WastedClick(3, 2.5, Action.CHORD, (0, 1)),
        WastedClick(3, 2.5, None, None),
    ]
    replay = Replay(Layout.parse("*..*\n...."), tuple(events), wasted=tuple(wasted))
    again = read_replay(to_bytes(replay, "rawvf"))
    figures = measure(again)
    assert [str(move) for _, move in again.events] == ["open A2"]
    assert (figures.left, figures.right, figures.chords) == (2, 0, 1)


@pytest.mark.parametrize(("path", "case"), samples("dialects"))
def test_other_programs_dialects(path, case):
    content = read_content(path, "replay", Given())
    replay = content.replay
    found = replay.game().result, replay.seconds, replay.layout.bbbv, content.notes
    assert found == (case["result"], case["seconds"], case["bbbv"], ())


def tiny(header, *events):
    """A won game with more keys, and more events before its last."""
    events = ["lr 1 1", *events, "lr 3 1"]
    timed = "".join(f"{number}.0 {event}\n" for number, event in enumerate(events))
    return b"Width: 3\n" + header + b"\nBoard:\n0*0\nEvents:\n" + timed.encode()


@pytest.mark.parametrize(("key", "won"), [(b"QuestionMarks: on", True), (b"Marks: Off", False)])
def test_question_marks_have_two_keys(key, won):
    assert read_replay(tiny(key, *["rc 3 1", "rr 3 1"] * 3)).game().won == won


@pytest.mark.parametrize(
    ("name", "codec"),
    [
        *((name, "gbk") for name in ("王嘉宁", "李明", "Liu Yang (刘洋)", "朱镕基 12345")),
        *((name, "cp1252") for name in ("Zoë", "Jörg Größe", "Conceição", "Šárka", "Müller")),
        *(("Zoë 周丹", codec) for codec in ("utf-8", "utf-16")),
    ],
)
def test_a_name_is_read_in_its_code_page(name, codec):
    text = tiny(f"Player: {name}".encode()).decode()
    assert read_replay(text.encode(codec)).origin.player == name
    if codec != "utf-16":
        data = avf(Layout.parse(".*."), [(0, "lr", (0, 0))], player=name.encode(codec))
        assert read_replay(data).origin.player == name


@pytest.mark.parametrize(
    ("header", "practice", "fair"),
    [
        (b"Mode: Classic NG", set(), False),
        (b"Mode: Density", set(), False),
        (b"Mode: Lucky", {"rules"}, False),
        (b"Mode: Lucky\nProgram: Sapper", set(), True),
        (b"Mode: Recursive", {"rules"}, False),
        (b"Mode: Classic\nSuperFlag: On", {"rules"}, False),
    ],
)
def test_other_rules_make_a_game_practice(header, practice, fair):
    replay = read_replay(tiny(header))
    assert (replay.practice, replay.fair) == (practice, fair)


def test_writing_makes_no_record_of_a_game_that_did_not_count():
    won = read_replay(tiny(b""))
    undone = Replay(won.layout, (*won.events, Event(2, None), won.events[-1]))
    for replay in (undone, replace(won, origin=won.origin._replace(counted=False))):
        assert read_replay(to_bytes(replay, "rawvf")).practice
    assert not read_replay(to_bytes(won, "rawvf")).practice
