import pytest

from sapper import Board, GaveUp, Layout, Move, deal
from sapper.core.replay import Practice
from sapper.core.setup import Setup
from sapper.play.attempt import HostedAttempt
from sapper.play.host import Worker
from sapper.play.record import Record
from tests.play.hosts import COIN, FIELD, SlowWorker, new_host


@pytest.fixture
def host():
    return new_host()


def played(host, *moves, layout=COIN):
    """An attempt that counts, though the test knows its layout."""
    attempt = HostedAttempt(Record(Setup(layout.board)), host)
    play(attempt, *moves, dealt=layout)
    return attempt


def play(attempt, *moves, dealt=None):
    for move in moves:
        attempt.play(Move.parse(move), dealt)


def test_the_clock_runs_from_the_first_move_to_the_last_but_for_pauses(host):
    attempt, clock = played(host), host.clock
    clock.now = 10
    play(attempt, "open A1", dealt=COIN)
    clock.now = 12
    attempt.pause(True)
    clock.now = 100
    attempt.pause(False)
    clock.now = 101.5
    play(attempt, "open B4")
    clock.now = 200
    [saved] = host.saver.records
    assert attempt.seconds == saved.seconds == 3.5
    assert [event.seconds for event in saved.events] == [0, 3.5]


def test_time_away_is_not_counted(host):
    attempt = played(host, "open A1", "flag A4")
    host.clock.now = 4
    attempt.save()
    host.clock.now = 1000
    resumed = HostedAttempt(host.saver.records[0], host)
    host.clock.now = 1001
    assert (resumed.seconds, resumed.game.position) == (5, attempt.game.position)


@pytest.mark.parametrize(("seed", "seconds"), [(None, 7), ("a", 0)])
def test_a_start_cell_is_not_recorded_and_is_timed_only_where_it_counts(host, seed, seconds):
    attempt = HostedAttempt(Record.new(Setup(COIN.board, seed=seed)), host)
    attempt.open_start((0, 0), COIN)
    host.clock.now = 7
    attempt.leave()
    assert (attempt.seconds, attempt.undo(), host.saver.records) == (seconds, None, [])


def test_a_loss_counts_even_if_it_is_undone(host):
    attempt = played(host, "open A1", "open A4", "open B4")
    assert (attempt.record.clicks, host.saver.records[0].resumable) == (2, False)
    assert attempt.undo() == Move.parse("open A4")
    assert host.saver.records[0].resumable
    play(attempt, "open B4")
    assert attempt.game.won
    assert (attempt.new_best, attempt.undo()) == (False, None)
    [saved] = host.saver.records
    assert (saved.result, saved.counted, saved.replay.game().won) == ("lost", True, True)


def test_only_a_quicker_win_is_a_new_best(host):
    bests = []
    for seconds in (5, 6, 0, 0):
        attempt = played(host, "open A1")
        host.clock.now += seconds
        play(attempt, "open B4")
        bests.append(attempt.new_best)
    assert bests == [True, False, True, False]


def test_a_click_that_changes_nothing_is_a_click_but_no_move(host):
    attempt = played(host, "chord A1", "open A1", "chord A4", layout=FIELD)
    assert (attempt.record.clicks, len(attempt.record.events)) == (2, 1)


def test_undoing_the_deal_keeps_both_layouts_as_two_games(host):
    attempt, other = played(host, "flag A4", "open A1"), Layout.parse("*...\n....")
    attempt.undo()
    play(attempt, "open B4", dealt=other)
    first, second = host.saver.records
    assert (first.layout, first.result, second.layout) == (COIN, "abandoned", other)
    assert second.replay.game().position == attempt.game.position
    assert second.practice == {Practice.UNDO}


def test_a_move_is_saved_before_its_flood_on_a_huge_board():
    host, board = new_host(SlowWorker()), Board.parse("400x300/1")
    attempt = HostedAttempt.begin(Setup(board, seed="a"), host)
    play(attempt, "open A1")
    [saved] = host.saver.records
    assert (attempt.flooding, attempt.game[0, 0]) == (True, "-")
    assert (saved.layout, len(saved.events)) == (deal(board, (0, 0), "a"), 1)
    host.worker.finish()
    assert (attempt.flooding, host.saver.records[0].result) == (False, "won")
    assert HostedAttempt(saved).game.won


def test_wasted_clicks_pauses_and_figures_are_kept():
    attempt = HostedAttempt.begin(Setup.of_layout(Layout.parse("*.*..")))
    attempt.pause(True)
    attempt.pause(False)
    for move in ("open A5", "flag A5", "chord A4", "open A4", "open A3"):
        attempt.play(Move.parse(move))
    record, figures = attempt.record, attempt.record.figures
    assert (len(record.events), figures.left, figures.right, figures.chords) == (2, 3, 1, 1)
    attempt.undo()
    assert (record.figures, record.paused) == (None, False)
    attempt.pause(True)
    assert record.paused


def test_a_move_that_fails_in_the_worker_is_not_passed_over(host):
    class Failing(Worker):
        def run(self, work, done, in_place=False):
            done(GaveUp("the worker stopped"))

    setup = Setup(Board.parse("beginner"), fair=True)
    attempt = HostedAttempt(Record(setup), host._replace(worker=Failing()))
    with pytest.raises(GaveUp, match="the worker stopped"):
        attempt.play(Move.parse("open A1"))
