import pytest
from playwright.sync_api import sync_playwright

from tests.web.browser.driving import (
    DESKTOP,
    PATIENCE_MS,
    QUICK_LAUNCH,
    file_server,
    local_server,
    ready,
)


@pytest.fixture
def playwright():
    """One for each test, as no other test can run an event loop while it is there."""
    with sync_playwright() as driver:
        yield driver


@pytest.fixture
def open_page(playwright):
    """Open an address in a new browser. It must raise no error, and ask no other host."""
    browser, faults = playwright.chromium.launch(**QUICK_LAUNCH), []

    def opened(address, device=DESKTOP, wait=True, **options):
        context = browser.new_context(**device, **options)
        context.set_default_timeout(PATIENCE_MS)
        own = ("blob:", "data:", "/".join(address.split("/")[:3]))
        context.on("request", lambda it: it.url.startswith(own) or faults.append(it.url))
        context.on("weberror", lambda it: faults.append(it.error.stack))
        context.on("console", lambda it: "Security Policy" in it.text and faults.append(it.text))
        (page := context.new_page()).goto(address)
        return ready(page) if wait else page

    yield opened
    browser.close()
    assert not faults


@pytest.fixture(params=["server", "site"])
def address(request, home):
    """The page's address, with each transport."""
    with local_server(home) if request.param == "server" else file_server() as (_, found):
        yield found
