"""Attempts that release 1.1 pickled load and play on.

That release wrote `attempts_1.1.pickle.xz`: attempts by name, all with `clock=time.time`, and what
each showed then. If a class that they name has gone, list it in `sapper/play/public.py`.
"""

import lzma
import pickle
import time
from pathlib import Path

from sapper import Attempt, Move
from tests.support import DATA, needs_data

PICKLED = lzma.decompress(Path(__file__).with_name("attempts_1.1.pickle.xz").read_bytes())
RUNNING = {"loss undone", "first open undone", "variant", "fair"}


def play_to_the_end(attempt):
    while not attempt.game.over:
        cell = attempt.hint().cell
        attempt.play(Move("unflag", cell))
        assert attempt.play(Move("open", cell))
    return attempt.replay.game().result


def test_each_is_as_it_was_and_plays_on():
    attempts, facts = pickle.loads(PICKLED)
    for name, attempt in attempts.items():
        replay, (*shown, seconds) = attempt.replay, facts[name]
        events = replay and [(at, str(move)) for at, move in replay.events]
        now = [str(attempt), attempt.result, sorted(attempt.practice), events]
        assert (type(attempt), [*now, replay and len(replay.wasted)]) == (Attempt, shown), name
        time.sleep(0.002)
        assert (attempt.seconds > seconds) == (name in RUNNING), name
        assert play_to_the_end(attempt) == attempt.game.result != "unfinished", name
    assert attempts["paused"].user == "Ann"


@needs_data
def test_those_of_another_program():
    attempts = pickle.loads((DATA / "kept" / "attempts.pickle").read_bytes())
    assert list(map(play_to_the_end, attempts)) == ["won", "won"]
