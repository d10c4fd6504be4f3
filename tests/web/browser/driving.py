"""Starting a real Chromium, the local server and a file server, for tests and benchmarks alike."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from playwright.sync_api import expect

from scripts.install_tool import chromium

ROOT = Path(__file__).parents[3]
SITE = ROOT / "dist" / "site"
LAUNCH = {"executable_path": chromium(), "args": ["--disable-background-networking"]}
#: For tests. Emulating a GPU and optimising WebAssembly would take a quarter of their time.
QUICK_LAUNCH = LAUNCH | {"args": [*LAUNCH["args"], "--disable-gpu", "--js-flags=--liftoff-only"]}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENCE_MS = 60_000

expect.set_options(timeout=PATIENCE_MS)


@contextmanager
def local_server(home, port=0):
    """Yield the process of `sapper web`, and its address."""
    command = [sys.executable, "-m", "sapper", "web", "--no-browser", "--port", str(port)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"SAPPER_HOME": str(home)}, **pipes) as server:
        try:
            yield server, server.stdout.readline().strip()
        finally:
            server.terminate()
        assert "Traceback" not in (said := server.stderr.read()), said


class _Quiet(SimpleHTTPRequestHandler):
    def log_request(self, *_):
        self.server.requested.append(self.path)

    def log_error(self, *_):
        pass


@contextmanager
def file_server(site=SITE):
    """Yield Python's plain file server, and the address of the site in a subfolder of it."""
    assert (site / "index.html").exists(), "there is no site: `make site` builds it"
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=site.parent)) as server:
        server.requested, server.handle_error = [], lambda *_: None
        Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server, f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


def cell(page, name, shows=""):
    """The cell of this name, once its accessible name goes on as `shows` begins."""
    return page.locator(f'[role=gridcell][aria-label^="{name}, {shows}"]')


def shows(page, **cells):
    for name, words in cells.items():
        expect(cell(page, name)).to_have_accessible_name(f"{name}, {words}")


def middle(page, name):
    box = cell(page, name).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def ready(page):
    """Wait until Python has drawn a screen, and not the site's stand-in."""
    page.wait_for_url("**/#/**")
    expect(page.locator("main")).to_have_attribute("data-visit", re.compile(r"^\d"))
    expect(page.locator("progress")).to_have_count(0)
    expect(page.locator("[role=gridcell][aria-label], #page h1[tabindex]").first).to_be_attached()
    return page


def go(page, address):
    """Go to an address as a link does, and wait until another screen is up."""
    visit = page.locator("main").get_attribute("data-visit")
    page.evaluate("address => { location.hash = address }", address)
    expect(page.locator("main")).not_to_have_attribute("data-visit", visit)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).first


def notices(page):
    return page.locator("#notices")
