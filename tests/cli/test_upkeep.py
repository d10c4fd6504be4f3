"""`backup`, `restore` and `delete`; and that no stored game can break a command."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date
from pathlib import Path

import pytest

from sapper import Event, Move, Replay, past_games, to_bytes
from sapper.core.figures import measure
from sapper.core.replay import Practice
from sapper.core.setup import daily_setup
from sapper.play.record import Result
from sapper.store.autosave import Autosave, Claims
from sapper.store.folders import history_path
from sapper.store.history import History
from tests.store.records import LAYOUT, record, store, stored

WIN = "open B1", "open B4", "open A5"
VERSION_1 = (Path(__file__).parents[1] / "store" / "history_1.sql").read_text(encoding="utf-8")
KILLED_GAME = """
import os
from sapper.store.autosave import Autosave
from tests.store.records import record
autosave = Autosave()
autosave.save(record("open B1", "flag A4"))
os._exit(9)
"""


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", f"{Path(__file__).parents[2]}", prepend=os.pathsep)
    monkeypatch.chdir(tmp_path)


def won(seconds=2.0, **fields):
    game = record(*WIN, result=Result.WON, seconds=seconds, clicks=3, **fields)
    game.figures = measure(game.replay)
    return game


def sql(script, path=None):
    with closing(sqlite3.connect(path or history_path())) as database:
        database.executescript(script)


def games_in(path=None):
    with History(path and Path(path)) as history:
        return [vars(history.record(game.number)) for game in history.latest()]


def kill_a_game():
    assert subprocess.run([sys.executable, "-c", KILLED_GAME], check=False).returncode == 9
    assert Path(f"{history_path()}-wal").stat().st_size


def test_a_backup_comes_back_whole_and_what_it_replaces_is_kept(sapper, home):
    store(won(), record("open A1"))
    before = games_in()
    assert sapper("backup", "copy.db") == (0, "Copied the history, with 2 games, to copy.db.\n", "")
    copy = Path("copy.db").read_bytes()
    kill_a_game()
    code, out, err = sapper("restore", "copy.db", stdin="y\n")
    assert (code, err) == (0, "Replace the history (3 games) with copy.db (2 games)? [y/N] \n")
    assert (games_in(), Path("copy.db").read_bytes()) == (before, copy)
    assert len(games_in(out.split("kept as ")[1].strip())[0]["events"]) == 2
    sapper("restore", "copy.db", "--yes")
    assert len(list(home.glob("history-*.backup.db"))) == 2


def test_a_backup_and_a_plain_copy_both_hold_the_last_moves_of_a_killed_game(sapper, monkeypatch):
    kill_a_game()
    for end in ("", "-wal"):
        Path(f"plain.db{end}").write_bytes(Path(f"{history_path()}{end}").read_bytes())
    sapper("backup", "copy.db")
    assert "it is a database with a -wal file" in sapper("backup", "plain.db").err
    for name in ("copy.db", "plain.db"):
        monkeypatch.setenv("SAPPER_HOME", f"home of {name}")
        assert sapper("restore", name, "--yes").out == "Restored 1 game.\n"
        assert (len(stored().events), stored().live) == (2, True)


def test_a_backup_is_refused_where_it_would_be_worthless_or_harmful(sapper):
    assert "no history to back up" in sapper("backup", "copy.db").err
    store(won())
    assert "that would replace the history" in sapper("backup", history_path()).err
    assert "needs a file" in sapper("backup", "-").err
    assert sapper("backup", "copy.db").code == 0
    with history_path().open("r+b") as file:
        file.seek(36)
        file.write(b"\0\0\0\7")
    assert "is damaged" in sapper("backup", "copy.db").err
    assert len(games_in("copy.db")) == 1


@pytest.mark.parametrize("answer", ["", "\n", "no\n", b"\xff\n"])
@pytest.mark.parametrize("command", [("restore", "copy.db"), ("delete", 1)])
def test_nothing_changes_without_a_yes(sapper, command, answer):
    store(won())
    sapper("backup", "copy.db")
    store(won())
    code, _, err = sapper(*command, stdin=answer)
    assert (code, "nothing was changed" in err, len(games_in())) == (1, True, 2)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda path: path.unlink(), "there is no such file"),
        (lambda path: path.write_bytes(b""), "copy.db is not a Sapper history"),
        (lambda path: path.write_text("notes\n" * 99), "copy.db is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:-5000]), "copy.db is damaged"),
        (lambda path: sql("PRAGMA user_version = 99", path), "copy.db is from a newer Sapper"),
        (lambda path: sql("DROP TABLE events", path), "it lacks a part of events"),
        (lambda path: (path.unlink(), path.symlink_to(history_path())), "is the history itself"),
    ],
)
def test_a_bad_copy_is_refused_before_anything_is_asked(sapper, harm, words):
    store(won())
    sapper("backup", "copy.db")
    harm(Path("copy.db"))
    before = history_path().read_bytes()
    code, _, err = sapper("restore", "copy.db", stdin="y\n")
    assert (code, err.count("\n"), history_path().read_bytes()) == (2, 1, before)
    assert words in err


def test_a_copy_from_the_first_release_is_migrated(sapper):
    sql(f"PRAGMA page_size = 1024; {VERSION_1}", "old.db")
    store(won(), won())
    assert sapper("restore", "old.db", "--yes").code == 0
    assert [(game.result, game.seconds) for game in past_games()] == [("lost", 3.5)]


def test_a_restore_mends_a_damaged_history_and_keeps_its_bytes(sapper, home):
    store(won())
    sapper("backup", "copy.db")
    history_path().write_text("garbage\n" * 99)
    assert "(which cannot be read)" in sapper("restore", "copy.db", stdin="yes\n").err
    [kept] = home.glob("history-*.backup.db")
    assert (kept.read_text(), len(games_in())) == ("garbage\n" * 99, 1)


def test_a_restore_is_refused_while_a_window_is_open_even_before_its_first_move(sapper):
    store(won())
    sapper("backup", "copy.db")
    with closing(Autosave()):
        assert "a game is open" in sapper("restore", "copy.db", "--yes").err
        assert sapper("backup", "another.db").code == 0
    with closing(Claims()) as claims:  # On a network drive, only this shows.
        claims.take(1)
        assert "a game is open" in sapper("restore", "copy.db", "--yes").err
    history_path().chmod(0o444)
    assert "is read-only" in sapper("restore", "copy.db", "--yes").err


@pytest.mark.parametrize("deleted", [False, True])
def test_a_restore_gives_no_second_try_at_a_game_that_was_lost(sapper, deleted):
    store(game := record("open B1"))
    sapper("backup", "copy.db")
    game.end(Result.LOST)
    store(game)
    if deleted:
        sapper("delete", 1, "--yes")
    sapper("restore", "copy.db", "--yes")
    assert (stored().result, stored().practice) == ("unfinished", {Practice.RETRY})


@pytest.mark.parametrize("begun", [False, True])
def test_neither_a_restore_nor_a_delete_gives_a_second_try_at_the_daily(sapper, begun):
    daily = record(layout=None, setup=daily_setup(date.today()), practice={Practice.SEED})
    store(won(), *[daily] * begun)
    sapper("backup", "copy.db")
    daily.end(Result.LOST)
    store(daily)
    assert "the daily puzzle has one first try" in sapper("delete", 2, "--yes").err
    sapper("restore", "copy.db", "--yes")
    assert (": lost." in sapper("daily", "--result").out, len(games_in())) == (True, 2)


def test_a_deleted_game_leaves_nothing_and_can_be_imported_again(sapper):
    Path("game.json").write_bytes(to_bytes(won(started=1e9).replay, "json"))
    sapper("import", "game.json")
    store(won(9))
    code, out, err = sapper("delete", 1, 1, stdin="y\n")
    assert (code, out, "2.00 s" in err) == (0, "Deleted 1 game.\n", True)
    with History() as history:
        tables = "SELECT it.name FROM sqlite_master it, pragma_foreign_key_list(it.name)"
        for table in history.column(tables):
            assert history.query(f"SELECT * FROM {table} WHERE game = 1") == []
    assert sapper("import", "game.json").out.startswith("Imported 1 game.")
    assert [game.number for game in past_games()] == [2, 3]


def test_games_are_deleted_all_or_none(sapper):
    store(won())
    assert "there is no game 9" in sapper("delete", 1, 9, "--yes").err
    with closing(Autosave()) as window:
        window.save(record("open B1"))
        said = sapper("delete", 1, 2, "--yes").err
        assert said.endswith("sapper: game 2 is open in another window: close it first\n")
    assert len(games_in()) == 2
    assert (sapper("delete", 1, 2, "--yes").code, games_in()) == (0, [])


def strict_json(text):
    return json.loads(text, parse_constant=pytest.fail)


def test_a_game_that_took_next_to_no_time_is_kept_with_no_rates(sapper):
    events = tuple(Event(1e-320, Move.parse(move)) for move in WIN)
    Path("game.json").write_bytes(to_bytes(Replay(LAYOUT, events), "json"))
    strict_json(Path("game.json").read_text(encoding="utf-8"))
    sapper("import", "game.json")
    [game] = strict_json(sapper("stats", "--json").out)["games"]
    assert (game["counted"], game["bbbv_per_second"], game["rqp"]) == (False, None, None)
    assert strict_json(sapper("review", "--json").out)["figures"]["bbbv_per_second"] is None


@pytest.mark.parametrize("value", ["1e-320", "9e999", "-1", "1e300", "'text'", "x'ff'"])
@pytest.mark.parametrize(
    "column",
    [
        *("games.started", "games.seconds", "games.clicks", "games.hints", "games.board"),
        *("games.player", "games.practice", "figures.last_move", "events.seconds"),
    ],
)
def test_no_stored_game_can_break_a_command(sapper, column, value):
    store(won(), won(), record("open B1"))
    table, name = column.split(".")
    sql(f"UPDATE {table} SET {name} = {value} WHERE {'id' if table == 'games' else 'game'} > 1")
    assert [sapper("stats", *form).code for form in ([], ["--csv"])] == [0, 0]
    assert 1 in [game["id"] for game in strict_json(sapper("stats", "--json").out)["games"]]
    code, out, err = sapper("review", 2, "--json")
    assert strict_json(out) if code == 0 else "'sapper delete' takes it out" in err
    with closing(Autosave()) as window:
        window.resume()
        assert window.trouble is None
    assert (sapper("delete", 2, 3, "--yes").code, len(games_in())) == (0, 1)


def test_stats_names_the_games_that_it_cannot_read(sapper):
    store(won(), won())
    sql("UPDATE games SET board = 'nine by nine' WHERE id = 2")
    assert sapper("stats").err == "sapper: note: 1 game cannot be read; see 'sapper delete 2'\n"
