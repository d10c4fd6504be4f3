import pytest


@pytest.fixture(autouse=True)
def terminal(monkeypatch):
    """The same terminal wherever the tests run."""
    for name, value in (("TERM", "xterm-256color"), ("COLORTERM", "truecolor")):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture
def clock(monkeypatch):
    """Stop time for the game's clock. `clock.now` moves it."""

    class Time:
        now = 0.0

    monkeypatch.setattr("sapper.worker.AwakeClock.__call__", lambda _: Time.now)
    return Time
