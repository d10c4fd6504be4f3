import pytest

from sapper.play.record import Result
from tests.store.records import record, store


def test_with_no_games_it_says_so(sapper):
    assert sapper("replay") == (2, "", "sapper: no game has been played yet: 'sapper' starts one\n")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("1", "a replay needs a full-screen terminal: 'sapper review' works without"),
        ("2", "there is no game 2"),
        ("0", "there is no game 0"),
        ("nowhere.rawvf", "there is no such file"),
    ],
)
def test_what_cannot_be_watched_is_one_line(sapper, game, words):
    store(record("open B1", result=Result.ABANDONED))
    code, _, err = sapper("replay", game)
    assert (code, err.count("\n")) == (2, 1)
    assert words in err
