import json
import time

from sapper.play.record import Practice, Result
from sapper.store.history import history_path
from sapper.store.settings import settings_path
from tests.store.records import record, store
from tests.support import picture

NOON = time.mktime((2030, 3, 9, 12, 0, 0, 0, 0, -1))


def some_games():
    store(
        *(record(result=Result.WON, seconds=seconds, started=NOON) for seconds in (40, 31.2, 35)),
        record(result=Result.LOST, seconds=2, started=NOON),
        record(result=Result.WON, seconds=1, started=NOON, practice={Practice.BOT}),
    )


def test_an_empty_history(sapper):
    assert sapper("stats") == (0, "No game has been played yet. 'sapper' starts one.\n", "")
    assert json.loads(sapper("stats", "--json").out) == {"games": [], "total": 0, "kinds": []}


def test_the_tables(sapper, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    some_games()
    shown = sapper("stats", "--games", 3).out
    assert [" ".join(line.split()) for line in shown.splitlines()] == picture("""
        Kind Won Streak Best time Recent times
        5x2/2 75% 0 31.20 s █▁▄
        ordinary 3/4 best 3 35.00, 40.00 last 35.00

        Game When Kind Time Result
        5 Mar 09 12:00 5x2/2 1.00 s won practice
        4 Mar 09 12:00 5x2/2 2.00 s lost
        3 Mar 09 12:00 5x2/2 35.00 s won

        3 of 5. See one with 'sapper replay N' or 'sapper review N'.
    """).splitlines()
    settings_path().write_text("ascii = true")
    assert "31.20 s  #_=" in sapper("stats").out


def test_json(sapper):
    some_games()
    answer = json.loads(sapper("stats", "--json").out)
    assert [game["id"] for game in answer["games"]] == [5, 4, 3, 2, 1]
    wanted = {"id": 2, "board": "5x2/2", "result": "won", "seconds": 31.2, "counted": True}
    assert wanted.items() <= answer["games"][3].items()
    assert answer["games"][0]["practice"] == ["bot"]
    [kind] = answer["kinds"]
    assert (kind["win_rate"], kind["best_streak"], kind["best_times"]) == (0.75, 3, [31.2, 35, 40])


def test_a_damaged_history_is_one_line(sapper, home):
    home.mkdir()
    history_path().write_text("not a database\n" * 20)
    message = f"sapper: {history_path()} is damaged: file is not a database\n"
    assert sapper("stats") == (2, "", message)
