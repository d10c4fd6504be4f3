"""In a real Chromium: what only the static site has to get right."""

import os
import random
import shutil
import signal
from contextlib import suppress

from playwright.sync_api import Error, expect

from sapper.core.grid import cell_name
from tests.support import THOROUGH
from tests.web.browser.driving import (
    DESKTOP,
    PATIENCE_MS,
    QUICK_LAUNCH,
    SITE,
    button,
    cell,
    file_server,
    go,
    notices,
    ready,
    shows,
)
from tests.web.visitor import FIELD_ADDRESS

KILLS = 30 if THOROUGH else 2


def test_a_click_is_kept_while_python_loads_and_then_no_network_is_needed(open_page):
    with file_server() as (server, address):
        page = open_page(f"{address}nothing", wait=False)
        held = []
        page.route("**/python.bin", held.append)
        page.goto(address)
        cell(page, "E5").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        held.pop().continue_()
        page.unroute("**/python.bin")
        shows(page, E5="0")
        page.evaluate("navigator.serviceWorker.ready.then(() => true)")
        assert not any("numpy" in path for path in server.requested)
    page.reload()
    shows(ready(page), E5="0")
    page.keyboard.press("i")
    expect(notices(page)).to_contain_text("Hint 1/3.")


def test_a_move_on_the_screen_survives_a_killed_browser(playwright, tmp_path):
    dice, flagged = random.Random(0), set()
    cells = dice.sample([cell_name((row, col)) for row in range(9) for col in range(9)], KILLS + 1)
    with file_server() as (_, address):
        for name in cells:
            context = playwright.chromium.launch_persistent_context(
                tmp_path, **QUICK_LAUNCH, **DESKTOP
            )
            context.set_default_timeout(PATIENCE_MS)
            (page := context.new_page()).goto(address)
            flags = (
                ready(page).locator(".flag").evaluate_all("all => all.map((it) => it.ariaLabel)")
            )
            assert set(flags) == flagged
            session = context.browser.new_browser_cdp_session()
            processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
            assert all(process["id"] > 0 for process in processes)  # 0 would kill the tests too
            cell(page, name).click(button="right")
            page.wait_for_selector(f'[aria-label="{name}, flag"]')
            for process in processes:
                with suppress(ProcessLookupError):
                    os.kill(process["id"], getattr(signal, "SIGKILL", signal.SIGTERM))
            flagged.add(f"{name}, flag")
            with suppress(Error):
                context.close()


def test_a_second_tab_takes_over_and_a_new_version_waits_for_the_next_start(open_page, tmp_path):
    shutil.copytree(SITE, site := tmp_path / "site")
    with file_server(site) as (_, address):
        first = open_page(f"{address}#{FIELD_ADDRESS}")
        cell(first, "A1").click()
        shows(first, A1="0")
        first.evaluate("navigator.serviceWorker.ready.then(() => true)")

        [old] = site.glob("v-*")
        new = old.rename(site / "v-next")
        for file in (site / "index.html", new / "index.html", site / "service-worker.js"):
            file.write_text(file.read_text("utf-8").replace(old.name, new.name), "utf-8")
            os.utime(file, (2e9, 2e9))
        first.evaluate(
            """async () => {
                const registration = await (await navigator.serviceWorker.ready).update();
                while (!registration.waiting) await new Promise((done) => setTimeout(done, 50));
            }"""
        )
        cell(first, "B5").click(button="right")
        shows(first, B5="flag")

        (second := first.context.new_page()).goto(address)
        expect(second.get_by_role("alert")).to_contain_text("open in another tab")
        button(second, "Play here").click()
        expect(first.get_by_role("alert")).to_contain_text("now open in another tab")
        shows(second, A1="0", B5="flag")
        assert second.locator("script").get_attribute("src") == "v-next/main.js"


def test_with_full_storage_play_goes_on_and_is_saved_once_there_is_room(open_page):
    with file_server() as (_, address):
        page = open_page(f"{address}#{FIELD_ADDRESS}")
        [worker] = [it for it in page.workers if it.url.endswith("tab-worker.js")]
        worker.evaluate(
            """() => {
                const { put } = IDBObjectStore.prototype;
                globalThis.makeRoom = () => Object.assign(IDBObjectStore.prototype, { put });
                IDBObjectStore.prototype.put = function () {
                    throw new DOMException("", "QuotaExceededError");
                };
            }"""
        )
        cell(page, "A1").click()
        expect(page.get_by_role("alert")).to_contain_text("storage is full")
        cell(page, "B5").click(button="right")
        shows(page, A1="0", B5="flag")
        worker.evaluate("() => { makeRoom() }")
        expect(page.locator("#banner")).to_be_empty()
        page.reload()
        shows(ready(page), A1="0", B5="flag")
        go(page, "/help")
        with page.expect_popup() as licences:
            button(page, "Licences").click()
        expect(licences.value.locator("body")).to_contain_text("Mozilla Public License")
