"""The migration of attempts that Sapper 1.1 pickled. Nothing imports this but such a pickle.

That release pickled all the objects inside an attempt. The first name in its pickles is this
module's `Attempt`, so loading one comes here before it looks for any other. Only the record and
the clock are read, and the game is replayed from them. The classes of the rest may have gone since:
each that has gets a stand-in.
"""

from importlib import import_module
from typing import Any, Self

from sapper.play import api

_MAY_HAVE_GONE = {
    "core.game": "Changed _Turn",
    "play.attempt": "Attempt Stopwatch",
    "play.host": "Host Saver Worker ignore",
    "solver.counting.count": "Counted",
    "solver.counting.histogram": "Histogram",
    "solver.counting.knowledge": "Knowledge _Computed",
    "solver.counting.plan": "Plan Stage",
    "solver.fair": "FairGame",
}


class _StandIn:
    """Takes whatever a pickle gives an object of any class."""

    _dealt_layout = None  # A pickled game holds this method of its attempt.

    def __new__(cls, *_fields: object) -> Self:
        return super().__new__(cls)


class Attempt:
    """An old attempt, which turns into one of today's when it has been read."""

    def __setstate__(self, added: dict[str, Any]) -> None:
        old = added.pop("_attempt")
        watch = vars(vars(old)["_stopwatch"])
        clock, since, seconds = watch["_clock"], watch["_since"], watch["_before"]
        timing = api.Timing(clock, since or 0.0, seconds, old.begun, old.paused)
        attempt: Any = self
        attempt.__class__ = api.Attempt
        attempt.__setstate__(api.pickled_state(old.record, timing, added))


for _module, _names in _MAY_HAVE_GONE.items():
    for _name in _names.split():
        vars(import_module(f"sapper.{_module}")).setdefault(_name, _StandIn)
