import json

import pytest

from sapper import InputError, Layout, Position, label, read_any, read_layout, read_position

VARIANT = ("--stencil", "knight", "--wrap")


def test_what_generate_writes_is_read_back(sapper):
    options = ("generate", "7x6/5", "--seed", "a", *VARIANT)
    line = sapper(*options, "--json").out
    assert read_any(line) == Layout.parse(line) == Layout.parse(sapper(*options).out)
    series = (*options, "--count", "3")
    assert sapper("label", stdin=sapper(*series, "--json").out) == sapper(
        "label", stdin=sapper(*series).out
    )


def test_the_library_labels_json():
    assert label('{"layout": [".*", ".."]}') == "1*\n11"


def test_what_solve_writes_is_read_back(sapper):
    text = "5x5/2 knight wrap\n1----\n-F---\n--o--\n---*-\n-----\n"
    line = sapper("solve", "--json", stdin=text).out
    assert read_position(line) == Position.parse(line) == Position.parse(text)
    cut = sapper("solve", "--json", "--cut", "left", stdin="2-\n").out
    assert json.loads(sapper("solve", "--json", stdin=cut).out) == json.loads(cut)


def test_rows_in_other_signs_follow_the_rules_of_text(sapper):
    line = '{"position": ["?1..", "11.."]}\n'
    assert "several ways: give --signs" in sapper("convert", "--to", "text", stdin=line).err
    told = sapper("solve", "--json", "--signs", "flag=?", stdin=line)
    assert (json.loads(told.out)["position"], told.err) == (["F1--", "11--"], "")


def test_a_puzzle_is_its_position(sapper):
    line = sapper("puzzles", "--count", "1", "--level", "easy", "--seed", "a", "--json").out
    entry, position = json.loads(line), read_position(line)
    assert (position.rows, position.mine_total) == (entry["position"], entry["mine_total"])


def test_json_may_be_laid_out_and_hold_codes_or_both_boards():
    entry = {"position": [[1, -1]], "layout": [[False, True]], "mine_total": 1.0, "start": [0, 0]}
    text = f"My board\n{json.dumps([entry], indent=2)}\n"
    assert str(read_position(text)) == "2x1/1\n1-"
    assert str(read_layout(text)) == "2x1/1 start A1\n.*"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"layout": [".*"]}\n{"layout": ["*."]}', "one board is wanted, and this holds 2"),
        ('{"layout": [".*"', "line 1, column 17: this JSON is damaged or cut short"),
        ('{"layout": ' + "[" * 100_000, "nested too deeply"),
        ('{"layout": null}', 'has no "layout" and no "position"'),
        ('{"layout": [".*", "."]}', '"layout": line 2, column 2: this row has 1 cell'),
        ('{"position": 7}', '"position": expected text or a list of rows'),
        ('{"position": ["1-"], "mine_total": "1"}', "the mine total is an integer"),
        ('{"position": ["1-"], "layout": ["*"," "]}', "differ in size"),
        ('{"position": ["1-"], "wrap": "no"}', '"wrap" is true or false'),
        ('{"layout": [".*"], "start": "A1"}', r'"start" is \[row, column\]'),
        ('{"layout": [".*"], "stencil": "bishop"}', "'bishop' is not a stencil"),
    ],
    ids=range(11),
)
def test_faulty_json_gets_its_reason(text, message):
    with pytest.raises(InputError, match=message):
        read_any(text.encode())
