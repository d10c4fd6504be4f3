"""The pages without a board, and the guards of the protocol."""

import random

import pytest

from sapper.store.history import History
from sapper.web.protocol import LARGEST_FILE, LONGEST_MESSAGE, MOST_A_SECOND
from tests.play.hosts import SlowWorker
from tests.web.visitor import FIELD_ADDRESS, win


def test_the_statistics_wait_and_are_empty_before_they_list_games(visit):
    assert "Reading the history" in visit("/stats", worker=SlowWorker()).text
    page = visit("/stats")
    assert "No game has been played yet" in page.text
    win(page.go(FIELD_ADDRESS)).go("/stats")
    assert ("won, practice" in page.text, "/replay/1" in page.text) == (True, True)


def test_settings_take_effect_at_once_and_are_shared_with_the_terminal(visit):
    page = visit("/settings").set(theme="dark", long_press="quick", tenths="on").do("submit")
    assert (page.settings["theme"], page.settings["longPress"]) == ("dark", 150)
    with History() as history:
        assert history.choices().items() >= {"theme": "dark", "tenths": "on"}.items()
    assert page.go("/play").screen["clock"] == "0:00.0"
    assert page.do("theme").settings["theme"] == "high-contrast"
    assert "is not a choice" in page.go("/settings").set(theme="pink").toast


def test_the_settings_file_gives_the_theme_and_the_keys_and_its_mistakes_show(visit, home):
    home.mkdir()
    (home / "settings.toml").write_text('theme = "light"\nbored = 1\n[keys]\nhint = "g"\n')
    page = visit("/settings")
    assert (page.settings["theme"], page.settings["keys"]["g"]) == ("light", "hint")
    assert "did you mean board?" in page.text
    assert "g hint, then its proof" in page.go("/help").text


def test_the_site_shows_its_licences(visit):
    assert ["Licences" in visit("/help", in_browser=it).text for it in (False, True)] == [0, 1]


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("{", "must be a JSON object"),
        ("[" * 100_000, "must be a JSON object"),
        (b"\xff\0", "must be a JSON object"),
        ('{"type": 3}', "'type' of a message must be text"),
        ('{"type": "dance"}', "'dance' is not a type of message"),
        ('{"type": "command", "name": "open", "cell": [1]}', "must be two numbers"),
        ('{"type": "command", "name": "open", "cell": [1, NaN]}', "must be two numbers"),
        ('{"type": "command", "name": "open", "cell": [40, -1]}', "off the board"),
        ('{"type": "command", "name": "open", "at": "now"}', "must be a number"),
        ('{"type": "mouse", "event": "squeak"}', "not something that a mouse does"),
        ('{"type": "window", "rows": [0, 999], "cols": [0, 999]}', "40,000 cells"),
        ('{"type": "file", "data": "\\u00e9"}', "must be base64"),
    ],
    ids=range(12),
)
def test_a_faulty_message_gets_its_reason_and_ends_nothing(visit, text, problem):
    page = visit(FIELD_ADDRESS)
    page.tab.receive(text)
    assert (problem in page.toast, page.do("open A1").cells["A1"]) == (True, "0"), page.toast


def test_a_message_or_a_file_past_its_limit_is_refused(visit):
    page = visit()
    page.tab.receive(" " * (LONGEST_MESSAGE + 1))
    assert f"up to {LONGEST_MESSAGE:,} characters" in page.toast
    assert "up to 60 MB" in page.send("file", data="AAAA" * (LARGEST_FILE // 3 + 1)).toast


def test_too_many_messages_are_passed_over_with_one_word_until_they_slow_down(visit):
    page = visit(FIELD_ADDRESS)
    for _ in range(MOST_A_SECOND + 50):
        page.tab.receive('{"type": "files_end"}')
    assert page.do("open A1").cells["A1"] == "covered"
    assert ["1,000 messages" in it["text"] for it in page.log if it["type"] == "toast"] == [True]
    page.clock.now += 1
    assert page.do("open A1").cells["A1"] == "0"


@pytest.mark.usefixtures("untraced")
def test_no_run_of_messages_raises(visit):
    dice, page = random.Random(1), visit(FIELD_ADDRESS)
    addresses = [
        FIELD_ADDRESS,
        "/play",
        "/new",
        "/learn/1-1",
        "/drill",
        "/ask",
        "/replay",
        "/stats",
    ]
    addresses += [
        "/settings",
        "/daily",
        "/progress",
        "/run/sprint",
        "/\ud800",
        "/play?board=x",
        "?",
        "//",
    ]
    names = [
        *page.settings["keys"].values(),
        *page.settings["editorKeys"].values(),
        "seek",
        "submit",
    ]
    names += [
        "edge",
        "signs",
        "preset",
        "export_svg",
        "set_total",
        "set_board",
        "daily",
        "miss_1",
        "",
    ]
    for _ in range(1500):
        value = dice.choice(["", "1", "x", "-1", "9" * 30, "\0", "top", "expert"])
        cell = dice.choice([None, [dice.randrange(5), dice.randrange(8)]])
        match dice.randrange(14):
            case 0:
                page.go(dice.choice(addresses))
            case 1:
                page.set(
                    **{dice.choice(["board", "width", "level", "code", "theme", "names"]): value}
                )
            case 2 | 3 | 4:
                event, button = dice.choice(["press", "release", "move"]), dice.randrange(5)
                page.send(
                    "mouse", event=event, button=button, cell=cell, spot=cell, at=dice.random()
                )
            case _:
                page.send("command", name=dice.choice(names).split(" ")[0], cell=cell, value=value)
        page.tab.tick()
    assert {it["type"] for it in page.log} >= {"board", "page", "address", "toast"}


def test_pages_use_the_words_that_the_page_has(visit):
    page = visit("/progress")
    assert "Take the lesson 'The rules'." in page.text
    assert "Your rating: none yet" in page.go("/drills").text
    words = page.go("/help").text + page.go("/settings").text
    assert "A ? says that it is still settling" in words
    assert [it for it in ("terminal", "menu", "options") if it in words] == []
