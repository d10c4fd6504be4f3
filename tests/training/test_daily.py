"""The daily puzzle: its layout, its first try, its streak and its line."""

from dataclasses import replace
from datetime import date, timedelta
from zlib import crc32

import pytest

from sapper import InputError, grade
from sapper.core.replay import Practice
from sapper.core.setup import Setup, daily_setup, day_of
from sapper.play.host import Saver
from sapper.play.record import Result
from sapper.play.session import Session
from sapper.play.training.daily import daily_game, read_daily, read_month
from sapper.play.view import Command
from sapper.solver.dealer import deal_setup
from sapper.store.history import History
from sapper.store.training import log_of
from tests.play.hosts import FIELD, clear, do, open_cells, told
from tests.store.records import record, store, stored
from tests.training.pupils import saving

MONDAY, TODAY = date(2027, 1, 4), date.today()


def day(number):
    return MONDAY + timedelta(number)


def tried(number, result=Result.WON, *practice, **fields):
    practice = {Practice.SEED, *practice}
    return record(
        result=result, layout=None, setup=daily_setup(day(number)), practice=practice, **fields
    )


def standing(number):
    with saving() as host:
        return read_daily(host.saver.log, day(number))


def open_one(session, mine):
    game = session.attempt.game
    cell = min(it for it in game.position.covered if game.layout.is_mine(it) == mine)
    open_cells(session, [cell])


def test_a_date_deals_its_layout_for_good_from_easy_on_monday_to_evil_on_sunday(untraced):
    layouts = [deal_setup(setup := daily_setup(day(number)), setup.start) for number in range(7)]
    assert " ".join(map(grade, layouts)) == "easy easy medium medium hard hard evil"
    assert crc32("".join(map(str, layouts)).encode()) == 2864096943


def test_only_the_dailys_own_setup_is_one():
    setup = daily_setup(MONDAY)
    assert day_of(setup) == MONDAY
    changes = ({"seed": "2027-01-04"}, {"seed": "daily"}, {"level": None}, {"start": (0, 0)})
    assert {day_of(replace(setup, **change)) for change in changes} == {None}


def test_a_streak_stands_until_a_day_is_lost_or_missed():
    store(
        *map(tried, (0, 1, 2, 4, 5)), tried(6, Result.LOST), tried(6), tried(7, Result.UNFINISHED)
    )
    assert [standing(number).streak for number in range(8)] == [1, 2, 3, 3, 1, 2, 0, 0]
    assert standing(7)[2:] == (7, 5, 0, 3)


@pytest.mark.parametrize(
    ("game", "outcome"),
    [
        (tried(0, seconds=83.2), "won in 83.20 s with no help. Streak 1."),
        (tried(0, Result.WON, Practice.HINT, hints=2), "won in 0.00 s with 2 hints. Streak 1."),
        (tried(0, Result.WON, Practice.OVERLAY), "won in 0.00 s with help. Streak 1."),
        (tried(0, Result.WON, Practice.BOT), "won by the bot. Streak 0."),
        (tried(0, Result.LOST), "lost. Streak 0."),
        (tried(0, Result.ABANDONED), "given up. Streak 0."),
        (tried(1), "not played yet. Streak 0."),
    ],
)
def test_the_line_to_share(game, outcome):
    store(game)
    assert standing(0).line == f"Sapper daily 2027-01-04 (easy): {outcome}"


def test_the_first_try_is_kept_through_other_games_and_is_the_one_that_counts():
    with saving() as host, saving() as other_host:
        session = Session(Setup.of_layout(FIELD), host)
        do(session, "open A1")
        session.begin_daily(TODAY)
        open_one(session, mine=False)
        session.begin_daily(TODAY)
        assert (stored(1).resumable, do(session).status.labels[0].text) == (True, f"Daily {TODAY}")
        assert "when the game ends" in told(session, "copy")
        other = Session(Setup.of_layout(FIELD), other_host)
        other.begin_daily(TODAY)
        assert told(other) == "Today's puzzle is open in another window."
        do(session, "new")
        assert session.attempt.record.setup.seed is None
        session.begin_daily(TODAY)
        assert (session.attempt.record.number, told(session)[:8]) == (2, "Resumed.")
        open_one(session, mine=True)
        do(session, "retry")
        session.begin_daily(TODAY)
        assert told(session).startswith("You lost. ")
        assert "lost. Streak 0." in told(session, "copy")
        assert session.take_requests()[0].value.endswith("lost. Streak 0.")


def test_help_before_the_first_move_is_not_forgotten():
    with saving() as host:
        do(Session(daily_setup(TODAY), host), "hint")
    with saving() as host:
        session = Session(daily_game(host.saver, TODAY), host)
        game = session.attempt.game
        for cell in sorted(game.position.covered - game.layout.mines):
            open_cells(session, [cell])
        assert "with 1 hint. Streak 1." in told(session)
        assert "Share code" not in told(session)


def test_a_saver_that_cannot_give_the_first_try_back_offers_no_second():
    store(tried(0, Result.UNFINISHED))
    with History() as history:
        saver = Saver()
        saver.log = log_of(history)
        with pytest.raises(InputError, match="open in another window"):
            daily_game(saver, MONDAY)


def test_the_clock_runs_from_the_first_sight_of_the_board_and_quitting_does_not_reset_it(sapper):
    with saving() as host:
        session = Session(daily_setup(TODAY), host)
        host.clock.now += 30
        assert "the first try counts" in told(session)
        session.close()
    with saving() as host:
        assert do(Session(daily_game(host.saver, TODAY), host)).status.seconds == 30
    assert "unfinished daily" in sapper("stats").out


def test_an_earlier_day_is_played_from_the_archive_and_mends_no_streak(sapper):
    yesterday = TODAY - timedelta(1)
    with saving() as host:
        session = Session(Setup.of_layout(FIELD), host)
        session.do(Command("daily", value="soon"))
        assert told(session).startswith("'soon' is not a date")
        session.do(Command("daily", value=str(yesterday)))
        assert "counts towards no streak" in told(session)
        clear(session)
        do(session, "daily")
        clear(session)
        assert read_daily(host.saver.log, TODAY)[2:] == (1, 1, 1, 1)
    line = sapper("daily", "--date", yesterday, "--result").out
    assert line.endswith("won in 0.00 s with no help. From the archive.\n")


def test_a_month_of_the_calendar():
    late = tried(3, Result.WON, Practice.ARCHIVE, seconds=9)
    store(tried(0), tried(1, Result.ABANDONED), tried(2, Result.UNFINISHED), late)
    with saving() as host:
        month = read_month(host.saver.log, 2027, 1, day(4))
    assert (month.title, len(month.weeks), month.weeks[0][:4]) == ("January 2027", 5, [None] * 4)
    states = [it.state for it in month.weeks[1]]
    assert states == ["won", "lost", "begun", "won", "", "future", "future"]
    assert month.weeks[1][3] == (
        "2027-01-07",
        7,
        "medium",
        "won",
        True,
        "won in 9.00 s with no help",
    )
