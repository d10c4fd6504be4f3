import csv
import io
import json
import time
from itertools import count

from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.record import Result
from sapper.store import backlog
from sapper.store.folders import history_path, settings_path
from tests.store.records import LAYOUT, record, store
from tests.support import picture

NOON = time.mktime((2030, 3, 9, 12, 0, 0, 0, 0, -1))


WIN = "open B1", "open B4", "open A5"


def game(seconds, *moves, started=NOON, **fields):
    """A game whose last move is made at this time."""
    made = record(*moves, seconds=seconds, started=started, clicks=len(moves), **fields)
    made.events[-1] = made.events[-1]._replace(seconds=seconds)
    return made


def some_games():
    store(
        game(40, *WIN, result=Result.WON),
        game(31.2, "flag A4", *WIN, result=Result.WON, paused=True),
        game(35, *WIN, result=Result.WON),
        game(2, "open B1", "open A4", result=Result.LOST),
        game(3, *WIN, result=Result.WON, practice={Practice.BOT}),
    )


def test_long_kinds_are_told_apart(sapper, monkeypatch):
    monkeypatch.setenv("COLUMNS", "70")
    setups = [Setup(LAYOUT.board, True, level=level) for level in ("easy", "evil")]
    store(*(game(9, *WIN, result=Result.WON, player="Kamil Muranski", setup=it) for it in setups))
    out = sapper("stats").out
    assert (out.count("easy\n"), out.count("evil\n"), out.count("guess, e")) >= (1, 1, 2)
    assert (out.count("no-guess, easy  "), "When" in out) == (1, False)


def test_an_empty_history(sapper):
    assert sapper("stats") == (0, "No game has been played yet. 'sapper' starts one.\n", "")
    answer = json.loads(sapper("stats", "--json").out)
    assert {"games": [], "total": 0, "kinds": []}.items() <= answer.items()


def test_the_tables(sapper, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    some_games()
    shown = sapper("stats", "--games", 3).out
    assert "\n".join(" ".join(line.split()) for line in shown.splitlines()).startswith(picture("""
        5x2/2 ordinary: won 3 of 4, best streak 3
        Wins Recent time Best time Recent 3BV/s Best 3BV/s
        Single 35.00 31.20 0.09 0.10
        Without flags 35.00 35.00 0.09 0.09
        Average of 5 - - - -
        Average of 12 - - - -
        Average of 100 - - - -
        Best times 31.20 s (game 2, paused) 35.00 s (game 3) 40.00 s (game 1)
        Best game 3BV 3 3BV/s 0.10 Clicks 4 Left 3 Right 1 Chords 0 IOE 0.75
        Correctness 1.00 Throughput 0.75 RQP 324.48 ZiNi 3 Openings 1
        Islands 1
        Time by win 3BV/s by win
        40.00 ███ 0.10 ███
        ███ ▃▃▃ ███▅▅▅
        31.20 ███▁▁▁███ 0.07 ▁▁▁██████
        Mar 09 Mar 09
        Pauses too few to tell yet: 7 pauses in 4 games

        Kind Played Won Streak Best time Best 3BV/s
        5x2/2 ordinary 4 75% 0 *31.20 s 0.10
        * paused

        Game When Kind Time 3BV/s IOE Result
        5 Mar 09 12:00 5x2/2 3.00 s 1.00 1.00 won practice
        4 Mar 09 12:00 5x2/2 2.00 s 0.50 0.50 lost
        3 Mar 09 12:00 5x2/2 35.00 s 0.09 1.00 won

        3 of 5. See one with 'sapper replay N' or 'sapper review N'.
    """)), shown  # fmt: skip
    settings_path().write_text("ascii = true")
    assert "31.20 ###___###" in sapper("stats").out


def test_json(sapper):
    some_games()
    answer = json.loads(sapper("stats", "--json").out)
    assert [game["id"] for game in answer["games"]] == [5, 4, 3, 2, 1]
    wanted = {"id": 2, "board": "5x2/2", "result": "won", "seconds": 31.2, "counted": True}
    assert wanted.items() <= answer["games"][3].items()
    figures = {
        "bbbv": 3,
        "bbbv_per_second": 3 / 31.2,
        "ioe": 0.75,
        "level": None,
        "imported": False,
    }
    assert figures.items() <= answer["games"][3].items()
    assert answer["games"][0]["practice"] == ["bot"]
    [kind] = answer["kinds"]
    assert (kind["win_rate"], kind["best_streak"], kind["best_times"]) == (0.75, 3, [31.2, 35, 40])
    assert (kind["best_games"][0]["paused"], kind["no_flags"]["best_time"]) == (True, 35)


def test_the_plots_go_by_month_once_there_are_two(sapper, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "50")
    for month, seconds in ((1, 30), (1, 50), (2, 20), (4, 10)):
        started = time.mktime((2020, month, 9, 12, 0, 0, 0, 0, -1))
        store(game(seconds, *WIN, result=Result.WON, started=started))
    out = sapper("stats").out
    assert picture("""
        Time by month
        40.00 ███
              ███▁▁▁
        10.00 ██████   ▁▁▁
              Jan 2020 Apr 2020
        3BV/s by month
    """) in out  # fmt: skip
    assert "Apr 09  2020" in out


def test_one_win_is_not_plotted(sapper):
    store(game(40, *WIN, result=Result.WON))
    out = sapper("stats").out
    assert ("Best times" in out, "by win" in out) == (True, False)


def test_csv_has_every_game_and_keeps_text_as_text(sapper):
    some_games()
    setup = Setup(LAYOUT.board, seed="+1;\x1b")
    store(game(5, *WIN, setup=setup, player='=HYPERLINK("x")', program="\u5143", imported=True))
    out = sapper("stats", "--csv").out
    newest, *_, oldest = rows = list(csv.DictReader(io.StringIO(out.removeprefix("\ufeff"))))
    assert (out[0], len(rows)) == ("\ufeff", 6)
    assert (newest["player"], newest["seed"]) == ('\'=HYPERLINK("x")', "'+1;\\x1b")
    wanted = {"id": "1", "started": "2030-03-09 12:00:00", "bbbv_per_second": "0.075", "stnb": ""}
    assert wanted.items() <= oldest.items()
    assert sapper("stats", "--csv", "--json").code == 2


def test_csv_of_no_games_has_its_titles(sapper):
    assert sapper("stats", "--csv").out.startswith("id,board,")


def test_older_games_that_were_not_reached_are_counted(sapper, monkeypatch):
    monkeypatch.setattr(backlog, "monotonic", count(step=60).__next__)  # A very slow machine.
    store(*(game(1, "open B1", result=Result.LOST) for _ in range(102)))
    note = "sapper: note: no figures yet for {} older games; 'sapper stats --csv' adds them\n"
    told = [sapper("stats", "--csv").err for _ in range(3)]
    assert told == [note.format(101), note.format(100), ""]


def test_a_damaged_history_is_one_line(sapper, home):
    home.mkdir()
    history_path().write_text("not a database\n" * 20)
    message = f"sapper: {history_path()} is damaged: file is not a database\n"
    assert sapper("stats") == (2, "", message)


def test_a_history_in_which_nothing_counts_and_a_narrow_window(sapper, monkeypatch):
    store(game(3, *WIN, result=Result.WON, practice={Practice.BOT}))
    assert sapper("stats").out.startswith("No game counts yet")
    store(game(0.1, "open B1", "open A4", result=Result.LOST))
    monkeypatch.setenv("COLUMNS", "120")
    out = sapper("stats").out
    assert ("won 0 of 1" in out, "Pauses" in out, " 3BV " in out) == (True, False, True)
