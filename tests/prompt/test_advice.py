import re

from sapper import Layout, Move, cell_name
from sapper.core.setup import FAIR_RULE, Setup
from sapper.play.attempt import HostedAttempt
from sapper.play.record import Record
from sapper.prompt.attempts import advise, explain_loss
from tests.play.hosts import FIELD


def attempt_on(layout, *moves):
    attempt = HostedAttempt.begin(Setup.of_layout(layout))
    for move in moves:
        attempt.play(Move.parse(move))
    return attempt


def test_a_hint_is_told_in_the_words_of_its_game():
    attempt = attempt_on(FIELD, "open A1", "flag A5")
    advice = advise(attempt, cell_name, flag="mark", mine="trap")
    text = " ".join(advice.lines)
    assert ("B5 is a trap" in text, "the mark at A5 is wrong" in text) == (True, True)
    assert not re.search("mine|flag", text)
    assert advice.lit.keys() == {(0, 3), (2, 3), (1, 4), (0, 4)}
    assert advice.lit[0, 3] != advice.lit[0, 4]


def test_a_guess_in_a_fair_game_comes_with_the_fair_rule():
    coin = Layout.parse("...*\n....")
    attempt = HostedAttempt(Record(Setup(coin.board, fair=True), coin))
    attempt.play(Move.parse("open A1"))
    assert advise(attempt, cell_name).lines[0].endswith(FAIR_RULE)


def test_a_loss_on_a_board_too_large_for_the_solver_is_not_explained():
    wide = Layout.parse("\n".join(["*." * 1000] * 501))
    assert explain_loss(attempt_on(wide, "open A1"), cell_name) == []
