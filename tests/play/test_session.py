"""Playing through a session: the order of commands, the pause, the bot, and what is said."""

import subprocess
import sys
import tracemalloc
from dataclasses import replace

import pytest

from sapper import (
    Board,
    CellError,
    Event,
    FileError,
    FirstClick,
    Game,
    Layout,
    Level,
    Move,
    deal,
    deal_no_guess,
)
from sapper.core.setup import Setup
from sapper.drawing.scene import Mark
from sapper.formats.share_code import read_code, write_code
from sapper.play.record import Record, Result
from sapper.play.session import Session
from sapper.play.view import Command
from tests.play.hosts import (
    COIN,
    FIELD,
    SlowWorker,
    clear,
    do,
    marks,
    moves,
    new_host,
    session_on,
    told,
)
from tests.store.records import record, store
from tests.training.pupils import saving

BEGINNER = Board.parse("beginner")
#: Opening A1 floods all but the last row, on a board so large that this goes to the worker.
PLAIN = Layout.parse("\n".join(["." * 400] * 250 + ["*" * 399 + "."]))


def counting(host):
    """A game that counts, with A1 open, though the test knows its layout."""
    return Session(
        Record(Setup(COIN.board), COIN, [Event(0, Move.parse("open A1"))], clicks=1), host
    )


def labels(session, *commands):
    return [label.text for label in do(session, *commands).status.labels]


def test_play_loads_no_screen_database_thread_or_process():
    script = (
        "import sys; before = set(sys.modules);"
        "from sapper.play import arcade, editor, playback, session, statistics;"
        "from sapper.play.training import drill, study;"
        "from sapper import Board; from sapper.core.setup import Setup;"
        "game = session.Session(Setup(Board.parse('beginner'), True), session.Host());"
        "game.do(session.Command('bot_move')); game.do(session.Command('hint')); game.view();"
        "print(*set(sys.modules) - before)"
    )
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "sapper.solver.bot" in loaded
    assert not loaded & {"rich", "textual", "sqlite3", "threading", "subprocess", "numpy"}


@pytest.mark.parametrize("resume", ["pause", "open", "open B4", "back"])
def test_a_pause_hides_the_board_stops_the_clock_and_takes_no_move(resume):
    session = counting(new_host())
    before = do(session, "back")
    view = do(
        session, "pause", "flag A4", "chord A3", "right", "hint", "overlay", "bot_play", "undo"
    )
    session.do(Command("point", (1, 3), "open"))
    session.do(Command("point"))
    session.host.clock.now += 100
    session.tick()
    assert (view.scene.rows, view.scene.marks, told(session)[:7]) == ((), (), "Paused.")
    assert do(session, resume) == before
    assert session.attempt.record.practice == set()


def test_the_clock_runs_for_every_move_of_a_win():
    session = counting(new_host())
    for command in ("right", "pause", "open B4", "open B4"):
        do(session, command)
        session.host.clock.now += 1
    assert (session.game.won, session.attempt.seconds) == (True, 2)
    assert do(session, "pause").scene.won


def test_a_game_under_way_is_paused_while_it_is_hidden():
    session = session_on(COIN)
    assert do(session, "hide").scene.rows
    assert not do(session, "show", "open A1", "hide").scene.rows
    assert do(session, "show").scene.rows
    assert not do(session, "pause", "hide", "show").scene.rows


def test_the_cursor_goes_round_a_board_that_wraps_and_next_passes_open_cells():
    session = session_on(Layout.parse("4x3/1 wrap\n*...\n....\n...."))
    assert do(session, "right", "right", "up", "up").cursor == (2, 0)
    assert do(session, "top", "flag", "bottom", "far_right", "next").cursor == (0, 1)
    assert do(session, "previous").cursor == (2, 3)
    clear(session)
    assert do(session, "far_left", "next").cursor[1] == 0
    assert do(session_on(COIN), "top", "up", "far_left", "left").cursor == (0, 0)


def test_a_cell_off_the_board_is_refused_and_any_other_command_is_the_front_ends():
    session = session_on(COIN, "help")
    with pytest.raises(CellError):
        session.do(Command("open", (2, 0)))
    assert (session.take_requests(), session.take_requests()) == ([Command("help")], [])


def test_the_cells_under_a_button_look_pressed():
    session = session_on(FIELD, "open A1")
    session.do(Command("point", (1, 3), "open"))
    assert marks(session) == {(0, 4): Mark.PRESSED, (1, 4): Mark.PRESSED}
    session.do(Command("point", (3, 0)))
    assert (marks(session), session.cursor) == ({}, (1, 3))


def test_a_win_shows_its_figures_and_a_new_best_time():
    host = new_host()
    for seconds, remark in (
        (8, "New best time!"),
        (9, "Your best is 8.00 s."),
        (4, "New best time! It was 8.00 s."),
    ):
        session = counting(host)
        host.clock.now += seconds
        assert told(session, "open B4").startswith(
            f"You won! {remark} Time {seconds}.00 s 3BV 2 3BV/s {2 / seconds:.2f} "
            f"Clicks 2 IOE 1.00 Share code {write_code(COIN)} Left 2"
        )


def test_a_win_says_why_it_does_not_count():
    assert "With a chosen layout, it is practice." in told(session_on(COIN, "open A1", "open B4"))
    session = session_on(COIN, "open A1", "open A4", "undo", "open B4", "undo")
    assert told(session).startswith("You won! The loss that you undid stays on record.")


def test_a_newcomer_is_told_the_rules_and_a_winner_the_best_time():
    with saving() as host:
        session = Session(Setup(Board.parse("20x9/10 knight wrap"), fair=True), host)
        assert "its neighbours. Neighbours are a knight's move apart. Opposite" in told(session)
        assert [it.aside for it in do(session, "flag").notices] == [True] * 3
        session.begin(Setup(Board.parse("4x4/0")))
        assert told(session, "open", "new") == "Best 0.00 s"


def test_the_share_code_and_the_replay_come_when_the_game_ends():
    session = session_on(COIN, "open A1")
    assert all("when the game ends" in told(session, it) for it in ("copy", "replay"))
    do(session, "open B4", "copy", "replay")
    assert session.take_requests() == [Command("copy", value=write_code(COIN)), Command("replay")]


def test_a_huge_share_code_is_only_copied():
    session = session_on(layout := deal(Board.parse("90x70/1500"), (0, 0), "a"))
    clear(session)
    assert "too long to show" in told(session, "copy")
    assert read_code(session.take_requests()[0].value) == layout


def test_a_new_game_goes_on_with_the_seeds_series_and_a_retry_does_not():
    session = session_on(Setup(BEGINNER, seed="s", start=(0, 0)))
    for seed in ("s", "s/2", "s/3"):
        do(session, "retry")
        assert session.attempt.layout == deal(BEGINNER, (0, 0), seed)
        do(session, "new")


def test_retry_begins_at_the_start_cell_and_is_practice():
    session = session_on(Setup(Board.parse("expert")))
    assert told(session, "retry") == "There is no layout to retry until a cell is open."
    assert told(session, "undo") == "There is nothing to undo."
    opened = do(session, "open")
    again = do(session, "next", "flag", "retry")
    assert (again.scene, again.board != opened.board) == (opened.scene, True)
    assert labels(session) == ["Expert", "ordinary", "practice"]
    assert labels(session, "new") == ["Expert", "ordinary"]


def test_after_a_given_layout_a_new_game_is_the_usual_kind():
    session = session_on(FIELD)
    assert (labels(session)[1], labels(session, "new")) == ("as given", ["7x4/3", "no-guess"])


def test_commands_wait_for_the_deal_and_then_take_effect_in_their_order():
    board, worker = Board.parse("9x6/9"), SlowWorker()
    expected = Game(deal_no_guess(board, (3, 4), "a"))
    first, *_, last = (cell for cell in board.grid if expected[cell] == "-")
    session = session_on(Setup(board, no_guess=True, seed="a"), "open", worker=worker)
    assert do(session, "bottom", "far_right", "next", "flag", "up").cursor == (5, 8)
    assert (marks(session), told(session)) == ({(3, 4): Mark.PRESSED}, "")
    session.do(Command("flag", last))
    session.host.clock.now += 0.5
    assert told(session, "flag", "undo", "quit", "flag") == "Dealing..."
    assert session.take_requests() == []
    worker.finish()
    played = [("open", (3, 4)), ("flag", first), ("flag", last), ("unflag", last), None]
    assert [move for _, move in session.attempt.record.events] == played
    assert session.take_requests() == [Command("quit")]


def test_a_new_game_does_not_wait_for_the_deal():
    session = session_on(Setup(BEGINNER, no_guess=True), "open", "flag", worker=SlowWorker())
    do(session, "new", "flag A1")
    session.host.worker.finish()
    assert moves(session) == ["flag A1"]


def test_a_slow_flood_holds_moves_through_a_pause_and_back_drops_them():
    session = session_on(PLAIN, "open A1", "flag IQ1", "back", "flag IQ2", worker=SlowWorker())
    session.host.clock.now += 1
    assert told(session) == "Opening..."
    do(session, "pause")
    session.host.worker.finish()
    assert moves(session) == ["open A1"]
    do(session, "pause")
    assert moves(session) == ["open A1", "flag IQ2"]


def test_quitting_waits_a_second_at_most_and_the_last_flood_ends_when_the_game_is_resumed():
    session = session_on(PLAIN, "open A1", worker=SlowWorker())
    host = session.host
    host.worker.finish()
    do(session, "open IQ400", "quit")
    for seconds, requests in ((0.9, []), (1, [Command("quit")]), (2, [])):
        host.clock.now = seconds
        session.tick()
        assert session.take_requests() == requests
    session.close()
    [saved] = host.saver.records
    assert saved.result == "unfinished"
    resumed = Session(saved, host)
    host.worker.finish()
    assert ("You won!" in told(resumed), saved.result) == (True, "won")


@pytest.mark.parametrize(
    ("setup", "offer", "label"),
    [
        (Setup(Board.parse("5x4/14"), no_guess=True), "an ordinary layout", "ordinary, safe"),
        (Setup(Board.parse("5x4/14"), False, FirstClick.OPENING), "an ordinary", "ordinary, safe"),
        (Setup(Board.parse("4x4/0"), no_guess=True, level=Level.HARD), "any level", "no-guess"),
    ],
)
def test_a_layout_that_cannot_be_dealt_gives_way_to_the_nearest(setup, offer, label):
    session = session_on(setup, "ask_less")
    assert (offer in do(session, "open").dialog.text, told(session)) == (True, "")
    assert (do(session, "flag", "cancel", "cancel").dialog, moves(session)) == (None, [])
    [option] = do(session, "open").dialog.options
    assert (labels(session, option.command)[1], moves(session)) == (label, ["open C3"])


def test_the_next_level_is_offered_after_three_wins_until_one_is_won_there():
    easy = Setup(Board.parse("4x4/0"), no_guess=True, level=Level.EASY)
    assert "Ready" not in told(session_on(easy, "open A1"))
    store(record(result=Result.WON, layout=None, setup=easy, practice={"bot"}))
    with saving() as host:
        session, offers = Session(easy, host), []
        for wins in range(4):
            if wins == 3:
                store(
                    record(result=Result.WON, layout=None, setup=replace(easy, level=Level.MEDIUM))
                )
            offers.append("Ready for medium? Press {next_level}." in told(session, "new", "open"))
        assert offers == [False, False, True, False]
        assert labels(session, *["next_level"] * 3)[1] == "no-guess, evil"
        assert told(session, "next_level") == "There is no next level. {menu} offers all."
        assert host.saver.last_setup.level is Level.EVIL


def test_each_command_of_a_burst_makes_the_bot_move():
    setup = Setup(Board.parse("expert"), no_guess=True, seed="a")
    session = session_on(setup, *["bot_move"] * 10, "next", "flag", worker=SlowWorker())
    session.host.worker.finish()
    assert [move.action for move in session.game.moves] == ["open"] * 10 + ["flag"]
    assert "bot" in session.attempt.record.practice


def test_the_bot_takes_a_flag_off_its_cell():
    session = session_on(Setup(Board.parse("6x5/4"), no_guess=True), "flag A1", "bot_move")
    assert moves(session) == ["flag A1", "unflag A1", "open A1"]


def test_the_bot_plays_a_move_at_each_tick_until_any_command_stops_it():
    session = session_on(FIELD, "open A1", "bot_play", "overlay")
    session.tick()
    assert (len(moves(session)), told(session)[:19]) == (3, "The bot is playing.")
    do(session, "flag D1")
    session.tick()
    assert (len(moves(session)), "playing" in told(session, "bot_play", "nothing")) == (3, False)
    do(session, "bot_play")
    for _ in range(9):
        session.tick()
    assert told(session).startswith("You won! With the overlay, the bot and a chosen layout, it")


def test_trouble_with_saving_is_told_for_as_long_as_it_lasts():
    session = session_on(COIN, "open A1")
    session.host.saver.trouble = FileError("the disk is full")
    session.tick()
    assert told(session) == "Games are not being saved: the disk is full."
    assert labels(session)[-1] == "not saved"
    session.host.saver.trouble = None
    session.tick()
    assert "saved" not in told(session)


def test_the_clock_is_saved_every_second():
    session = session_on(COIN, "open A1")
    session.host.clock.now = 1.5
    session.tick()
    assert session.host.saver.records[0].seconds == 1.5


def timed(session, *commands):
    """Give commands at the times that they name, and return the times of the game's moves."""
    for at, name, cell in commands:
        session.do(Command(name, cell, at=at))
    return [seconds for seconds, _ in session.attempt.record.events]


def test_a_command_that_comes_late_counts_from_when_it_was_given():
    session = session_on(FIELD)
    session.host.clock.now = 60
    commands = (
        (10, "open", (0, 0)),
        (11, "pause", None),
        (20, "pause", None),
        (21.5, "open", (0, 4)),
    )
    assert timed(session, *commands) == [0, 2.5]


def test_a_time_in_the_future_or_out_of_order_is_brought_into_line():
    session = session_on(FIELD)
    session.host.clock.now = 9
    times = -float("inf"), 4, 2, 100, float("nan")
    commands = ((at, "flag", (0, col)) for col, at in enumerate(times))
    assert timed(session, *commands) == [0, 4, 4, 9, 9]


def test_a_command_that_waits_for_the_worker_keeps_its_time():
    worker = SlowWorker()
    session = session_on(Setup(Board.parse("400x400/30000"), seed="a"), "open A1", worker=worker)
    session.host.clock.now = 2
    timed(session, (1, "flag", (399, 398)))
    worker.finish()
    session.host.clock.now = 5
    timed(session, (3, "open", min(session.game.position.covered - session.game.layout.mines)))
    timed(session, (4, "flag", (399, 399)))
    session.host.clock.now = 50
    worker.finish()
    assert timed(session) == [0, 0, 1, 2]


def test_a_move_on_a_huge_board_costs_memory_for_its_own_row_alone():
    session = session_on(Setup(Board.parse("1000x1000/206250"), seed="a"), "open A1")
    cell = next(
        (999, col) for col in range(1000) if session.game.layout.labels[999_000 + col] == ord("3")
    )
    before = session.view()
    tracemalloc.start()
    session.do(Command("open", cell))
    changes = session.view().scene.changes(before.scene, range(990, 1000), range(cell[1] + 1))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert [(at, look.sign) for at, look in changes] == [(cell, "3")]
    assert peak < 100_000  # A single copy of the board takes 1,000,000 bytes.


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_loss_shows_the_mines_or_offers_to_play_on_but_never_both(no_guess):
    session = session_on(Setup(Board.parse("beginner"), no_guess, seed="loss"), "open E5")
    mines = sorted(session.game.layout.mines)
    session.do(Command("flag", min(session.game.position.covered - set(mines))))
    session.do(Command("open", mines[0]))
    view = do(session)
    shown = {look.mark for row in replace(view.scene, marks=()).looks() for look in row}
    spoilers = set() if no_guess else {Mark.REVEALED, Mark.WRONG_FLAG}
    assert shown == {None, Mark.EXPLODED, *spoilers}
    assert (view.options[0].command == "undo", "play on" in told(session)) == (no_guess, no_guess)
    assert ("plays on" in told(session, "overlay")) == no_guess
