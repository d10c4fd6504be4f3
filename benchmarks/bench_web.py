"""The page in headless Chromium: a click beside one flipped cell, and the static site."""

import gzip
import os
import shutil
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from unittest.mock import patch

from playwright.sync_api import Browser, Page, expect, sync_playwright

from benchmarks.bench_history import fill
from benchmarks.measure import report
from sapper import Board, Game, deal
from sapper.core.grid import cell_name
from sapper.store.upkeep import back_up
from tests.web.browser.driving import (
    DESKTOP,
    LAUNCH,
    ROOT,
    SITE,
    button,
    cell,
    file_server,
    go,
    local_server,
    ready,
)

CLICKS, STARTS, STORED_GAMES = 40, 5, 10_000
FRAME_MS = 1000 / 60
#: From the button's release to the end of the first frame that has a cell opened.
STOPWATCH = """() => {
    let released = null;
    addEventListener("mouseup", (event) => { released = event.timeStamp }, true);
    new MutationObserver((changes) => {
        if (released === null || changes.every((it) => it.target.matches(".covered"))) return;
        const since = released;
        released = null;
        requestAnimationFrame(() => setTimeout(() => window.lap(performance.now() - since)));
    }).observe(document.querySelector("#grid"), { subtree: true, attributeFilter: ["class"] });
}"""
FLIPPING = f"""
<style>div div {{ float: left; width: 28px; height: 28px }} .covered {{ background: grey }}</style>
<div id="grid" style="width: 840px" onmouseup="event.target.className = ''">
{'<div class="covered"></div>' * 480}</div>"""
BARE_PYODIDE = """<script type="module">
    const worker = new Worker("bare.js", { type: "module" });
    worker.onmessage = () => { document.title = "ready" };
</script>"""
BARE_WORKER = (
    'import { loadPyodide } from "./pyodide.mjs"; loadPyodide().then(() => postMessage(1));'
)


def timed_clicks(page: Page, targets) -> float:
    page.evaluate(STOPWATCH)
    laps = []
    for target in targets:
        page.evaluate("() => { window.done = new Promise((lap) => { window.lap = lap }) }")
        target.click(delay=30)
        laps.append(page.evaluate("window.done"))
    return median(laps)


def flipping(browser: Browser) -> float:
    page = browser.new_page(**DESKTOP)
    page.set_content(FLIPPING)
    return timed_clicks(page, (page.locator("#grid div").nth(7 * it) for it in range(CLICKS)))


def opening(page: Page, board: Board) -> float:
    """The median time to paint, for safe cells near the middle of a board."""
    grid, (top, left) = board.grid, board.grid.middle
    size = f"width={grid.width}&height={grid.height}&mines={board.mine_total}"
    go(page, f"/play?{size}&dealing=ordinary&rule=opening&seed=page")
    cell(page, cell_name(grid.middle)).click()
    expect(cell(page, cell_name(grid.middle), "0")).to_be_visible()
    game = Game(deal(board, grid.middle, "page", first_click="opening"))
    near = ((row, col) for row in range(top - 6, top + 6) for col in range(left - 9, left + 9))
    safe = [it for it in near if not game.layout.is_mine(it) and game.open(it)][:CLICKS]
    return timed_clicks(page, (cell(page, cell_name(it)) for it in safe))


def opened(browser: Browser, address: str) -> Page:
    (page := browser.new_page(**DESKTOP)).goto(address)
    return ready(page)


def starts(browser: Browser, address: str, bare: str) -> tuple[float, float, float]:
    """Median seconds with nothing cached: to the site's board, to its Python, and to Pyodide."""
    times = []
    for _ in range(STARTS):
        with browser.new_context(**DESKTOP) as context:
            page, began = context.new_page(), perf_counter()
            page.goto(address, wait_until="commit")
            page.wait_for_function("() => document.querySelector('.cell[aria-label]')")
            board = perf_counter() - began
            page.wait_for_function("() => location.hash")
            python = perf_counter() - began
        with browser.new_context(**DESKTOP) as context:
            page, began = context.new_page(), perf_counter()
            page.goto(bare, wait_until="commit")
            page.wait_for_function("() => document.title")
            times.append((board, python, perf_counter() - began))
    return tuple(map(median, zip(*times, strict=True)))


def with_a_long_history(page: Page, home: Path) -> None:
    fill(home, STORED_GAMES)
    with patch.dict(os.environ, SAPPER_HOME=str(home)):
        back_up(home / "copy.db")
    page.set_input_files("#chooser", home / "copy.db")
    button(page, "Restore").click()
    expect(page.locator("#toasts")).to_contain_text("Restored")
    page.reload()
    ready(page)


def local_page(browser: Browser, home: Path) -> float:
    peer = flipping(browser)
    with local_server(home) as (_, address):
        expert, huge = (
            opening(opened(browser, address), Board.parse(it))
            for it in ("expert", "1000x1000/200000")
        )
    figure = f"{expert:.1f} ms, {expert - peer:+.1f} ms"
    report(
        "click to paint, Expert, beside one flipped cell",
        figure,
        "within +16.7 ms",
        expert - peer < FRAME_MS,
    )
    report(
        "the same on 1000x1000, beside Expert",
        f"{huge:.1f} ms, {huge / expert:.2f}x",
        "under 2x",
        huge < 2 * expert,
    )
    size = sum(
        len(gzip.compress(it.read_bytes())) for it in (ROOT / "src/sapper/web/page").iterdir()
    )
    report("the page's own files, gzipped", f"{size / 1000:.0f} kB", "under 150 kB", size < 150_000)
    return expert


def site(browser: Browser, folder: Path, local: float) -> None:
    shutil.copytree(ROOT / "node_modules" / "pyodide", bare := folder / "bare")
    (bare / "index.html").write_text(BARE_PYODIDE)
    (bare / "bare.js").write_text(BARE_WORKER)
    with file_server() as (server, address), file_server(bare) as (_, bare_address):
        page = opened(browser, address)
        click = opening(page, Board.parse("expert"))
        files = {SITE.parent / path[1:] for path in server.requested if "whl" not in path}
        size = sum(file.stat().st_size for file in files if file.is_file()) / 1e6
        with_a_long_history(page, folder / "long")
        long = opening(page, Board.parse("expert"))
        for context in browser.contexts:
            context.close()
        board, python, peer = starts(browser, address, bare_address)
    report("site: a board on the screen", f"{board:.2f} s", "before Python", board < python)
    report("site: download before the first move", f"{size:.2f} MB", "under 7 MB", size < 7)
    figure = f"{python:.2f} s, {python / peer:.2f}x"
    report("site: start, beside bare Pyodide", figure, "under 1.5x", python < 1.5 * peer)
    for what, time in (("click to paint", click), (f"the same with {STORED_GAMES:,} games", long)):
        figure = f"{time:.1f} ms, {time / local:.2f}x"
        report(f"site: {what}, beside sapper web", figure, "under 1.5x", time < 1.5 * local)


def main() -> None:
    with sync_playwright() as playwright, TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(**LAUNCH)
        local = local_page(browser, Path(folder, "home"))
        for context in browser.contexts:
            context.close()
        site(browser, Path(folder), local)
        browser.close()
