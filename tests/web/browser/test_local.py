"""In a real Chromium: what only the local server has to get right, and the looks of each screen."""

import pytest
from playwright.sync_api import expect

from sapper import past_games
from tests.web.browser.driving import (
    DESKTOP,
    PHONE,
    button,
    cell,
    go,
    local_server,
    notices,
    ready,
    shows,
)
from tests.web.browser.test_page import check_screen
from tests.web.visitor import FIELD_ADDRESS

SCREENS = [
    "/replay",
    "/new",
    "/learn",
    "/learn/cases",
    "/drills",
    "/drill",
    "/daily",
    "/ask",
    "/stats",
]
SCREENS += ["/progress", "/settings", "/help", "/nowhere"]


@pytest.mark.parametrize(
    ("device", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"]
)
def test_no_screen_has_a_serious_fault_of_access_or_overflows(open_page, home, device, scheme):
    with local_server(home) as (_, address):
        page = open_page(address, device, color_scheme=scheme)
        go(page, FIELD_ADDRESS)
        cell(page, "A1").click()
        page.keyboard.type("oiii")
        shows(page, B5="covered, proved mine")
        check_screen(page)
        cell(page, "B5").click()
        expect(notices(page)).to_contain_text("You lost.")
        check_screen(page)
        for screen in SCREENS:
            go(page, screen)
            expect(page.locator(".waiting:visible, .busy:visible")).to_have_count(0)
            check_screen(page)


def test_a_killed_server_loses_no_move_and_is_found_again(open_page, home):
    with local_server(home) as (server, address):
        page = open_page(address)
        assert "token" not in page.url
        go(page, FIELD_ADDRESS)
        cell(page, "A1").click()
        cell(page, "B5").click(button="right")
        shows(page, B5="flag")
        server.kill()
        expect(page.get_by_role("alert")).to_contain_text("The server is gone.")
    with local_server(home, int(address.split(":")[2].partition("/")[0])):
        expect(notices(page)).to_contain_text("Resumed.")
        cell(page, "A4").click()
        shows(page, B5="flag", A5="1")
        # A second tab has a game of its own.
        (other := page.context.new_page()).goto(page.url)
        cell(ready(other), "E5").click()
        shows(other, E5="0")
    assert [game.clicks for game in past_games()] == [1, 3]


def test_without_the_token_the_page_gets_nothing(open_page, home):
    with local_server(home) as (_, address):
        page = open_page(address.partition("#")[0], wait=False)
        expect(page.get_by_role("alert")).to_contain_text("This address lacks its token.")
        assert (page.get_by_role("gridcell").count(), (home / "history.db").exists()) == (0, False)
        page.goto(address)
        shows(page, A1="covered")


def test_a_huge_board_draws_what_is_in_sight_and_slow_work_is_cancelled(open_page, home):
    with local_server(home) as (_, address):
        page = open_page(address)
        go(page, "/play?width=1000&height=1000&mines=200000&level=evil")
        for key in ("End", "PageDown"):
            page.keyboard.press(key)
        expect(cell(page, "ALL1000", "covered")).to_be_focused()
        assert page.get_by_role("gridcell").count() < 2500
        page.keyboard.press("Space")
        expect(notices(page)).to_contain_text("Dealing...")
        button(page, "Cancel").click()
        cell(page, "ALL999").click(button="right")
        shows(page, ALL999="flag", ALL1000="covered")
