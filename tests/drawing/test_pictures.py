"""What the pictures show, read back from their SVG and their pixels."""

import io
import subprocess
import sys
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from sapper import (
    Game,
    Grid,
    InputError,
    Layout,
    Level,
    LimitError,
    Position,
    Puzzle,
    Replay,
    hint,
    solve,
    to_bytes,
    to_svg,
    why,
)
from sapper.drawing.picture import Picture, draw
from sapper.drawing.raster import as_gif, as_image
from sapper.drawing.scene import Look, Mark, Risks, Scene, whole_percent
from sapper.drawing.svg import as_svg
from sapper.drawing.tiles import SIDE, tile_shapes

LAYOUT = Layout.parse("4x3/2 start C1\n..*.\n...*\n....")
MARKS = {
    None: "",
    Mark.SAFE: "s",
    Mark.MINE: "m",
    Mark.CITED: "n",
    Mark.CLASH: "k",
    Mark.CHOSEN: "c",
    Mark.GUESS: "g",
    Mark.EXPLODED: "x",
    Mark.REVEALED: "*",
    Mark.WRONG_FLAG: "w",
    Mark.WON: "!",
    Mark.KNOWN_MINE: "K",
    Mark.BLUE: "b",
    Mark.ORANGE: "r",
    Mark.CANCELLED: "=",
}


def tiles(picture):
    """Each tile as its sign, a letter for its mark, and its risk; rows are parted by slashes."""
    words = [
        f"{it.sign}{MARKS[it.mark]}{'' if it.risk is None else whole_percent(it.risk)}"
        for it in picture.looks
    ]
    return " / ".join(" ".join(row) for row in picture.grid.rows(words))


def texts(svg):
    """Each text of an SVG image, with its place and colour."""
    return [
        (text.text, float(text.get("x")), float(text.get("y")), group.get("fill"))
        for group in ElementTree.fromstring(svg)
        for text in group
    ]


def written_in_cells(svg):
    """The text in each cell, by the labels that stand above it and to its left."""
    found = texts(svg)
    top, left = min(y for _, _, y, _ in found), min(x for _, x, _, _ in found)
    cols = {x: text for text, x, y, _ in found if y == top}
    rows = {y: text for text, x, y, _ in found if x == left}
    return {
        rows[min(rows, key=lambda at, y=y: abs(at - y))] + cols[x]: text
        for text, x, y, _ in found
        if y != top and x in cols
    }


def test_a_layout_shows_its_mines_numbers_and_start():
    picture = draw(LAYOUT)
    assert tiles(picture) == "0 1 * 2 / 0 1 2 * / 0c 0 1 1"
    assert picture.caption == "2 mines, start C1"


def test_numbers_stand_under_their_labels_each_in_its_own_colour():
    svg = to_svg(Position.parse("12340\n5678-"))
    names = [f"{row}{col}" for row in "AB" for col in "1234"]
    assert written_in_cells(svg) == dict(zip(names, "12345678", strict=True))
    assert len({colour for _, x, y, colour in texts(svg) if x > 20 and y > 20}) == 8


def test_a_sum_signs_its_numbers_so_that_it_needs_no_colour():
    found = hint("oo--\n*32-\n----\no24-\noo--")
    assert written_in_cells(to_svg(found)) == {"B2": "3+", "B3": "2-", "D2": "2-", "D3": "4+"}
    assert tiles(draw(found)).split(" / ")[2] == "-= -= -= -="
    assert tile_shapes(Look("-", Mark.CANCELLED)) != tile_shapes(Look("-"))


def test_a_game_shows_its_position_until_it_ends():
    game = Game(LAYOUT)
    game.flag((0, 3))
    assert (tiles(draw(game)), draw(game).caption) == ("0 1 - F / 0 1 2 - / 0 0 1 -", "2 mines")
    game.open((1, 3))
    assert tiles(draw(game)) == "0 1 -* Fw / 0 1 2 *x / 0 0 1 -"
    assert draw(game).caption == "2 mines, lost"
    game.undo()
    for move in ("unflag A4", "open A4", "open C4"):
        game.play(move)
    assert tiles(draw(game)) == "0 1 F! 2 / 0 1 2 F! / 0 0 1 1"
    assert tiles(draw(Game.new("3x1/1"))) == "- - -"


def test_the_risk_map_writes_out_each_risk():
    analysis = solve(Position.parse("1-1--\nF1---", 2))
    assert tiles(draw(analysis)) == "1 -50 1 -25 -25 / F50 1 -0 -25 -25"
    assert written_in_cells(to_svg(analysis))["B1"] == "50%"


def test_a_risk_never_reads_as_a_certainty():
    assert written_in_cells(to_svg(solve(Position(Grid(300, 1), "-" * 300, 1))))["A9"] == "<1%"
    assert written_in_cells(to_svg(solve(Position(Grid(300, 1), "-" * 300, 299))))["A9"] == ">99%"


def test_part_of_a_board_has_marks_but_no_risks():
    assert tiles(draw(solve("-1o\n-oo\n---\n0--", cut="top"))).startswith("- 1 o / - o o / -0 -0 -")


def test_a_contradiction_rings_its_numbers():
    picture = draw(solve("1-0"))
    assert tiles(picture) == "1k - 0k"
    assert picture.caption.startswith("No layout fits")
    assert written_in_cells(as_svg(replace(picture, caption="")))["A3"] == "0"


def test_a_hint_lights_its_cells_above_its_words():
    found = hint("o121o\n-----")
    assert tiles(draw(found)) == "o 1n 2n 1 o / -s0 - - - -"
    assert " ".join(found.lines) in " ".join(text for text, *_ in texts(to_svg(found)))
    assert tiles(draw(why("2x2/1\n1-\n--", (1, 1)))) == "1 - / - -g33"
    assert tiles(draw(why("1-", (0, 1)))) == "1n -m100"


def test_a_hint_without_its_position_is_shown_as_text():
    bare = replace(hint("0-"), position=None)
    assert bare._repr_svg_() is None
    with pytest.raises(InputError, match="without its position"):
        to_svg(bare)


def test_a_puzzle_does_not_give_its_answer_away():
    position = Position.parse("11o\n---")
    puzzle = Puzzle(position, frozenset([(1, 2)]), frozenset(), Level.MEDIUM, "1-1")
    assert puzzle._repr_svg_() == to_svg(position)


def test_all_draw_themselves_in_a_notebook_and_can_share_a_page():
    game = Game(LAYOUT)
    for thing in (LAYOUT, game, game.position, solve(game), hint(game)):
        assert thing._repr_svg_() == to_svg(thing)
        for element in ElementTree.fromstring(to_svg(thing)).iter():
            assert not {"id", "class", "style"} & set(element.attrib)
            assert not element.tag.endswith(("style", "use"))


def test_a_caption_stays_text():
    svg = as_svg(Picture(Scene.of(Position.parse("1-")), "<b>&amp;"))
    assert texts(svg)[-1][0] == "<b>&amp;"


def test_a_huge_board_gives_a_short_text():
    layout = Layout(Grid(1000, 1000), [(0, 0)])
    position = Game(layout).position
    assert (layout._repr_svg_(), repr(layout)) == (None, "<Layout 1000x1000/1>")
    assert (position._repr_svg_(), repr(position)) == (None, "<Position 1000x1000/1>")
    assert Layout(Grid(1000, 1), [])._repr_svg_() is None
    [(notice, *_)] = texts(to_svg(layout))
    assert notice.startswith("1000x1000 is too large to draw")
    with pytest.raises(LimitError, match="too large to draw"):
        to_bytes(position, "png")


def test_svg_needs_neither_numpy_nor_pillow():
    script = (
        "import sapper, sys; sapper.to_svg(sapper.hint('0-')); sapper.Layout.parse('*.').tolist();"
        "sys.exit('numpy' in sys.modules or 'PIL' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def pixels(sign, mark=None, risk=None):
    risks = Risks((((0, 0), risk),))
    picture = Picture(Scene.of(Position(Grid(1, 1), sign), {(0, 0): mark} if mark else {}, risks))
    left, top = picture.origin
    return as_image(picture).crop((left, top, left + SIDE - 1, top + SIDE - 1))


def test_every_meaning_survives_a_printer_with_no_greys():
    kinds = [
        *zip("123-F*"),
        *((sign, mark) for sign in "-F" for mark in (Mark.SAFE, Mark.MINE)),
        ("1", Mark.CITED),
        *((sign, Mark.DOUBTFUL) for sign in "01-"),
        ("*", Mark.EXPLODED),
        ("-", None, 0.2),
        ("-", None, 0.8),
        ("-", Mark.CHOSEN, 0.2),
        ("F", None, 0.2),
    ]
    inked = {tile: np.asarray(pixels(*tile).convert("L")) < 128 for tile in kinds}
    assert [
        pair for pair in combinations(kinds, 2) if (inked[pair[0]] ^ inked[pair[1]]).sum() < 8
    ] == []


def test_a_greater_risk_is_darker():
    greys = [
        pixels("-", None, percent / 100).convert("L").getpixel((5, 5))
        for percent in range(5, 100, 10)
    ]
    assert greys == sorted(set(greys), reverse=True)


def test_a_png_has_each_tile_in_its_place_at_twice_the_size():
    position = Position.parse("1--\n-3F")
    image, picture = Image.open(io.BytesIO(to_bytes(position, "png"))), draw(position)
    assert image.size == tuple(2 * length for length in picture.size)

    def strongest(index):
        left, top = (2 * length for length in picture.corner(index))
        cell = np.asarray(image.crop((left, top, left + 2 * SIDE, top + 2 * SIDE)), int)
        red_over_blue = cell[..., 0] - cell[..., 2]
        return "red" if red_over_blue.max() > 100 else "blue" if red_over_blue.min() < -100 else ""

    assert list(map(strongest, range(6))) == ["blue", "", "", "", "red", "red"]


def frames_of(data):
    with Image.open(io.BytesIO(data)) as gif:
        return [(it.convert("RGB"), it.info["duration"]) for it in ImageSequence.Iterator(gif)]


def test_each_frame_of_a_gif_is_its_picture():
    game, pictures = Game(LAYOUT, ()), []
    for number, move in enumerate(["flag A4", "open C1", "flag A3", "flag A3", "open B4"]):
        game.play(move)
        pictures.append(Picture(Scene.of_game(game), f"move {number}"[: 6 if number < 2 else 4]))
    frames = frames_of(as_gif((picture, 0.5) for picture in pictures))
    assert [duration for _, duration in frames] == [500] * 5
    for (frame, _), picture in zip(frames, pictures, strict=True):
        errors = abs(np.asarray(frame, int) - np.asarray(as_image(picture), int))
        assert (errors.max() < 48, errors.mean() < 2) == (True, True)


@pytest.mark.parametrize(
    ("seconds", "durations"),
    [
        ([0.004] * 10 + [1], [20, 20, 1000]),
        ([0.333] * 3, [330, 340, 330]),
        ([1, 0], [1000, 20]),
        ([10_000], [655_350]),
    ],
)
def test_a_gif_keeps_time_as_well_as_it_can(seconds, durations):
    frames = frames_of(as_gif((draw(LAYOUT), each) for each in seconds))
    assert [duration for _, duration in frames] == durations


def test_a_replay_is_drawn_as_it_ended():
    assert to_svg(Replay(LAYOUT, ())) == to_svg(Game(LAYOUT, []))


def test_the_caption_tells_of_a_cut():
    assert draw(solve("1-\n--", cut="top,left")).caption == "cut at the top and left edges"


def test_without_a_mine_total_no_cell_shows_a_risk():
    assert tiles(draw(solve("-1--"))) == "- 1 - -"
    assert tiles(draw(solve("4x1/1\n-1--"))) == "-50 1 -50 -0"


def test_a_lost_game_shows_its_other_mines_as_a_position_shows_known_ones():
    game = Game(Layout.parse("*.*"))
    game.open((0, 0))
    exploded, _, other = map(tile_shapes, Scene.of_game(game).looks()[0])
    assert other == tile_shapes(Look("*")) != exploded
