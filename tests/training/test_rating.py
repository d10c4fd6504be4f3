"""The player's rating: against the paper's example, and with simulated players."""

from random import Random
from statistics import fmean

import pytest

from sapper.play.training.rating import LADDER, Rating, aim_of, nearest_rung


def test_the_example_in_glickmans_paper():
    games = [(Rating(1400, 30), True), (Rating(1550, 100), False), (Rating(1700, 300), False)]
    points, deviation, volatility = Rating(1500, 200, 0.06).after_games(games)
    assert (points, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.059996, abs=1e-6)


def test_simulated_players_settle_in_the_order_of_their_strength(untraced):
    random, strengths, found = Random(1), range(600, 2400, 300), []
    for strength in strengths:
        rating, streak, seen = Rating(), 0, []
        for _ in range(150):
            level, size = nearest_rung(aim_of(rating, streak))
            puzzle = LADDER[level][size]
            right = random.random() < 1 / (1 + 10 ** ((puzzle - strength) / 400))
            rating, streak = rating.after_puzzle(puzzle, right), (streak + 1) * right
            seen.append(rating.points)
        found.append(fmean(seen[50:]))
        assert not rating.provisional
    assert found == pytest.approx(list(strengths), abs=140)


def test_a_rating_stays_sound_however_one_sided_the_answers(untraced):
    for right, puzzle in ((True, 2500), (False, 300), (True, 300), (False, 2500)):
        rating = Rating()
        for _ in range(1000):
            rating = rating.after_puzzle(puzzle, right)
        assert 100 <= rating.points < 6000
        assert rating.deviation <= Rating().deviation


def test_a_newcomers_rating_is_marked_as_provisional():
    assert (str(Rating()), str(Rating(1234.6, 80))) == ("800?", "1235")
