import sys

import pytest

ID = "5x4:3,3,m30fb9"
TEXT = "5x4/3 start D4\n....*\n.**..\n.....\n.....\n"


@pytest.mark.parametrize(
    ("args", "typed", "shown", "note"),
    [
        ([ID, "--to", "text"], "", TEXT, ""),
        (["--to", "Tatham", "-o", "-"], TEXT, f"{ID}\n", ""),
        (["--to", "hex"], "2x1 start A1\n.*", "02 01 00 01 01 00\n", "the start cell (A1)"),
        (["--to", "text"], "2x1x1\n1m", "2x1/1\n1-\n", "the hidden mines"),
        (["--to", "text"], "2x1x1\n1M", "2x1/1\n1F\n", ""),
        (["--to", "mine"], "2x1x1\n1m", "2x1x1\n1?\n", ""),
        (["--to", "mine", "--mines", "1"], "01..", "4x1x1\n01HH\n", ""),
        (["--to", "mine", "--mines", "1", "--cut", "none"], "1-\ncut: top", "2x1x1\n1H\n", ""),
        (["--to", "text", "--cut", "left"], "1-", "2x1\n1-\ncut: left\n", ""),
        (["--to", "text", "--stencil", "cross"], "1-", "2x1 cross\n1-\n", ""),
        (["--to", "text", "--stencil", "cross"], ".*", "2x1/1 cross\n.*\n", ""),
        (["--to", "text", "--from", "uva"], "1 3\n*..", "3x1/1\n*..\n", ""),
    ],
)
def test_it_converts_and_notes_what_is_left_out(sapper, args, typed, shown, note):
    err = f"sapper: note: the {args[1]} format leaves out {note}\n" if note else ""
    assert sapper("convert", *args, stdin=typed) == (0, shown, err)


def test_a_file_is_written_in_the_format_of_its_suffix(sapper, tmp_path):
    path = tmp_path / "game.rawvf"
    assert sapper("convert", ID, "-o", path) == (0, "", "")
    assert path.read_text().endswith("Events:\n0.000 lc 4 4 (56 56)\n0.000 lr 4 4 (56 56)\n")
    assert "leaves out the moves" in sapper("convert", path, "-o", tmp_path / "game.txt").err
    assert (tmp_path / "game.txt").read_text() == TEXT


@pytest.mark.parametrize(
    ("args", "typed", "message"),
    [
        ([], TEXT, "say which format to write"),
        (["--to", "avf"], TEXT, "invalid choice"),
        (["--to", "link", "--wrap"], TEXT, "link cannot hold the variant 'wrap'"),
        (["--to", "code"], "1-", "reads as a position"),
        (["--to", "mine"], "1-", "give it with --mines"),
        (["--to", "text", "--mines", "4"], TEXT, "--mines says 4, but the board has 3"),
        (["--to", "text"], "", "standard input: this is empty"),
    ],
)
def test_a_refusal_is_one_line_and_leaves_the_output_alone(sapper, tmp_path, args, typed, message):
    output = tmp_path / "kept.txt"
    output.write_text("kept")
    code, out, err = sapper("convert", *args, *(["-o", output] if args else []), stdin=typed)
    assert (code, out, err.count("\n"), output.read_text()) == (2, "", 1, "kept")
    assert message in err


def test_mbf_is_not_written_to_a_terminal(sapper, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "MBF is binary" in sapper("convert", ID, "--to", "mbf").err


def test_a_layout_comes_back_from_a_mine_file(sapper):
    as_mine = sapper("convert", "--to", "mine", stdin="..*\n*..\n").out
    assert sapper("convert", "--to", "text", stdin=as_mine) == (0, "3x2/2\n..*\n*..\n", "")


def test_every_json_line_that_generate_writes_is_converted(sapper):
    deal = "generate", "5x4/3", "--count", 3, "--seed", "a", "--stencil", "cross"
    lines = sapper(*deal, "--json").out
    assert sapper("convert", "--to", "text", stdin=lines) == (0, sapper(*deal).out, "")
    assert sapper("convert", "--to", "json", stdin=lines).out == lines
    assert "this holds 3" in sapper("convert", "--to", "svg", stdin=lines).err
    plain = sapper(*deal[:-2], "--json").out
    note = "sapper: note: the hex format leaves out the start cell\n"
    assert sapper("convert", "--to", "hex", stdin=plain).err == note


def test_a_series_in_text_is_converted_as_it_is_in_json(sapper):
    series = "3x1/1 start A1\n..*\n\n3x1/1 start A3\n*..\n"
    lines = '{"layout": ["..*"], "start": [0, 0]}\n{"layout": ["*.."], "start": [0, 2]}\n'
    assert sapper("convert", "--to", "text", stdin=lines).out == series
    assert sapper("convert", "--to", "hex", stdin=series).out == (
        "03 01 00 01 02 00\n03 01 00 01 00 00\n"
    )
    assert "line 5" in sapper("convert", "--to", "hex", stdin=series.replace("*..", "*.")).err


def test_a_position_is_refused_as_a_gif_for_having_no_moves(sapper):
    assert "gif shows a game's moves" in sapper("convert", "--to", "gif", stdin="1-\n--\n").err


def test_a_cut_and_a_hidden_layout_are_kept(sapper):
    part = '{"position": ["1-"], "mine_total": null, "cut": ["top", "left"]}\n'
    assert sapper("convert", "--to", "json", stdin=part).out == part
    as_text = sapper("convert", "--to", "text", stdin=part).out
    assert sapper("convert", "--to", "json", stdin=as_text).out == part
    code, out, err = sapper("convert", "--to", "mine", "--mines", 1, stdin=part)
    assert (code, out, "cannot say that the board is cut" in err) == (2, "", True)
    game = "3x1x1\n1?H\n"
    as_json = sapper("convert", "--to", "json", stdin=game).out
    assert sapper("convert", "--to", "mine", stdin=as_json).out == game


@pytest.mark.parametrize(
    ("name", "begins"), [("svg", b"<svg"), ("png", b"\x89PNG"), ("gif", b"GIF")]
)
def test_a_picture_is_written(sapper, tmp_path, name, begins):
    replay = sapper("convert", "--to", "rawvf", stdin="3x2/1 start A1\n..*\n...").out
    assert sapper("convert", "-o", tmp_path / f"a.{name}", stdin=replay) == (0, "", "")
    assert (tmp_path / f"a.{name}").read_bytes().startswith(begins)


def test_a_past_games_number_points_to_export(sapper, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "use 'sapper export 1'" in sapper("convert", "1", "--to", "text").err
    (tmp_path / "1").write_text(TEXT)
    assert sapper("convert", "1", "--to", "text").out == TEXT
