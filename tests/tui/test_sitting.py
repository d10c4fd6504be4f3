from contextlib import closing

import pytest

from sapper.core.move import Move
from sapper.store.keeper import Keeper
from sapper.store.kind import Kind
from sapper.store.record import Practice, Record
from sapper.store.statistics import read_statistics
from sapper.tui.playing.clock import clock_face
from sapper.tui.playing.sitting import Sitting
from tests.store.records import stored
from tests.tui.players import COIN, FIELD


@pytest.fixture
def keeper():
    with closing(Keeper()) as kept:
        yield kept


def dealt(keeper, layout=COIN):
    sitting = Sitting(Record(Kind(layout.board)), keeper)
    sitting.take_layout(layout)
    return sitting


def play(sitting, *moves):
    for move in moves:
        sitting.play(Move.parse(move))


def test_the_clock_runs_from_the_first_move_to_the_last_but_for_pauses(keeper, clock):
    sitting = dealt(keeper)
    clock.now = 10
    play(sitting, "open A1")
    clock.now = 12
    sitting.pause(True)
    clock.now = 100
    sitting.pause(False)
    clock.now = 101.5
    play(sitting, "open B4")
    clock.now = 200
    assert sitting.seconds == stored().seconds == 3.5
    assert [event.seconds for event in stored().events] == [0, 3.5]


def test_time_away_is_not_counted(keeper, clock):
    sitting = dealt(keeper)
    play(sitting, "open A1", "flag A4")
    clock.now = 4
    sitting.save()
    clock.now = 1000
    resumed = Sitting(stored(), keeper)
    clock.now = 1001
    assert (resumed.seconds, resumed.game.position) == (5, sitting.game.position)


@pytest.mark.parametrize(("practice", "seconds"), [(set(), 7), ({Practice.SEED}, 0)])
def test_a_start_cell_is_not_recorded_and_is_timed_only_where_it_counts(
    keeper, clock, practice, seconds
):
    sitting = Sitting(Record(Kind(COIN.board), COIN, practice=practice), keeper)
    sitting.open_start((0, 0))
    clock.now = 7
    sitting.abandon()
    assert (sitting.seconds, sitting.undo(), read_statistics(1).total) == (seconds, None, 0)


def test_a_loss_counts_even_if_it_is_undone(keeper):
    sitting = dealt(keeper)
    play(sitting, "open A1", "open A4", "open B4")
    assert (sitting.record.clicks, stored().resumable) == (2, False)
    assert sitting.undo() == Move.parse("open A4")
    assert stored().resumable
    play(sitting, "open B4")
    assert sitting.game.won
    assert (sitting.new_best, sitting.undo()) == (False, None)
    [standing] = read_statistics(1).standings
    assert (standing.played, standing.won, stored().replay.game().won) == (1, 0, True)


def test_only_a_quicker_win_is_a_new_best(keeper, clock):
    bests = []
    for seconds in (5, 6, 0, 0):
        sitting = dealt(keeper)
        play(sitting, "open A1")
        clock.now += seconds
        play(sitting, "open B4")
        bests.append(sitting.new_best)
    assert bests == [True, False, True, False]


def test_a_click_that_changes_nothing_is_a_click_but_no_move(keeper):
    sitting = dealt(keeper, FIELD)
    play(sitting, "chord A1", "open A1", "chord A4")
    assert (sitting.record.clicks, len(sitting.record.events)) == (2, 1)


def test_undoing_the_deal_keeps_both_layouts_as_two_games(keeper):
    sitting = dealt(keeper)
    play(sitting, "flag A4", "open A1")
    sitting.undo()
    other = type(COIN).parse("*...\n....")
    sitting.take_layout(other)
    play(sitting, "open B4")
    first, second = stored(1), stored(2)
    assert (first.layout, first.result, second.layout) == (COIN, "abandoned", other)
    assert second.replay.game().position == sitting.game.position
    assert second.practice == {Practice.UNDO}


def test_the_clock_face():
    assert [*map(clock_face, (0.9, 61, 3723))] == ["0:00", "1:01", "1:02:03"]
