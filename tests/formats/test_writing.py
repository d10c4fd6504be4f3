from dataclasses import replace

import pytest
from hypothesis import given, settings

from sapper.core.errors import FormatError
from sapper.core.game import Game, Move
from sapper.core.grid import Grid
from sapper.core.layout import Layout
from sapper.core.position import Position
from sapper.core.replay import Event, Replay
from sapper.formats.content import Content
from sapper.formats.reading import read_layout, read_position, read_replay
from sapper.formats.writing import PICTURES, WRITABLE, to_bytes, write_content, write_file
from tests.formats.boards import layouts, positions, replays
from tests.support import THOROUGH

LAYOUT = Layout.parse("5x4/3 start D4\n....*\n.**..\n.....\n.....")
REPLAY = Replay(LAYOUT, (Event(0.0, Move.parse("open D4")), Event(1.5, Move.parse("flag B2"))))
WITH_START = {"text", "code", "tatham", "tatham-plain", "rawvf", "json", "labelled"}


@settings(max_examples=3000 if THOROUGH else 30)
@given(layouts())
def test_a_layout_survives_every_format(layout):
    for name in sorted({*WRITABLE} - {*PICTURES, "gif"}):
        expected = layout if name in WITH_START else Layout(layout.grid, layout.mines)
        assert read_layout(to_bytes(layout, name)) == expected, name


@given(positions(signs="012345678-F"))
def test_a_position_survives_a_mine_file(position):
    position = replace(position, mine_total=position.mine_total or 0)
    assert read_position(to_bytes(position, "mine")) == position


@given(positions(variants=True))
def test_a_position_survives_text_and_json(position):
    assert read_position(to_bytes(position, "text")) == position
    assert read_position(to_bytes(position, "json")) == position


@given(positions(variants=True))
def test_a_position_survives_labels(position):
    assert read_position(to_bytes(position, "labelled"), "labelled") == position


@given(replays())
def test_a_game_survives_emoji_with_a_flag_for_a_bomb(replay):
    position = replay.game().position
    expected = replace(position, signs=position.signs.replace("*", "F"))
    assert read_position(to_bytes(replay, "emoji")) == expected


@pytest.mark.parametrize(
    ("held", "name", "text", "left_out"),
    [
        (
            "replay",
            "labelled",
            "3x2/1\n   1 2 3\nA  0 1 -\nB  0 1 F\n",
            ["the moves", "the hidden mines"],
        ),
        ("game", "emoji", "3x2/1\n0️⃣1️⃣🟦\n0️⃣1️⃣🚩\n", []),
        ("layout", "emoji", "3x2/1\n0️⃣1️⃣💣\n0️⃣1️⃣1️⃣\n", ["the start cell (A1)"]),
        ("layout", "spoilers", "3x2/1\n0️⃣1️⃣||💣||\n0️⃣1️⃣||1️⃣||\n", []),
    ],
)
def test_a_board_for_a_chat_shows_what_its_player_may_see(tmp_path, held, name, text, left_out):
    game = Game(Layout.parse("3x2/1 start A1\n..*\n..."))
    game.flag("B3")
    things = {"game": game, "layout": game.layout, "replay": read_replay(to_bytes(game, "json"))}
    assert write_file(things[held], tmp_path / "board", name) == left_out
    assert (tmp_path / "board").read_text("utf-8") == text


def test_emoji_has_no_sign_for_an_unknown_number():
    with pytest.raises(FormatError, match="no sign for an open cell"):
        to_bytes(Position.parse("o1-"), "emoji")


def test_a_replay_survives_json():
    assert read_replay(to_bytes(REPLAY, "json")) == REPLAY


@settings(max_examples=20)
@given(layouts(variants=True))
def test_a_variant_survives_json(layout):
    assert read_layout(to_bytes(layout, "json")) == layout


@given(replays())
def test_a_replay_survives_rawvf(replay):
    assert read_replay(to_bytes(replay, "rawvf")) == replay


@pytest.mark.parametrize(
    ("held", "name", "data", "left_out"),
    [
        (LAYOUT, "tatham", b"5x4:3,3,m30fb9\n", []),
        (LAYOUT, "tatham-plain", b"5x4:3,3,u0b000\n", []),
        (LAYOUT, "MBF", b"\5\4\0\3\4\0\1\1\2\1", ["the start cell (D4)"]),
        (LAYOUT, "mine", b"5x4x3\nHHHH?\nH??HH\nHHHHH\nHHHHH\n", ["the start cell (D4)"]),
        (REPLAY, "hex", b"05 04 00 03 04 00 01 01 02 01\n", ["the moves", "the start cell (D4)"]),
        (REPLAY, "text", f"{LAYOUT}\n".encode(), ["the moves"]),
        (REPLAY, "mine", b"5x4x3\nHHHH?\nHF?21\n12210\n00000\n", ["the moves"]),
        (Position.parse("1-"), "json", b'{"position": ["1-"], "mine_total": null}\n', []),
        (Layout.parse("*."), "json", b'{"layout": ["*."], "start": null, "bbbv": 1}\n', []),
        (Position.parse("*1"), "mine", b"2x1x1\n?1\n", []),
        (Position.parse("*1"), "hex", b"02 01 00 01 00 00\n", ["the open cells and flags"]),
        (
            Position.parse("*2-", 2),
            "mine",
            b"3x1x2\nF2H\n",
            ["the difference between known mines and flags"],
        ),
    ],
)
def test_what_is_written_and_what_is_left_out(held, name, data, left_out):
    assert write_content(Content.of(held), name) == (data, left_out)


@pytest.mark.parametrize(
    ("width", "height", "begins"),
    [
        (30, 16, "https://llamasweeper.com/#/game/zini-explorer?b=3&m=g0"),
        (9, 100, "https://llamasweeper.com/#/game/zini-explorer?b=009100&m=g0"),
        (101, 2, "https://davidnhill.github.io/JSMinesweeper/index.html?b=101002&m=g0"),
    ],
)
def test_a_link_pads_its_sides_and_goes_to_a_site_that_takes_its_size(width, height, begins):
    layout = Layout(Grid(width, height), [(0, 0)])
    link = to_bytes(layout, "link").decode().strip()
    assert link.startswith(begins)
    assert read_layout(link) == layout


def test_undone_moves_are_left_out_of_rawvf():
    idle, undo = Event(2.0, Move.parse("open D4")), Event(3.0, None)
    data, left_out = write_content(
        Content.of(Replay(LAYOUT, (*REPLAY.events, idle, undo))), "rawvf"
    )
    assert left_out == ["the moves that were undone"]
    assert read_replay(data).events == REPLAY.events[:1]


@pytest.mark.parametrize(
    ("held", "name", "message"),
    [
        *(
            (
                Layout(Grid(3, 3, "cross", wrap=True), []),
                name,
                "cannot hold the variant 'cross wrap'",
            )
            for name in ("mbf", "hex", "tatham", "tatham-plain", "link", "mine", "rawvf")
        ),
        (Layout(Grid(256, 1), []), "mbf", "MBF cannot hold 256x1"),
        (Position.parse("1-"), "code", "does not show every mine"),
        (Position.parse("1-"), "mine", "needs the mine total"),
        (LAYOUT, "gif", "gif shows a game's moves, and this has none"),
        (LAYOUT, "avf", "'avf' is not a format that can be written"),
    ],
)
def test_a_change_to_the_board_is_refused(held, name, message):
    with pytest.raises(FormatError, match=message):
        to_bytes(held, name)


def test_a_files_suffix_gives_its_format(tmp_path):
    assert write_file(LAYOUT, tmp_path / "a.MBF") == ["the start cell (D4)"]
    assert write_file(LAYOUT, tmp_path / "b.mbf", "tatham") == []
    assert (tmp_path / "a.MBF").read_bytes() == to_bytes(LAYOUT, "mbf")
    assert (tmp_path / "b.mbf").read_bytes() == to_bytes(LAYOUT, "tatham")
    with pytest.raises(FormatError, match="shows no format"):
        write_file(LAYOUT, tmp_path / "c")


def test_a_mine_file_cannot_hold_an_open_cell_without_its_number():
    with pytest.raises(FormatError, match="without its number"):
        to_bytes(Position.parse("o1-", 1), "mine")


def test_open_cells_without_numbers_are_safe_in_a_layout():
    assert read_layout(b"o1*\nooo").mines == {(0, 2)}
