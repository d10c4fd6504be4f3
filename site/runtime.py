"""The Python side of the site's two workers: the one with the tab, and the one for slow work."""

import pickle
import sys
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Any

from sapper.core.errors import GaveUp
from sapper.play.host import Clock, Worker, outcome_of

FETCHED_ON_FIRST_USE = ("chardet", "numpy")


class SecondWorker(Worker):
    """Hands work to the page, which has it done by another runtime."""

    def __init__(self, submit: Callable[[int, bytes], object], drop: Callable[[int], object]):
        self._submit, self._drop = submit, drop
        self._numbers = count(1)
        self._waiting: dict[int, Callable[[Any], object]] = {}

    def run(
        self, work: Callable[[], object], done: Callable[[Any], object], *, in_place: bool = False
    ) -> Callable[[], object]:
        if in_place:
            return super().run(work, done)
        self._waiting[number := next(self._numbers)] = done
        self._submit(number, pickle.dumps(work))
        return partial(self._drop, number)

    def finish(self, number: int, outcome: Any) -> None:
        """Deliver an outcome: a pickle in a JavaScript buffer, or else the words for a failure."""
        done = self._waiting.pop(number)
        done(GaveUp(outcome) if isinstance(outcome, str) else pickle.loads(outcome.to_bytes()))


def open_tab(send: Callable[[str], object], worker: SecondWorker) -> object:
    """Return the tab, with the history that is in the home folder by now."""
    from sapper.core.setup import Setup
    from sapper.web.forms import USUAL_BOARD
    from sapper.web.tab import FirstGame, Tab

    return Tab(send, Clock(), worker, FirstGame(Setup.usual(USUAL_BOARD)), in_browser=True)


class NeedsPixelsError(Exception):
    """Asks for the picture file that is its argument to be decoded."""


#: The last picture that the browser decoded: its `file`, `width` and `pixels`.
picture: dict[str, Any] = {}


def take_pixels(width: int, pixels: Any) -> None:
    """Keep the RGBA bytes of the picture that was asked for."""
    picture.update(width=width, pixels=pixels.to_bytes())


def work_on(job: Any) -> tuple[str, bytes | str]:
    """Do a pickled job, and return `outcome` with its pickle.

    If it needs what only JavaScript can get, return `library` with a name, or `picture` with a
    file. The job is then given again.
    """
    try:
        return "outcome", pickle.dumps(outcome_of(pickle.loads(job.to_bytes())))
    except NeedsPixelsError as need:
        picture.clear()
        picture["file"] = need.args[0]
        return "picture", need.args[0]
    except ModuleNotFoundError as error:
        if error.name in FETCHED_ON_FIRST_USE:
            sys.path_importer_cache.clear()  # It has noted that the library is absent.
            return "library", error.name
        raise
