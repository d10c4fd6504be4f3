"""The fair game as it is played, saved, resumed and reviewed."""

import pytest

from sapper import Board, Event, Layout, Move, Replay, Verdict, cell_name, review, solve
from sapper.core.setup import Setup
from sapper.play.session import Session
from sapper.store.history import History
from sapper.store.statistics import statistics_in
from tests.play.hosts import do, new_host, open_cells, session_on, told
from tests.store.records import store, stored


def fair(board, seed, *moves):
    return session_on(Setup(Board.parse(board), seed=str(seed), fair=True), *moves)


def first_with(board, wanted):
    """The first seed's game whose position after A1 is as wanted."""
    sessions = (fair(board, seed, "open A1") for seed in range(200))
    return next(it for it in sessions if wanted(it.attempt.game))


def needless_guesses(game):
    analysis = solve(game)
    loose = game.position.covered - analysis.safe - analysis.mines - game.layout.mines
    return sorted(loose) if analysis.safe and not game.over else []


def verdicts(session):
    return [judged.verdict for judged in review(session.attempt.record.replay).judgements.values()]


@pytest.mark.parametrize("cell", ["A4", "B4"])
def test_a_forced_guess_survives_and_the_player_is_told(cell):
    session = first_with("4x2/1", lambda game: game.position.rows == ["001-"] * 2)
    do(session, f"open {cell}")
    assert told(session).startswith("That guess was forced, so it was safe. You won!")
    assert verdicts(session) == [Verdict.FORCED_GUESS]


def test_a_needless_guess_loses_and_the_stored_game_replays_that():
    session = first_with("beginner", needless_guesses)
    game, record = session.attempt.game, session.attempt.record
    store(record)
    open_cells(session, [needless_guesses(game)[-1]])
    assert session.attempt.ruling == "In a fair game such a guess is a mine."
    assert (game.lost, session.adviser.proof.risk) == (True, 0)
    store(record)
    replay = stored().replay
    assert (replay.fair, replay.game().position) == (True, game.position)
    assert verdicts(session) == [Verdict.NEEDLESS_GUESS]


def test_a_sealed_guess_is_forced_in_a_fair_game_and_needless_in_any_other():
    layout = Layout.parse("*....*.\n.....*.")  # The mine total shows column 7 to be safe.
    events = tuple(Event(0.0, Move.parse(move)) for move in ("open A3", "open B1"))
    [judged] = review(Replay(layout, events, fair=True)).judgements.values()
    assert judged.text == (
        "B1 was a forced guess (risk 50%). No safe cell could have told anything about it."
    )
    [judged] = review(Replay(layout, events)).judgements.values()
    assert judged.verdict is Verdict.NEEDLESS_GUESS


def test_a_resumed_game_goes_on_as_the_first_would_have():
    session = fair("intermediate", "r", "open A1")
    for _ in range(12):
        do(session, "bot_move")
    do(session, "undo")
    store(session.attempt.record)
    resumed = Session(stored(), new_host())
    for each in (session, resumed):
        do(each, "bot_play")
        while not each.game.over:
            each.tick()
    assert (resumed.attempt.game.won, resumed.attempt.layout) == (True, session.attempt.layout)
    assert Verdict.NEEDLESS_GUESS not in verdicts(resumed)


def test_what_an_undo_hid_is_still_known():
    session = first_with("beginner", needless_guesses)
    layout = session.attempt.layout
    do(session, "undo")
    for words in ("a safe cell to be found", "Look at the lit cells.", "open before an undo"):
        do(session, "hint")
        assert words in told(session)
    do(session, "open A1")
    assert (session.attempt.layout, verdicts(session)) == (layout, [Verdict.SAFE])


def test_a_retry_is_fair_too():
    session = first_with("4x2/1", lambda game: game.position.rows == ["001-"] * 2)
    mine = min(session.attempt.layout.mines)
    do(session, "retry")
    open_cells(session, [mine])
    assert session.attempt.game.won


def test_where_the_count_gives_up_the_layout_stays_and_the_player_is_told(monkeypatch):
    session = first_with("beginner", needless_guesses)
    game, layout = session.attempt.game, session.attempt.layout
    cell = needless_guesses(game)[-1]
    monkeypatch.setattr("sapper.solver.fair.COUNT_STEPS", -1)
    open_cells(session, [cell])
    assert ("too hard to count" in told(session), game.layout, game.lost) == (True, layout, False)
    assert verdicts(session) == [Verdict.UNKNOWN]


def test_fair_games_have_statistics_of_their_own():
    for is_fair in (True, False):
        store(session_on(Setup(Board.parse("4x4/0"), fair=is_fair), "open A1").attempt.record)
    with History() as history:
        standings = statistics_in(history, 0).standings
    assert [(it.kind.setup.label, it.won) for it in standings] == [("ordinary", 1), ("fair", 1)]


def test_after_a_loss_the_layout_is_fixed_and_its_mine_is_known():
    session = first_with("beginner", needless_guesses)
    cell = cell_name(needless_guesses(session.game)[-1])
    do(session, f"why {cell}")
    assert told(session).endswith("and any other guess is a mine.")
    do(session, f"open {cell}")
    do(session, "undo")
    assert "so it is fixed" in told(session)
    do(session, f"why {cell}")
    assert "any other guess" not in told(session)
    do(session, f"open {cell}")
    assert "so it is fixed" in session.attempt.ruling
    assert verdicts(session) == [Verdict.NEEDLESS_GUESS, Verdict.BLUNDER]
