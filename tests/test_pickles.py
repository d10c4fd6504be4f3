"""What a program pickled under version 1.0 still loads. That version wrote `version_1.pickle`."""

import pickle
from pathlib import Path

from sapper import Event, Game, Layout, Replay, Review, Verdict, deal, deal_no_guess

LAYOUT = Layout.parse("4x3/2 start C1\n..*.\n...*\n....")


def test_old_pickles_load_and_work():
    pickled = Path(__file__).with_name("version_1.pickle").read_bytes()
    *values, game, ordinary, no_guess = pickle.loads(pickled)
    today = Game(LAYOUT)
    today.flag((0, 2))
    replay = Replay(LAYOUT, tuple(Event(1.5, move) for move in today.moves))
    assert values == [LAYOUT, today.position, replay, Verdict.SAFE]
    game.undo()
    assert game.copy().position == Game(LAYOUT).position
    assert ordinary("beginner", (0, 0)) == deal("beginner", (0, 0), "a")
    assert no_guess("beginner", (0, 0)) == deal_no_guess("beginner", (0, 0), "a")


def test_a_review_from_before_pauses_has_none():
    old = Review({}, ["Well played."])
    del vars(old)["pauses"]
    assert pickle.loads(pickle.dumps(old)) == Review({}, ["Well played."], ())
