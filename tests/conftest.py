import gc
import io
import signal
import sys
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from typing import NamedTuple

import pytest
from hypothesis import settings

from sapper.cli.main import main
from tests.support import THOROUGH

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.register_profile("thorough", max_examples=3000, deadline=None, database=None)
settings.load_profile("thorough" if THOROUGH else "seeded")

# A shell starts background jobs deaf to Ctrl-C, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

# Pytest, Hypothesis and Textual hold so many objects that searching them for garbage takes a
# fifth of the run.
gc.set_threshold(100_000, 50, 100)


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keep every test away from the user's own data, settings and colour choices."""
    monkeypatch.setenv("SAPPER_HOME", str(tmp_path / "home"))
    for name in ("NO_COLOR", "FORCE_COLOR", "COLUMNS", "LINES"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def sapper(capsys, monkeypatch):
    """Run a command line in this process: `sapper("label", stdin="*.")`."""

    def run(*args, stdin=""):
        typed = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), encoding="utf-8"))
        try:
            code = main([str(arg) for arg in args])
        except SystemExit as stop:
            code = stop.code
        return Outcome(code, *capsys.readouterr())

    return run


@pytest.fixture(autouse=True)
def _trace_children_on_request(request, monkeypatch):
    """Measuring a child process doubles its time, so only tests that are marked for it do."""
    if not request.node.get_closest_marker("trace_children"):
        monkeypatch.delenv("COVERAGE_PROCESS_CONFIG", raising=False)


@pytest.fixture(autouse=True)
def _thaw():
    """Loading the game freezes the garbage collector's objects, which misleads Hypothesis."""
    yield
    gc.unfreeze()


@pytest.fixture
def untraced():
    """Run a long computation without the coverage tracer, which makes it three times slower.

    Code that runs only once must not run here, or coverage would depend on the order of the tests.
    So every module is imported beforehand, and a cache that was filled is emptied afterwards.
    """
    tracer = sys.gettrace()
    cached = _cached() if tracer else []
    misses = {function: function.cache_info().misses for function in cached}
    sys.settrace(None)
    yield
    sys.settrace(tracer)
    for function, before in misses.items():
        if function.cache_info().misses != before:
            function.cache_clear()


@cache
def _cached():
    """Import all of Sapper, and return its functions that have a cache."""
    names = [found.name for found in walk_packages(import_module("sapper").__path__, "sapper.")]
    modules = [import_module(name) for name in names if name != "sapper.__main__"]
    return [it for module in modules for it in vars(module).values() if hasattr(it, "cache_info")]
