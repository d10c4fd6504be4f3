import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sapper.store.leaderboard_csv import BadRow, Entry, LeaderboardCsv

CLEAN = "name,score\nZoë,1200\nBob,95\n"
OLD = [Entry("Zoë", 1200), Entry("Bob", 95)]
NEW = Entry("Łukasz; 山田", 340, "easy", "6x6/4", "a")
MARK = "\ufeff"

SAVED_AGAIN = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "tabs": CLEAN.replace(",", "\t").encode(),
    "bars": CLEAN.replace(",", " |").replace("ë ", "ë").replace("b ", "b").encode(),
    "BOM": CLEAN.encode("utf-8-sig"),
    "UTF-16 LE": (MARK + CLEAN.replace(",", "\t").replace("\n", "\r\n")).encode("utf-16-le"),
    "UTF-16 BE": (MARK + CLEAN).encode("utf-16-be"),
    "UTF-16 with no mark": CLEAN.encode("utf-16-le"),
    "Windows-1252": CLEAN.encode("cp1252"),
    "CR": CLEAN.replace("\n", "\r").encode(),
    "CR CR LF": CLEAN.replace("\n", "\r\r\n").encode(),
    "Ctrl-Z": CLEAN.encode() + b"\x1a",
    "title": f"Scores, of the club\n,\n{CLEAN}".encode(),
    "sep line": f"sep=;\n{CLEAN.replace(',', ';')}".encode(),
    "no header": "Zoë,1200\nBob,95\n".encode(),
    "no header, title, semicolons": "Best;\nZoë;1200,00\nBob;95,00\n".encode("cp1252"),
    "no final newline": CLEAN.rstrip().encode(),
    "empty lines and cells": "\nname,score,,\n\nZoë,1200,,\n,,,\nBob,95\n \n".encode(),
    "case, spaces, quotes": '"Name", SCORE \n"Zoë", "1200"\n Bob, 95 \n'.encode(),
    "other columns": "rank,score,note,name\n1,1200,x,Zoë\n2,95,,Bob\n".encode(),
    "header twice": "name,score\nZoë,1200\nname,score\nBob,95\n".encode(),
    "thousands": 'name,score\nZoë,"1,200"\nBob,95.0\n'.encode(),
    "English thousands among semicolons": "name;score\nZoë;1,200\nBob;95\n".encode(),
    "powers of ten": "name,score\nZoë,1.200E+03\nBob,9.5e1\n".encode(),
    "German thousands": "name;score\nZoë;1.200\nBob;95\n".encode(),
    "French thousands": "name;score\nZoë;1\u202f200,00\nBob;\uff19\uff15\n".encode(),
}


def saved(data, entry):
    return LeaderboardCsv(data).with_entry(entry)


@pytest.mark.parametrize("data", SAVED_AGAIN.values(), ids=SAVED_AGAIN)
def test_a_file_saved_again_is_read_and_stays_readable(data):
    before = LeaderboardCsv(data)
    assert (before.entries, before.bad_rows, before.is_recognised) == (OLD, [], True)
    after = LeaderboardCsv(saved(saved(data, NEW), NEW))
    assert (after.entries, after.bad_rows) == ([*OLD, NEW, NEW], [])


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_save_keeps_the_file_in_its_own_manner(codec):
    old = "Best\r\nname;score\r\nZoë;1200\r\n"
    assert saved(old.encode(codec), Entry("José", 5)) == f"{old}José;5\r\n".encode(codec)


def test_new_columns_go_past_the_users_notes():
    assert saved(b"name,score\nAnn,5,lucky\n", Entry("Bob", 7, seed="a")) == (
        b"name,score,,seed\nAnn,5,lucky\nBob,7,,a\n"
    )


@pytest.mark.parametrize("data", [b"", b"\n \n", MARK.encode()])
def test_an_empty_file_gets_the_header(data):
    text = saved(data, Entry("Ann", 5)).decode("utf-8-sig")
    assert text == "name,score,difficulty,board,seed\nAnn,5,,,\n"


@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("Eve", "it has no score"),
        (",7", "it has no name"),
        ("Eve,lots", "'lots' is not a score"),
        ("Eve,7.5", "'7.5' is not a score"),
        ("Eve,1.000", "'1.000' is not a score"),
        ("Eve,1.25E+01", "'1.25E+01' is not a score"),
        ("Eve,1,200", "'1,200' is two cells: if it is the score, take out its comma"),
        ("Eve;1,200", "it is not divided by ',', as the other rows are"),
        ("Total,1295", "it is a spreadsheet's total, not a player"),
        ('"Eve,7', "it has no score"),
        ("\0\0\0", "it has no score"),
        pytest.param("Eve," + "9" * 5000, f"'{'9' * 40}...' is not a score", id="5000 digits"),
        pytest.param("x" * 200_000, "it is too long", id="endless"),
    ],
)
def test_a_bad_row_is_reported_skipped_and_kept(row, reason):
    data = saved(f'name,score\nZoë,1200\n{row}\n"Bob",95\n'.encode(), NEW)
    content = LeaderboardCsv(data)
    assert (content.entries, content.bad_rows) == ([*OLD, NEW], [BadRow(3, reason)])
    assert f"\n{row}\n".encode() in data


def test_a_score_above_the_header_is_not_dropped_in_silence():
    content = LeaderboardCsv(f"Season,2024\n{CLEAN}".encode())
    assert (content.entries, content.bad_rows) == (OLD, [BadRow(1, "it stands above the header")])


def test_lines_are_counted_through_a_cell_of_several():
    content = LeaderboardCsv(b'name,score\n"Ann\nLee",5\nEve\n')
    assert content.entries == [Entry("Ann\nLee", 5)]
    assert [row.line for row in content.bad_rows] == [4]


def test_one_line_in_windows_1252_does_not_garble_the_others():
    data = saved(CLEAN.encode() + "José,7\n".encode("cp1252"), NEW)
    assert LeaderboardCsv(data).entries == [*OLD, Entry("José", 7), NEW]


@pytest.mark.parametrize("separator", ",;")
@pytest.mark.parametrize(
    "text", ["=1+1", "+1", "-1", "@A1", "\t=1", "\r=1", "  =1", "\uff1d1", "a;=1", "a,=1"]
)
def test_no_text_becomes_a_formula(text, separator):
    data = saved(f"name{separator}score\n".encode(), Entry(text, 5, seed=text))
    _, row = csv.reader(io.StringIO(data.decode(), newline=""), delimiter=separator)
    assert [cell[0] in "'a" for cell in row] == [True, False, True]


@pytest.mark.parametrize(
    ("codec", "name"), [("utf-16-le", "\x19" * 3), ("utf-16-be", "地" * 99), ("cp1252", "Ã©")]
)
def test_a_name_cannot_make_the_encoding_unclear(codec, name):
    data = saved("name,score\nZoë,1\n".encode(codec), Entry(name, 7))
    assert LeaderboardCsv(data).entries == [Entry("Zoë", 1), Entry(name, 7)]


texts = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("'\"=,; \r\n\t"))


@given(st.sampled_from(list(SAVED_AGAIN.values())), texts.filter(str.strip), texts)
def test_any_text_comes_back_as_typed(data, name, seed):
    entry = Entry(name, 7, seed=seed)
    assert LeaderboardCsv(saved(data, entry)).entries == [*OLD, entry]


@given(st.sampled_from(list(SAVED_AGAIN.values())), st.integers(0, 60), st.binary(max_size=3))
def test_a_damaged_file_loses_no_more_at_a_save(data, place, junk):
    for damaged in (data[:place], data[:place] + junk + data[place:]):
        before = LeaderboardCsv(damaged)
        if not before.is_foreign:
            after = LeaderboardCsv(saved(damaged, Entry("Eve", 7)))
            assert after.entries == [*before.entries, Entry("Eve", 7)]


def test_a_player_may_be_called_total_and_a_titled_column_may_hold_a_number():
    assert LeaderboardCsv(saved(b"", player := NEW._replace(name="Total"))).entries == [player]
    assert LeaderboardCsv(b"name,score,time\nAnn,1,200\n").entries == [Entry("Ann", 1)]


def test_a_split_score_with_no_header_is_reported_and_the_file_still_taken():
    content = LeaderboardCsv(b"Ann,1,200\n")
    assert (content.is_foreign, content.entries, len(content.bad_rows)) == (False, [], 1)
