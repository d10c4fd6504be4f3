"""Games, lessons and drills through the page's protocol."""

import json
from datetime import date, timedelta

import pytest

from sapper import Board, past_games
from sapper.core.setup import Setup, daily_setup
from sapper.store.history import History
from sapper.web.tab import FirstGame
from tests.play.hosts import FIELD, SlowWorker
from tests.web.visitor import FIELD_ADDRESS, USUAL, win


def test_a_first_visit_shows_an_easy_board(visit):
    page = visit("")
    assert (page.address, set(page.cells.values()), len(page.cells)) == ("/play", {"covered"}, 81)
    assert [it["text"] for it in page.screen["status"]["labels"]] == ["Beginner", "no-guess, easy"]


def test_the_buttons_of_the_mouse_act_as_in_the_desktop_game(visit):
    page = visit(FIELD_ADDRESS).mouse("press 1 A2", "move A1")
    pressed = [look["mark"] for look in page.screen["looks"]]
    assert (page.cells["A1"], "pressed" in pressed) == ("covered", True)
    assert page.mouse("release 1 A1").cells["A1"] == "0"
    # The 1.5-click: right flags as it goes down, and adding left chords on release.
    assert page.mouse("press 3 B5").cells["B5"] == "flag"
    assert page.mouse("move A4", "press 1 A4").cells["A5"] == "covered"
    assert page.mouse("release 3 A4", "release 1 A4").cells["A5"] == "1"
    assert page.mouse("press 1 D7", "cancel", "release 1 D7").cells["D7"] == "covered"
    assert page.mouse("press 1 D7", "move", "release 1").cells["D7"] == "covered"


def test_a_delay_costs_no_time_and_the_pointer_is_recorded(visit):
    page = visit(FIELD_ADDRESS).mouse("press 1 A1", "release 1 A1", at=500.0)
    page.clock.now += 3  # The second click was made after one second, and took two to arrive.
    page.mouse("move B5", "press 1 B5", "release 1 B5", at=501.0)
    [game] = past_games()
    assert (game.result, round(game.seconds, 1)) == ("lost", 1.0)
    assert game.replay().path


def test_nothing_that_is_sent_depends_on_where_the_mines_are(visit):
    other = FIELD.from_mask(FIELD.grid, bytes(reversed(FIELD.mask)))
    logs = []
    for layout in (FIELD.from_mask(FIELD.grid, FIELD.mask), other):
        page = visit(first=FirstGame(USUAL, Setup.of_layout(layout)))
        page.do(
            "flag B5", "flag C3", "pause", "pause", "copy", "replay", "pencil A1", "export_json"
        )
        logs.append([{**it, "game": 0} for it in page.log])
    assert logs[0] == logs[1]


def test_a_live_game_has_no_replay_and_its_daily_seed_is_refused(visit):
    page = visit("/daily/today")
    page.do("flag A1", "flag P16").go("/replay/1")
    assert "still being played" in page.text
    assert "no game to watch" in page.go("/replay").text
    assert "still being played" in page.go(f"/play?seed={daily_setup(date.today()).seed}").text


def test_a_hint_is_stepped_through_with_the_marks_in_the_cells_names(visit):
    page = visit(FIELD_ADDRESS).do("open A1", "hint", "hint")
    assert "Hint 2/3." in page.text
    assert any(words.endswith(", look here") for words in page.cells.values())
    assert "covered, proved safe" in page.do("hint").cells.values()
    assert page.do("hint").buttons[0] == "Step on"
    assert page.do("back", "overlay").cells["B5"] == "covered, risk 100%"
    assert page.do("overlay", "pencil D7").cells["D7"] == "covered, supposed mine"


def test_a_loss_says_why_and_leads_to_the_review(visit):
    page = visit(FIELD_ADDRESS).do("open A1", "open B5")
    assert (page.screen["state"], "You lost." in page.text) == ("lost", True)
    page.do("replay", "far_right")
    assert (page.address, page.last("address")["push"]) == ("/replay/1", True)
    assert [mark["kind"] for mark in page.screen["status"]["timeline"]["marks"]] == ["blunder"]
    assert page.do("play_on").screen["role"] == "play_on"
    assert page.do("back", "back").address == "/play"


def test_a_won_game_is_shared_as_a_code_or_on_the_site_as_a_link(visit):
    code = win(visit(FIELD_ADDRESS)).do("copy").last("copy")["text"]
    link = win(visit(FIELD_ADDRESS, in_browser=True)).do("copy").last("link")["address"]
    assert link == f"/play?code={code}"
    assert win(visit(link)).screen["state"] == "won"


def test_another_screen_pauses_the_game_and_a_click_ends_a_pause(visit):
    page = visit(FIELD_ADDRESS).do("open A1", "help")
    page.clock.now += 60
    assert (page.screen["title"], page.go("/play").screen["clock"]) == ("Help", "0:00")
    assert (page.do("pause").screen["state"], page.cells["A1"]) == ("paused", "covered, hidden")
    assert page.mouse("press 1 B5", "release 1 B5").cells["B5"] == "covered"
    page.clock.now += 2
    page.tab.tick()
    assert page.screen["clock"] == "0:02"


def test_two_tabs_never_share_a_game_and_a_reload_finds_its_own(visit):
    first, second = (visit(FIELD_ADDRESS).do("open A1") for _ in range(2))
    second.do("flag B5")
    assert set(visit(game=1).cells.values()) == {"covered"}
    for page in (first, second):
        page.tab.close()
    assert [visit(game=number).cells["B5"] for number in (1, 2)] == ["covered", "flag"]


def test_a_link_does_not_cost_the_game_in_play(visit):
    page = visit().do("open E5").go(FIELD_ADDRESS)
    with History() as history:
        assert (history.resumable(), len(page.cells)) == ([1], 28)


def test_the_game_of_the_command_line_is_offered_until_it_is_begun(visit):
    first = FirstGame(USUAL, Setup(Board.parse("5x4/3")))
    for commands in ((), ("flag A1",)):
        page = visit(first=first).do(*commands)
        page.tab.close()
        assert len(page.cells) == 20
    assert (first.asked, visit(first=first).cells["A1"]) == (None, "flag")


def test_a_daily_that_another_tab_has_gives_way_to_the_usual_game(visit):
    visit("/daily/today").do("flag A1")
    assert len(visit(first=FirstGame(USUAL, daily_setup(date.today()), False)).cells) == 81


def test_a_slow_deal_shows_and_can_be_cancelled(visit):
    page = visit(worker=(worker := SlowWorker())).do("open E5")
    page.clock.now += 1
    page.tab.tick()
    assert [it["busy"] for it in page.screen["notices"]] == [True]
    page.do("back")
    worker.finish()
    assert set(page.cells.values()) == {"covered"}
    page.do("open E5")
    worker.finish()
    assert page.cells["E5"] == "0"


def test_only_the_cells_in_sight_and_then_only_changes_are_sent(visit):
    page = visit("/play?width=1000&height=1000&mines=200000&dealing=ordinary")
    page.send("window", rows=[500, 520], cols=[990, 1020])
    assert (len(page.cells), min(page.cells)) == (200, "SG1000")
    assert len(json.dumps(page.do("flag SG991").screen["cells"])) < 20


def test_the_form_makes_any_game_and_says_what_is_wrong(visit):
    page = visit().do("menu").set(width="x").do("submit")
    assert (page.address, "'x' is not a whole number" in page.text) == ("/new", True)
    page.set(width="7", height="6", mines="5", stencil="knight", dealing="fair", seed="<b>")
    assert (page.do("submit").address, len(page.cells)) == ("/play", 42)
    assert len(page.do("preset=expert").cells) == 480


def test_a_lesson_is_taken_and_shows_in_the_list(visit):
    page = visit("/learn/1-2")
    assert page.buttons[0] == "Watch how"
    assert "covered, group a" in page.do("open").cells.values()
    while "Hint" not in page.buttons:
        page.do("open")
    while "Hint" in page.buttons:
        page.do("hint")
        for name, words in list(page.cells.items()):
            if "Hint" not in page.buttons:  # Solved: another click would begin the next position.
                break
            page.do(
                *{
                    "covered, proved safe": [f"open {name}"],
                    "covered, proved mine": [f"flag {name}"],
                }.get(words, [])
            )
    page.do("back")
    assert (page.address, "1/" in page.text) == ("/learn", True)


def solve_with_help(page):
    while not (safe := [name for name, it in page.cells.items() if it.endswith("proved safe")]):
        page.do("hint")
    return page.do(f"open {safe[0]}")


def test_drills_and_runs_end_in_a_summary_and_show_in_the_progress(visit):
    page = visit("/drills")
    assert ("/run/sprint" in page.text, "/drill?pattern=1-2-1" in page.text) == (True, True)
    solve_with_help(solve_with_help(page.go("/drill?level=easy")).do("open")).do("back")
    assert ("miss_2" in page.text, page.do("back").address) == (True, "/drills")
    page.go("/run/sprint").do("open", "new").go("/progress")
    assert all(it in page.text for it in ("Best sprint", "Answer by answer", "Patterns"))
    for _ in range(2):
        win(page.go(FIELD_ADDRESS))
    assert "Hints in each game" in page.go("/progress").text


def test_the_calendar_leads_to_earlier_days_and_shows_how_they_went(visit):
    page = visit("/daily?month=2026-02")
    assert all(it in page.text for it in ("February 2026", "month=2026-01", "month=2026-03"))
    page.go("/daily/2026-02-03").do("flag A1", "flag P16")
    assert "under way" in page.go("/daily?month=2026-02").text
    assert "Later" not in page.go("/daily").text


@pytest.mark.parametrize(
    ("address", "problem"),
    [
        ("/nowhere", "There is no such page"),
        ("/learn/..%2Fsecret.toml", "'../secret.toml' is not a lesson"),
        ("/replay/x", "'x' is not the number of a game"),
        ("/replay/7", "no game 7"),
        ("/daily/soon", "'soon' is not a date"),
        (f"/daily/{date.today() + timedelta(2)}", "is still to come"),
        ("/drill?level=silly", "'silly'"),
        ("/run/marathon", "no such page"),
        ("/play?colour=red", "'colour' is not something to choose"),
        ("/play?code=sap1x", "code"),
    ],
)
def test_an_address_that_leads_nowhere_says_why(visit, address, problem):
    page = visit(address)
    assert (page.screen["title"], problem in page.text) == ("Nothing here", True), page.text


def test_the_statistics_lead_back_to_each_game_that_was_kept(visit):
    page = visit(FIELD_ADDRESS).do("open A1")
    first = dict(page.cells)
    daily = dict(page.go("/daily/today").cells)
    assert "/play/1" in page.go("/stats").text
    for number, cells in ((1, first), (1, first), (2, daily), (1, first)):
        assert (page.go(f"/play/{number}").address, page.cells) == ("/play", cells)
    assert "Game 1 is open in another window." in visit("/play/1").text
    assert "not the number of an unfinished game" in win(page).go("/play/1").text


def test_playing_from_a_replay_always_has_a_way_back(visit):
    page = win(visit(FIELD_ADDRESS)).do("replay", "seek=1", "play_on", "flag B5")
    assert (page.screen["role"], page.buttons[0]) == ("play_on", "Back to replay")
    assert page.do(page.screen["actions"][0]["command"]).screen["role"] == "replay"
