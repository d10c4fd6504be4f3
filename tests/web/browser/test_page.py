"""Each screen's main job in a real Chromium, on the local server and on the site."""

import json
import re
from base64 import b64encode

import pytest
from playwright.sync_api import expect

from sapper import read_position, read_replay
from sapper.core.grid import cell_name
from tests.formats.screenshot.painter import paint, saved
from tests.formats.screenshot.test_reader import BEGINNER
from tests.play.hosts import FIELD
from tests.web.browser.driving import (
    PHONE,
    ROOT,
    button,
    cell,
    go,
    local_server,
    middle,
    notices,
    ready,
    shows,
)
from tests.web.visitor import FIELD_ADDRESS

AXE = (ROOT / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")
TOO_WIDE = """() => [...document.querySelectorAll("body *")]
    .filter((it) => !it.closest("#scroller, #picture, svg"))
    .filter((it) => it.getBoundingClientRect().right > innerWidth + 1)
    .map((it) => it.outerHTML.slice(0, 80))"""


def check_screen(page):
    """Fail on a serious fault of access, or on anything that sticks out at the side."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    faults = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((it) => it.violations)")
    serious = [it for it in faults if it["impact"] in ("serious", "critical")]
    found = [(it["id"], it["nodes"][0]["html"], it["nodes"][0]["failureSummary"]) for it in serious]
    assert (page.url, found, page.evaluate(TOO_WIDE)) == (page.url, [], [])


def finish(page):
    for safe in map(cell_name, sorted(set(FIELD.grid) - FIELD.mines)):
        if "covered" in cell(page, safe).get_attribute("aria-label"):
            cell(page, safe).click()
            expect(cell(page, safe, "covered")).to_have_count(0)


def upload(page, name, data, kind="application/octet-stream"):
    page.set_input_files("#chooser", {"name": name, "mimeType": kind, "buffer": data})


def test_a_game_is_played_with_the_mouse_reviewed_and_exported(open_page, address):
    page = open_page(address)
    mouse = page.mouse
    go(page, FIELD_ADDRESS)
    mouse.move(*middle(page, "A2"))
    mouse.down()
    expect(cell(page, "A2")).to_have_class(re.compile("is-pressed"))
    mouse.move(*middle(page, "A1"))
    expect(page.locator(".is-pressed")).to_have_accessible_name("A1, covered")
    mouse.up()
    shows(page, A1="0", A4="1")

    mouse.move(*middle(page, "B5"))  # The 1.5-click.
    mouse.down(button="right")
    shows(page, B5="flag")
    mouse.move(*middle(page, "A4"))
    mouse.down()
    mouse.up(button="right")
    mouse.up()
    shows(page, A5="1")

    mouse.move(*middle(page, "D1"))
    page.keyboard.press("f")
    shows(page, D1="flag")
    button(page, "Why").click()
    cell(page, "A6").click()
    expect(notices(page)).to_contain_text("Why.")
    shows(page, A6="covered, proved safe")

    page.reload()
    shows(ready(page), A5="1", D1="flag", A6="covered")
    cell(page, "C6").click()
    expect(notices(page)).to_contain_text("You lost.")
    button(page, "Review").click()
    page.locator(".track rect.blunder, .track rect.needless-guess").click()
    expect(notices(page)).to_contain_text("C6 was a")
    page.get_by_role("slider").fill("1")
    shows(page, A1="0", B5="covered")
    button(page, "Export").click()
    with page.expect_download() as download:
        button(page, "Sapper (JSON)").click()
    replay = read_replay(download.value.path())
    assert (replay.game().lost, len(replay.path) > 2) == (True, True)
    page.go_back()
    expect(page.get_by_role("grid")).to_have_attribute("aria-colcount", "7")
    expect(notices(page)).to_contain_text("You lost.")


def test_everything_is_reached_by_keys(open_page, address):
    page = open_page(address)
    keys = page.keyboard
    keys.press("m")
    page.get_by_label("Share code").fill(FIELD_ADDRESS.partition("=")[2])
    keys.press("Enter")
    shows(page, D7="covered")
    for key in ("Home", "PageUp", "Space", *["ArrowRight"] * 4, "j", "f"):
        keys.press(key)
    shows(page, A1="0", B5="flag")
    expect(cell(page, "B5")).to_be_focused()
    keys.type("iii")
    expect(page.locator("[aria-live]")).to_contain_text("Hint 3/3.")
    keys.press("?")
    expect(page.get_by_role("heading", name="Help")).to_be_focused()
    keys.press("Escape")
    expect(page.locator("[role=gridcell]:focus")).to_have_count(1)
    keys.press("Tab")
    expect(page.locator("button:focus")).to_have_count(1)
    keys.press("e")
    page.get_by_role("link", name="The 1-2-1").press("Enter")
    expect(button(page, "Watch how")).to_be_visible()
    keys.press("Space")
    expect(notices(page)).to_contain_text("Step 1/")
    keys.press("Escape")
    expect(page.get_by_role("heading", name="Lessons")).to_be_focused()

    page.get_by_role("link", name="Drill").press("Enter")
    page.get_by_role("link", name="Sprint").press("Enter")
    expect(button(page, "Start")).to_be_visible()
    for key in ("Space", "n", "Escape"):
        keys.press(key)
    expect(notices(page)).to_contain_text("Sprint: 0 puzzles solved.")
    keys.press("Escape")
    page.get_by_role("link", name="Easy").press("Enter")
    expect(notices(page)).to_contain_text("Open a safe cell.")
    keys.type("ii")
    expect(page.locator(".is-safe:focus")).to_have_count(1)
    keys.press("Space")
    expect(notices(page)).to_contain_text("Right, with help.")

    go(page, "/daily")
    page.locator("#page").get_by_role("link", name="Play", exact=True).press("Enter")
    expect(page.locator("#status")).to_contain_text("Daily")
    expect(page.locator(".n0").first).to_be_visible()
    go(page, "/settings")
    page.get_by_role("radio", name="System").press("ArrowRight")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")


def test_a_phone_taps_holds_pans_and_pinches(open_page, address):
    page = open_page(address, PHONE)
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})

    go(page, "/settings")
    page.get_by_role("radio", name="Very slow").tap()  # Or a busy machine would hold a tap.
    expect(page.locator("#about-long_press")).to_contain_text("400 ms")
    go(page, FIELD_ADDRESS)
    cell(page, "A1").tap()
    shows(page, A1="0")
    touch("Start", middle(page, "B5"))
    shows(page, B5="flag")  # While the finger is still down.
    touch("End")
    page.get_by_role("switch").tap()
    cell(page, "D1").tap()
    cell(page, "A4").tap()
    shows(page, B5="flag", D1="flag", A5="1")
    page.get_by_role("switch").tap()

    go(page, "/play?board=expert&dealing=ordinary")
    (x, y), (_, below) = middle(page, "H15"), middle(page, "H16")
    assert (below > y, cell(page, "P15").bounding_box()["x"] < 340) == (True, True)
    touch("Start", (x - 30, y), (x + 30, y))
    for apart in (40, 50, 60):
        touch("Move", (x - apart, y), (x + apart, y))
    touch("End")
    (new_x, new_y), (_, new_below) = middle(page, "H15"), middle(page, "H16")
    assert (abs(new_x - x) < 3, abs(new_y - y) < 3, new_below - new_y > 1.8 * (below - y)) == (
        1,
        1,
        1,
    )
    touch("Start", (x, y))
    for step in range(1, 6):
        touch("Move", (x, y - 25 * step))
    touch("End")
    assert middle(page, "H15")[1] < y - 50
    button(page, "Undo").or_(button(page, "More")).last.tap()
    assert page.locator("[role=gridcell]:not(.covered)").count() == 0


@pytest.mark.parametrize(("width", "height"), [(360, 640), (640, 360)])
def test_a_phone_has_all_that_matters_in_sight_either_way_up(open_page, home, width, height):
    with local_server(home) as (_, address):
        page = open_page(address, PHONE | {"viewport": {"width": width, "height": height}})
        go(page, FIELD_ADDRESS)
        cell(page, "A1").click()
        shows(page, A1="0")
        whole = [page.get_by_text("Tap to open"), page.get_by_title("Choose a game")]
        for part in whole:
            expect(part).to_be_in_viewport(ratio=0.99)
        button(page, "Hint").tap()
        expect(notices(page).locator(".notice.key")).to_be_in_viewport(ratio=0.99)
        check_screen(page)

        go(page, "/run/sprint")
        expect(button(page, "Start")).to_be_visible()
        expect(button(page, "More")).to_be_hidden()

        upload(page, "shot.png", saved(paint(BEGINNER)), "image/png")
        expect(page.get_by_alt_text("The picture that was read")).to_be_visible()
        for corner in ("A1", "I9"):
            expect(cell(page, corner)).to_be_in_viewport(ratio=0.9)


def test_a_first_game_is_seen_to_become_practice(open_page, home):
    with local_server(home) as (_, address):
        page = open_page(address)
        cell(page, "E5").click()
        shows(page, E5="0")
        button(page, "Risk").click()
        expect(page.locator("#status").get_by_text("practice")).to_be_in_viewport(ratio=0.95)


def test_a_button_that_changes_while_it_is_held_does_what_was_pressed(open_page, home):
    with local_server(home) as (_, address):
        page = open_page(address)
        go(page, FIELD_ADDRESS)
        cell(page, "A1").click()
        shows(page, A1="0")
        held = button(page, "Why").element_handle()
        held.hover()
        page.mouse.down()
        page.keyboard.type("iii")
        expect(notices(page)).to_contain_text("Hint 3/3.")
        page.keyboard.press(".")
        expect(notices(page)).to_contain_text("Step 1/")
        assert "Why" not in held.inner_text()
        page.mouse.up()
        assert button(page, "Why").get_attribute("aria-pressed") == "true"


def test_a_position_is_pasted_or_read_from_a_picture_and_corrected(open_page, address):
    page = open_page(address)
    page.evaluate(
        """(text) => {
            const clipboardData = new DataTransfer();
            clipboardData.setData("text", text);
            dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
        }""",
        "?1..\n11..",
    )
    button(page, "'.' as covered, '?' as flag").click()
    shows(page, A2="1, look here")
    cell(page, "A3").click()
    button(page, "2").click()
    button(page, "right").click()
    expect(button(page, "right")).to_have_attribute("aria-pressed", "true")
    page.reload()
    expect(cell(ready(page), "A3", "2")).to_be_visible()

    picture = saved(paint(BEGINNER, counter="008"))
    upload(page, "shot.png", picture, "image/png")
    expect(page.get_by_alt_text("The picture that was read")).to_be_visible()
    with page.expect_download() as download:
        page.keyboard.press("Control+s")
    assert read_position(download.value.path()) == read_position(picture)
    page.keyboard.press("m")
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>ten")
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("<b>ten")


def test_replays_are_dropped_and_a_backup_is_restored(open_page, address):
    page = open_page(address)
    go(page, FIELD_ADDRESS)
    finish(page)
    go(page, "/replay")
    button(page, "Export").click()
    with page.expect_download() as exported:
        button(page, "Sapper (JSON)").click()
    go(page, "/settings")
    with page.expect_download() as backup:
        button(page, "Back up").click()

    game = json.loads(exported.value.path().read_text())
    game |= {"program": "Other", "player": "<img src=x>", "practice": [], "counted": None}
    files = [json.dumps(game | {"started": f"2020-0{month}-01T00:00:00Z"}) for month in (1, 2)]
    page.evaluate(
        """(files) => {
            const dataTransfer = new DataTransfer();
            for (const data of files) dataTransfer.items.add(new File([atob(data)], "game.json"));
            document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        }""",
        [b64encode(it.encode()).decode() for it in files],
    )
    expect(page.locator("#toasts")).to_contain_text("Imported 2 games.")
    expect(page.get_by_role("table", name="Latest games")).to_contain_text("<img src=x>")
    expect(page.get_by_role("img", name=re.compile("From Jan 2020")).first).to_be_visible()
    check_screen(page)

    upload(page, "copy.db", backup.value.path().read_bytes())
    expect(page.get_by_role("heading", name="Restore 1 game?")).to_be_visible()
    button(page, "Restore").click()
    expect(page.locator("#toasts")).to_contain_text("Restored 1 game.")
    page.reload()
    go(ready(page), "/stats")
    expect(page.get_by_role("table", name="Latest games").get_by_role("link")).to_have_count(1)
