"""Reading whole screenshots, which the tests draw from boards whose signs they know."""

import io
import json
import random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from sapper.core.errors import FormatError, GaveUp, LimitError
from sapper.core.grid import Limit
from sapper.formats.screenshot import boards, cells, checks, read_screenshot, reader
from sapper.formats.screenshot.network import Part, parts_of
from tests.formats.screenshot.painter import BEVELLED, CHEQUERED, DARK, paint, saved
from tests.support import picture


def rows_of(text):
    return picture(text).split()


#: Ten mines, of which two are flagged.
BEGINNER = rows_of("""
    0001F1000
    000111011
    11000001-
    -1001122-
    -2101F2--
    --2123---
    ---------
    ---------
    ---------
""")
EVERY_SIGN = rows_of("""
    FFF2001---
    F8F3001---
    FFF3111---
    F7FF------
    FF5F4-----
    -F6F------
    -FFF-?----
""")
LOST = rows_of("""
    001*--*
    0012---
    0001*--
    1102---
    *101F-*
""")


def read(rows, *args, **options):
    return read_screenshot(saved(paint(rows, *args, **options)))


def cropped(left, top, right, bottom):
    """Read the beginner's board with only this much in the picture, in cells from its corner."""
    box = 30 + 24 * left, 70 + 24 * top, 30 + 24 * right, 70 + 24 * bottom
    return read_screenshot(saved(paint(BEGINNER).crop(box)))


@pytest.mark.parametrize(
    ("look", "scale", "kind"),
    [(BEVELLED, 0.6, "JPEG"), (CHEQUERED, 1.37, "WEBP"), (DARK, 2, "JPEG")],
)
def test_a_board_is_read_in_any_look_at_any_scale(look, scale, kind):
    reading = read_screenshot(saved(paint(BEGINNER, look), kind, scale))
    assert reading.position.rows == BEGINNER
    assert (reading.warnings, reading.doubtful, reading.cut) == ((), set(), set())
    corner = (30 + 8 * 24) * scale, (70 + 8 * 24) * scale
    assert reading.geometry.box((8, 8))[:2] == pytest.approx(corner, abs=2 * scale)


def test_every_digit_is_told_apart_and_a_question_mark_is_covered():
    reading = read(EVERY_SIGN, cell=(30, 24))
    assert reading.position.rows == [row.replace("?", "-") for row in EVERY_SIGN]


def test_a_lost_game_shows_its_mines():
    assert read(LOST).position.rows == LOST


def test_a_large_board_is_found_among_clutter():
    rows = [row + "-" * 21 for row in BEGINNER] + ["-" * 30] * 7
    desktop = Image.new("RGB", (900, 520), "white")
    pen = ImageDraw.Draw(desktop)
    for line in range(25):
        pen.text((5, 20 * line), f"{line} 1 2 3 mines and flags " * 8, "black")
    desktop.paste(paint(rows, cell=(16, 16)), (250, 90))
    assert read_screenshot(saved(desktop)).position.rows == rows


def test_a_measurement_that_fits_worse_is_not_taken(monkeypatch):
    def astray(_, block):
        return block._replace(geometry=block.geometry._replace(left=block.geometry.left + 12))

    monkeypatch.setattr(boards, "_refitted", astray)
    assert read(BEGINNER).position.rows == BEGINNER


def test_a_huge_picture_is_shrunk_and_measured_in_its_own_pixels(monkeypatch):
    monkeypatch.setattr(reader, "WORKING_PIXELS", 100_000)
    reading = read_screenshot(saved(paint(BEGINNER), scale=2))
    assert reading.position.rows == BEGINNER
    assert reading.geometry == pytest.approx((60, 140, 48, 48), abs=3)


def test_a_board_with_too_many_cells_is_refused(monkeypatch):
    monkeypatch.setattr(boards, "PICTURE_LIMIT", Limit(20, "a board in a picture"))
    with pytest.raises(LimitError, match="the limit for a board in a picture is 20"):
        read(BEGINNER)


def test_of_two_boards_the_fuller_is_read_with_a_warning():
    both = Image.new("RGB", (560, 320), "white")
    both.paste(paint(LOST, DARK))
    both.paste(paint(BEGINNER), (270, 0))
    reading = read_screenshot(saved(both))
    assert reading.position.rows == BEGINNER
    assert "several boards" in reading.warnings[0]


def test_a_new_game_is_read():
    assert read(["-" * 9] * 9).position.signs == "-" * 81


def noise():
    return Image.frombytes("RGB", (40, 30), random.Random(1).randbytes(3600)).resize((200, 150))


def sudoku():
    digits = ["".join(str((3 * r + r // 3 + c) % 9 + 1) for c in range(9)) for r in range(9)]
    return paint(
        ["".join(d if int(d) * r % 3 else "0" for d in row) for r, row in enumerate(digits)]
    )


def calendar():
    page = paint(["0" * 7] * 5, cell=(32, 32))
    for day in range(31):
        at = 46 + day % 7 * 32, 86 + day // 7 * 32
        ImageDraw.Draw(page).text(at, str(day + 1), "black", ImageFont.load_default(16), "mm")
    return page


@pytest.mark.parametrize(
    "draw",
    [
        lambda: Image.new("RGB", (1, 1)),
        lambda: Image.new("RGB", (300, 24), "white"),
        lambda: paint(["-" * 8] * 8, CHEQUERED._replace(covered=("tan", "brown"))),
        noise,
        sudoku,
        calendar,
    ],
)
def test_a_picture_with_no_board_is_refused(draw):
    with pytest.raises(FormatError, match="no Minesweeper board was found"):
        read_screenshot(saved(draw()))


def test_a_symbol_that_is_unknown_is_doubtful():
    reading = read([*BEGINNER[:6], "--K------", *BEGINNER[7:]])
    assert reading.doubtful == {(6, 2)}
    assert reading.warnings == ("doubtful cell: G3",)


def test_blank_cells_that_pass_for_covered_are_found_out_by_the_numbers(monkeypatch):
    def nothing_is_blank(mosaic):
        parts = parts_of(mosaic)
        parts[..., Part.COVERED] = parts[..., [Part.COVERED, Part.BLANK]].max(axis=-1)
        parts[..., Part.BLANK] = -8
        return parts

    monkeypatch.setattr(boards, "parts_of", nothing_is_blank)
    reading = read(BEGINNER)
    assert reading.position.rows == BEGINNER
    assert reading.doubtful == {c for c in reading.position.grid if reading.position[c] == "0"}


def test_a_line_of_labels_is_dropped_with_a_warning():
    reading = read(["ACEHKMNRV", *BEGINNER])
    assert reading.position.rows == BEGINNER
    assert reading.warnings == ("the size 9x9 is doubtful: check the top edge",)


def test_cells_under_a_dialog_are_doubtful():
    window = paint(BEGINNER)
    pen = ImageDraw.Draw(window)
    pen.rectangle((95, 130, 185, 180), "ivory", "black")
    pen.text((140, 155), "Paused", "black", ImageFont.load_default(18), "mm")
    assert {(3, 3), (3, 4), (3, 5)} <= read_screenshot(saved(window)).doubtful


def test_numbers_that_contradict_each_other_are_doubtful():
    reading = read([BEGINNER[0], "000121011", *BEGINNER[2:]])
    assert (1, 4) in reading.doubtful
    assert "B5" in reading.warnings[0]


def test_many_contradictions_put_every_number_in_doubt(monkeypatch):
    monkeypatch.setattr(checks, "MOST_CONFLICTS", 1)
    monkeypatch.setattr(reader, "MOST_NAMED", 3)
    reading = read([*BEGINNER[:3], "-2001122-", *BEGINNER[4:]])
    assert len(reading.doubtful) >= sum(map(str.isdigit, "".join(BEGINNER)))
    assert reading.warnings[0].startswith("doubtful cells: A1, A2 and ")


def test_a_position_too_hard_to_check_is_still_read(monkeypatch):
    def give_up(*_, **__):
        raise GaveUp("too hard")

    monkeypatch.setattr(checks, "solve", give_up)
    assert read(BEGINNER).position.rows == BEGINNER


def test_cells_cut_in_half_are_left_out_and_the_edges_named():
    reading = cropped(-1, -1, 7.5, 6.5)
    assert reading.position.rows == [row[:7] for row in BEGINNER[:6]]
    assert reading.cut == {"right", "bottom"}
    assert "cut at the right and bottom edges" in reading.cut_note
    assert (reading.position.mine_total, reading.total_note) == (None, "")


def test_a_crop_along_the_lines_is_a_cut_too():
    reading = cropped(1, 1, 8, 7)
    assert reading.position.rows == [row[1:8] for row in BEGINNER[1:7]]
    assert reading.cut == {"top", "right", "bottom", "left"}


def test_a_small_board_that_touches_three_edges_is_cut_although_its_numbers_fit():
    rows = ["01-----", "01-----", "12-----", "-------", "-------"]
    reading = read_screenshot(saved(paint(rows).crop((30, 40, 30 + 7 * 24, 70 + 5 * 24))))
    assert (reading.position.rows, reading.cut) == (rows, {"left", "right", "bottom"})


def test_a_crop_on_a_page_may_be_cut_at_any_edge():
    page = Image.new("RGB", (400, 360), "white")
    page.paste(paint(BEGINNER).crop((30 + 24, 40, 30 + 9 * 24, 70 + 6.5 * 24)), (90, 80))
    reading = read_screenshot(saved(page))
    assert reading.position.rows == [row[1:] for row in BEGINNER[:6]]
    assert reading.cut == {"top", "right", "bottom", "left"}


def test_a_cell_that_looks_like_the_blank_ones_and_is_read_as_covered_is_doubtful(monkeypatch):
    def corner_is_covered(costs, *_):
        signs = costs.argmin(axis=-1)
        signs[0, 0] = cells.COVERED
        return signs, np.full(signs.shape, np.inf)

    monkeypatch.setattr(cells, "_cheapest", corner_is_covered)
    reading = read(["0100001-", "1100001-", "0000001-", "0000001-", "0000001-"])
    assert (reading.position[0, 0], (0, 0) in reading.doubtful) == ("-", True)


def test_covered_cells_that_all_pass_for_blank_are_all_doubtful(monkeypatch):
    def nothing_is_covered(costs, *_):
        signs = costs.argmin(axis=-1)
        return np.where(signs == cells.COVERED, cells.BLANK, signs), np.full(signs.shape, np.inf)

    monkeypatch.setattr(cells, "_cheapest", nothing_is_covered)
    rows = rows_of("------ ------ 11111F 1F1111 123210 01FF10 012210")
    assert {(row, col) for row in (0, 1) for col in range(6)} <= read(rows).doubtful


def test_an_edge_that_is_hard_to_make_out_makes_the_size_doubtful(monkeypatch):
    monkeypatch.setattr(boards, "SURE_INSIDE", 1)
    reading = read(LOST)
    assert (reading.doubtful_size, reading.cut) == (True, set())
    assert reading.warnings == ("the size 7x5 is doubtful: check every edge",)


def test_a_preset_that_fills_the_picture_is_whole_with_a_warning():
    reading = cropped(0, 0, 9, 9)
    assert (reading.position.rows, reading.cut) == (BEGINNER, set())
    assert "if it goes on, give --cut" in reading.cut_note


@pytest.mark.parametrize(
    ("rows", "cut"),
    [
        ([row[:8] for row in BEGINNER], {"right"}),
        (rows_of("1110111 1-101-1 1110111 1000001 1000001 1000001"), {"left", "right"}),
    ],
)
def test_numbers_that_need_hidden_cells_make_the_size_doubtful(rows, cut):
    reading = read(rows)
    assert (reading.position.rows, reading.cut, reading.doubtful_size) == (rows, cut, True)
    assert "is doubtful" in reading.warnings[0]


@pytest.mark.parametrize(
    ("shown", "total", "note"),
    [
        ({"counter": "008"}, 10, "the counter gives 10 mines"),
        ({"counter": "015"}, 17, "the counter gives 17 mines"),
        ({"status": "Flags   2/16"}, 16, "the counter gives 16 mines"),
        ({"status": "Time   35    Left   8"}, 10, "the counter gives 10 mines"),
        ({"counter": "003"}, None, "try --mines 10"),  # The numbers need more.
        ({"counter": "-08", "status": "Time   35"}, None, "try --mines 10"),
    ],
)
def test_the_total_is_the_counter_and_the_flags_or_else_suggested(shown, total, note):
    reading = read(BEGINNER, **shown)
    assert reading.position.mine_total == total
    assert note in reading.total_note


def test_a_presets_total_on_a_smaller_board_means_that_a_part_is_hidden():
    reading = read(BEGINNER[:8], counter="008")
    assert (reading.doubtful_size, reading.position.mine_total) == (True, None)
    assert reading.warnings == (
        "the size 9x8 is doubtful: a counter of 10 suggests a larger board",
    )


def test_another_size_has_no_total_to_suggest():
    assert read(BEGINNER[:8]).total_note.endswith("give --mines, or --cut if the board goes on")


@pytest.mark.parametrize("options", [(), ("--cut", "none"), ("--cut", "right")])
def test_a_cut_that_is_noticed_is_not_spoken_of_once_it_is_overruled(sapper, tmp_path, options):
    shot = tmp_path / "shot.png"
    shot.write_bytes(saved(paint(BEGINNER).crop((0, 0, 276, 70 + 24 * 7.5))))
    assert ("looks cut" in sapper("solve", shot, *options).err) == (not options)


def test_solve_answers_from_a_screenshot_and_draws_on_it(sapper, tmp_path):
    shot, answer = tmp_path / "shot.png", tmp_path / "answer.png"
    shot.write_bytes(saved(paint(BEGINNER, counter="008")))
    typed = sapper("solve", "--json", "--mines", 10, stdin="\n".join(BEGINNER))
    outcome = sapper("solve", shot, "--json", "-o", answer)
    assert outcome.code == 0
    assert json.loads(typed.out).items() <= json.loads(outcome.out).items()
    assert "the counter gives 10 mines" in outcome.err
    assert Image.open(io.BytesIO(answer.read_bytes())).size == (276, 316)
