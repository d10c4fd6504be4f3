from sapper.core.dealing import FirstClick
from sapper.core.setup import Setup
from sapper.play.record import Practice, Result
from sapper.store.history import History, read_statistics
from tests.store.records import LAYOUT, record, store

ORDINARY = Setup(LAYOUT.board, False, FirstClick.OPENING)
NO_GUESS = Setup(LAYOUT.board, True, FirstClick.OPENING)


def games(kind, *times):
    """A win for each time, and a loss for each None."""
    return [
        record(result=Result.WON if time else Result.LOST, setup=kind, seconds=time or 0.5)
        for time in times
    ]


def test_each_kind_has_its_own_standing_with_the_latest_first():
    store(*games(ORDINARY, 9, 7, 8, None), *games(NO_GUESS, None), *games(ORDINARY, 12, 6))
    ordinary, no_guess = read_statistics(1).standings
    assert ordinary == (ORDINARY, 6, 5, 2, 3, [6, 7, 8], [9, 7, 8, 12, 6])
    assert ordinary.win_rate == 5 / 6
    assert no_guess == (NO_GUESS, 1, 0, 0, 0, [], [])
    with History() as history:
        assert (history.best_time(ORDINARY), history.best_time(NO_GUESS)) == (6, None)


def test_practice_and_games_with_no_end_are_listed_and_count_for_nothing():
    store(
        *games(ORDINARY, 9),
        record(result=Result.WON, setup=ORDINARY, seconds=1, practice={Practice.HINT}),
        record(result=Result.LOST, setup=ORDINARY, practice={Practice.SEED}),
        record(result=Result.ABANDONED, setup=ORDINARY),
        record(setup=ORDINARY),
    )
    total, [standing], listed = read_statistics(4)
    assert (total, standing) == (5, (ORDINARY, 1, 1, 1, 1, [9], [9]))
    assert [(game.number, game.result, sorted(game.practice)) for game in listed] == [
        (5, "unfinished", []),
        (4, "abandoned", []),
        (3, "lost", ["seed"]),
        (2, "won", ["hint"]),
    ]
