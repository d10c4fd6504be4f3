"""Reading whole screenshots, which the tests draw from boards whose signs they know."""

import io
import json
import pickle
import random
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from sapper import Position, read_position
from sapper.core.cut import EDGES
from sapper.core.errors import FormatError, GaveUp, LimitError
from sapper.core.grid import Limit
from sapper.formats import screenshot
from sapper.formats.screenshot import boards, cells, read_screenshot, reader
from sapper.formats.screenshot.network import Part, parts_of
from tests.formats.screenshot.painter import BEVELLED, CHEQUERED, DARK, paint, saved
from tests.support import picture


def test_what_is_read_can_be_unpickled_where_there_is_no_numpy():
    found = pickle.dumps(read_screenshot(saved(paint(BEGINNER, counter="008"))))
    script = "import pickle, sys; sys.modules['numpy'] = None; pickle.load(sys.stdin.buffer)"
    subprocess.run([sys.executable, "-c", script], input=found, check=True)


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


def notes(sapper, tmp_path, window, *options):
    """Return what `solve` says on standard error about a picture."""
    window.save(tmp_path / "shot.png")
    return " ".join(sapper("solve", tmp_path / "shot.png", *options).err.split())


def on_page(window, colour="white"):
    page = Image.new("RGB", (window.width + 160, window.height + 160), colour)
    page.paste(window, (80, 80))
    return page


def cropped(left, top, right, bottom):
    """Read the beginner's board with only this much in the picture, in cells from its corner."""
    box = 30 + 24 * left, 70 + 24 * top, 30 + 24 * right, 70 + 24 * bottom
    return read_screenshot(saved(paint(BEGINNER).crop(box)))


@pytest.mark.parametrize(
    ("skin", "scale", "kind"),
    [(BEVELLED, 0.6, "JPEG"), (CHEQUERED, 1.37, "WEBP"), (DARK, 2, "JPEG")],
)
def test_a_board_is_read_in_any_skin_at_any_scale(skin, scale, kind):
    found = read_screenshot(saved(paint(BEGINNER, skin), kind, scale))
    assert found.position.rows == BEGINNER
    assert (found.warnings, found.doubtful) == ((), set())
    corner = (30 + 8 * 24) * scale, (70 + 8 * 24) * scale
    assert found.geometry.box((8, 8))[:2] == pytest.approx(corner, abs=2 * scale)


def test_every_digit_is_told_apart_and_a_question_mark_is_covered():
    found = read(EVERY_SIGN, cell=(30, 24))
    assert found.position.rows == [row.replace("?", "-") for row in EVERY_SIGN]


def test_what_looks_like_a_mine_is_only_a_covered_cell():
    assert read(LOST).position.rows == [row.replace("*", "-") for row in LOST]


def test_decoded_pixels_are_read_without_pillow(tmp_path):
    np.save(tmp_path / "pixels.npy", np.asarray(paint(BEGINNER, counter="008")))
    program = (
        "import sys, numpy; sys.modules['PIL'] = None;"
        "from sapper.formats.screenshot.reader import read_pixels;"
        "position = read_pixels(numpy.load(sys.argv[1])).position;"
        "print(position.mine_total, *position.rows)"
    )
    command = [sys.executable, "-c", program, tmp_path / "pixels.npy"]
    assert subprocess.check_output(command, text=True).split() == ["10", *BEGINNER]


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

    monkeypatch.setattr(boards, "refitted", astray)
    assert read(BEGINNER).position.rows == BEGINNER


def test_a_huge_picture_is_shrunk_and_measured_in_its_own_pixels(monkeypatch):
    monkeypatch.setattr(reader, "WORKING_PIXELS", 100_000)
    found = read_screenshot(saved(paint(BEGINNER), scale=2))
    assert found.position.rows == BEGINNER
    assert found.geometry == pytest.approx((60, 140, 48, 48), abs=3)


def test_a_board_with_too_many_cells_is_refused(monkeypatch):
    monkeypatch.setattr(boards, "PICTURE_LIMIT", Limit(20, "a board in a picture"))
    with pytest.raises(LimitError, match="the limit for a board in a picture is 20"):
        read(BEGINNER)


def test_of_two_boards_the_fuller_is_read_with_a_warning():
    both = Image.new("RGB", (560, 320), "white")
    both.paste(paint(LOST, DARK))
    both.paste(paint(BEGINNER), (270, 0))
    found = read_screenshot(saved(both))
    assert found.position.rows == BEGINNER
    assert "several boards" in found.warnings[0]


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


def test_a_symbol_that_is_unknown_is_doubtful(sapper, tmp_path):
    rows = [*BEGINNER[:6], "--K------", *BEGINNER[7:]]
    assert read(rows).doubtful == {(6, 2)}
    assert "doubtful cell: G3" in notes(sapper, tmp_path, paint(rows))


def test_a_doubtful_number_is_covered_once_it_is_converted_or_read(sapper, tmp_path):
    paint([BEGINNER[0], "000121011", *BEGINNER[2:]]).save(shot := tmp_path / "shot.png")
    converted = Position.parse(sapper("convert", shot, "--to", "text").out)
    assert converted == read_position(shot)
    assert (converted[1, 4], converted[5, 5]) == ("-", "3")


def test_a_long_list_of_doubtful_cells_is_cut_short(sapper, tmp_path, monkeypatch):
    monkeypatch.setattr(screenshot, "MOST_NAMED", 2)
    window = paint([*BEGINNER[:7], "-K--K--K-", BEGINNER[8]])
    assert "doubtful cells: H2 and 2 more" in notes(sapper, tmp_path, window)


def test_tiny_cells_are_shown_and_prove_nothing(sapper, tmp_path):
    (shot := tmp_path / "shot.png").write_bytes(saved(paint(BEGINNER, CHEQUERED), scale=0.39))
    answer = json.loads(sapper("solve", shot, "--json").out)
    assert (answer["safe"], answer["mines"], len(answer["doubtful"])) == ([], [], 81)
    outcome = sapper("solve", shot)
    assert "the cells are too small" in outcome.err
    assert "sapper edit" in outcome.out
    with pytest.raises(FormatError, match="the cells are too small"):
        read_position(shot)


def test_blank_cells_that_pass_for_covered_are_found_out_by_the_numbers(monkeypatch):
    def nothing_is_blank(mosaic):
        parts = parts_of(mosaic)
        parts[..., Part.COVERED] = parts[..., [Part.COVERED, Part.BLANK]].max(axis=-1)
        parts[..., Part.BLANK] = -8
        return parts

    monkeypatch.setattr(boards, "parts_of", nothing_is_blank)
    found = read(BEGINNER)
    assert found.position.rows == BEGINNER
    assert found.doubtful == set(found.position.grid)
    assert found.warnings == ("covered cells cannot be told from zeros",)


def test_a_line_of_labels_is_dropped_and_its_edge_is_cut():
    found = read(["ACEHKMNRV", *BEGINNER])
    assert found.position.rows == BEGINNER
    assert found.position.cut == ("top",)


def test_cells_under_a_dialog_are_doubtful():
    window = paint(BEGINNER)
    pen = ImageDraw.Draw(window)
    pen.rectangle((95, 130, 185, 180), "ivory", "black")
    pen.text((140, 155), "Paused", "black", ImageFont.load_default(18), "mm")
    assert {(3, 3), (3, 4), (3, 5)} <= read_screenshot(saved(window)).doubtful


def test_numbers_that_contradict_each_other_are_doubtful():
    found = read([BEGINNER[0], "000121011", *BEGINNER[2:]])
    assert (1, 4) in found.doubtful


def test_many_contradictions_put_every_number_in_doubt(monkeypatch):
    monkeypatch.setattr(reader, "MOST_CONFLICTS", 1)
    found = read([*BEGINNER[:3], "-2001122-", *BEGINNER[4:]])
    assert len(found.doubtful) == 81
    assert found.warnings == ("too many numbers are unclear or contradict each other",)


def test_a_contradiction_that_is_too_hard_to_find_puts_every_cell_in_doubt(monkeypatch):
    def give_up(*_, **__):
        raise GaveUp("too hard")

    monkeypatch.setattr(reader, "solve", give_up)
    assert not read(BEGINNER).doubtful
    assert len(read([BEGINNER[0], "000121011", *BEGINNER[2:]]).doubtful) == 81


def test_cells_cut_in_half_are_left_out_and_the_edges_named():
    found = cropped(-1, -1, 7.5, 6.5)
    assert found.position.rows == [row[:7] for row in BEGINNER[:6]]
    assert {"right", "bottom"} <= set(found.position.cut)
    assert found.position.mine_total is None


def test_a_crop_along_the_lines_is_a_cut_too():
    found = cropped(1, 1, 8, 7)
    assert found.position.rows == [row[1:8] for row in BEGINNER[1:7]]
    assert found.position.cut == EDGES


def test_a_small_board_that_touches_three_edges_is_cut_although_its_numbers_fit():
    rows = ["01-----", "01-----", "12-----", "-------", "-------"]
    found = read_screenshot(saved(paint(rows).crop((30, 40, 30 + 7 * 24, 70 + 5 * 24))))
    assert (found.position.rows, found.position.cut) == (rows, ("right", "bottom", "left"))


def test_a_crop_on_a_page_may_be_cut_at_any_edge():
    page = Image.new("RGB", (400, 360), "white")
    page.paste(paint(BEGINNER).crop((30 + 24, 40, 30 + 9 * 24, 70 + 6.5 * 24)), (90, 80))
    found = read_screenshot(saved(page))
    assert found.position.rows == [row[1:] for row in BEGINNER[:6]]
    assert found.position.cut == EDGES


def test_a_cell_that_looks_like_the_blank_ones_and_is_read_as_covered_is_doubtful(monkeypatch):
    def corner_is_covered(costs, *_):
        signs = costs.argmin(axis=-1)
        signs[0, 0] = cells.COVERED
        return signs, np.full(signs.shape, np.inf)

    monkeypatch.setattr(cells, "cheapest_reading", corner_is_covered)
    found = read(["0100001-", "1100001-", "0000001-", "0000001-", "0000001-"])
    assert (found.position[0, 0], (0, 0) in found.doubtful) == ("-", True)


def test_covered_cells_that_all_pass_for_blank_are_all_doubtful(monkeypatch):
    def nothing_is_covered(costs, *_):
        signs = costs.argmin(axis=-1)
        return np.where(signs == cells.COVERED, cells.BLANK, signs), np.full(signs.shape, np.inf)

    monkeypatch.setattr(cells, "cheapest_reading", nothing_is_covered)
    rows = rows_of("------ ------ 11111F 1F1111 123210 01FF10 012210")
    assert {(row, col) for row in (0, 1) for col in range(6)} <= read(rows).doubtful


def test_an_edge_that_is_hard_to_make_out_is_cut(monkeypatch):
    assert read(LOST).position.cut == ()
    monkeypatch.setattr(boards, "SURE_INSIDE", 1)
    assert read(LOST).position.cut == EDGES


@pytest.mark.parametrize("side", [8, 9])
def test_a_presets_size_does_not_make_a_board_whole(side):
    position = cropped(0, 0, side, side).position
    assert (position.rows, position.cut) == ([row[:side] for row in BEGINNER[:side]], EDGES)


@pytest.mark.parametrize("colour", ["white", "black", "#dae0e6"])
@pytest.mark.parametrize("skin", [BEVELLED, CHEQUERED, DARK])
def test_a_crop_between_cells_is_cut_whatever_page_it_lies_on(skin, colour):
    part = paint(BEGINNER, skin).crop((30 + 24, 70 + 24, 30 + 9 * 24, 70 + 8 * 24))
    position = read_screenshot(saved(on_page(part, colour))).position
    assert (position.rows, position.cut) == ([row[1:] for row in BEGINNER[1:8]], EDGES)


@pytest.mark.parametrize("sliver", [0, 3])
def test_a_pages_outline_and_text_do_not_make_a_crop_whole(sliver):
    rows = [row + "---" for row in BEGINNER] + ["-" * 12] * 3
    part = paint(rows).crop((30, 70, 30 + 9 * 24 + sliver, 70 + 9 * 24 + sliver))
    page = on_page(ImageOps.expand(part, 1, "blue"))
    font = ImageFont.load_default(16)
    ImageDraw.Draw(page).text((80, 92 + part.height), "8    comments", "black", font)
    position = read_screenshot(saved(page)).position
    assert (position.rows, position.cut, position.mine_total) == (BEGINNER, EDGES, None)


def test_a_busy_picture_around_a_board_is_no_frame():
    wallpaper = Image.frombytes("RGB", (140, 120), random.Random(1).randbytes(50_400))
    wallpaper = wallpaper.resize((280, 240))
    wallpaper.paste(paint(BEGINNER[:7], margins=(0, 0, 0, 0)), (32, 36))
    assert read_screenshot(saved(wallpaper)).position.cut == EDGES


def test_a_margin_that_passes_for_covered_cells_is_doubtful(monkeypatch):
    def with_the_margin(*args):
        board = boards.find_boards(*args)[0]
        parts = np.concatenate([board.parts, board.parts[-1:]])
        return [board._replace(block=board.block._replace(rows=10), parts=parts)]

    monkeypatch.setattr(reader, "find_boards", with_the_margin)
    found = read(BEGINNER, CHEQUERED)
    assert found.doubtful == {(9, col) for col in range(9)}
    assert "bottom" in found.position.cut


def test_a_board_ends_where_its_programs_background_begins():
    assert read(BEGINNER[:7], DARK, status="Time 35").position.cut == ()


def test_a_white_background_is_the_programs_only_between_two_toolbars():
    window = paint(BEGINNER[:7], CHEQUERED._replace(page="white", gap=2), margins=(30, 70, 30, 70))
    pen = ImageDraw.Draw(window)
    pen.rectangle((0, 0, window.width, 20), "navy")
    assert read_screenshot(saved(window)).position.cut == EDGES
    pen.rectangle((0, window.height - 20, *window.size), "navy")
    assert read_screenshot(saved(window)).position.cut == ()


def test_a_board_ends_at_a_frame():
    assert read(BEGINNER[:7], CHEQUERED).position.cut == EDGES
    assert read(BEGINNER[:7], CHEQUERED._replace(frame="brown")).position.cut == ()


@pytest.mark.parametrize(
    "rows",
    [[row[:8] for row in BEGINNER], rows_of("1110111 1-101-1 1110111 1000001 1000001 1000001")],
)
def test_numbers_that_need_hidden_cells_cut_every_edge(rows):
    position = read(rows, status="Time 35").position
    assert (position.rows, position.cut) == (rows, EDGES)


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
def test_the_total_is_the_counter_and_the_flags_or_else_suggested(
    sapper, tmp_path, shown, total, note
):
    assert read(BEGINNER, **shown).position.mine_total == total
    assert note in notes(sapper, tmp_path, paint(BEGINNER, **shown))


def test_a_presets_total_on_a_smaller_board_means_that_a_part_is_hidden():
    position = read(BEGINNER[:8], counter="008").position
    assert (position.cut, position.mine_total) == (EDGES, None)


def test_another_size_has_no_total_to_suggest(sapper, tmp_path):
    window = paint(BEGINNER[:8], status="Time 35")
    assert "no mine counter was read: give --mines" in notes(sapper, tmp_path, window)


@pytest.mark.parametrize("options", [(), ("--cut", "none"), ("--cut", "right")])
def test_a_cut_that_is_noticed_is_not_spoken_of_once_it_is_overruled(sapper, tmp_path, options):
    said = notes(sapper, tmp_path, paint(BEGINNER).crop((0, 0, 276, 70 + 24 * 7.5)), *options)
    assert ("if it is whole, give --cut none" in said) == (not options)


def test_solve_answers_from_a_screenshot_and_draws_on_it(sapper, tmp_path):
    shot, answer = tmp_path / "shot.png", tmp_path / "answer.png"
    shot.write_bytes(saved(paint(BEGINNER, counter="008")))
    typed = sapper("solve", "--json", "--mines", 10, stdin="\n".join(BEGINNER))
    outcome = sapper("solve", shot, "--json", "-o", answer)
    assert outcome.code == 0
    assert json.loads(typed.out).items() <= json.loads(outcome.out).items()
    assert "the counter gives 10 mines" in outcome.err
    assert Image.open(io.BytesIO(answer.read_bytes())).size == (276, 316)
