from types import SimpleNamespace

import pytest

from sapper import Layout, Move, past_games
from sapper.core.setup import Setup
from sapper.play.attempt import HostedAttempt
from sapper.prompt.attempts import saving
from sapper.prompt.terminal import Quit
from sapper.store.history import History
from tests.store.records import stored


def play(*moves, interactive=True):
    attempt = HostedAttempt.begin(Setup.of_layout(Layout.parse(".*.")))
    with pytest.raises(Quit), saving(attempt, "classic", SimpleNamespace(interactive=interactive)):  # noqa: PT012
        for move in moves:
            attempt.play(Move.parse(move))
        raise Quit


def test_a_game_at_a_terminal_is_kept_however_it_ends_and_is_never_resumed():
    play("open A1", "open A3")
    play("open A1")
    assert [game.result for game in past_games()] == ["abandoned", "won"]
    with History() as history:
        assert (stored().line_game, history.resumable()) == ("classic", [])


def test_a_game_through_pipes_or_without_a_move_is_not_kept(home):
    play("open A1", interactive=False)
    play()
    assert not home.exists()


def test_a_history_that_cannot_be_written_costs_one_line(home, capsys):
    home.write_text("a file")
    play("open A1")
    assert capsys.readouterr().err.startswith("sapper: the game is not saved: ")
