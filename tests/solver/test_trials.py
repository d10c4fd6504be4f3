from concurrent.futures import ThreadPoolExecutor

import pytest

from sapper import (
    Board,
    BotReport,
    Game,
    InputError,
    Results,
    StrategyError,
    Trial,
    deal,
    run_bot,
)

BOARD = Board.parse("5x4/2")


def first_covered(position):
    return min(position.covered)


def test_games_follow_the_seeds_series():
    def won(seed):
        game = Game(deal(BOARD, (0, 0), seed, "safe"))
        while not game.over:
            game.open(first_covered(game.position))
        return game.won

    wins = sum(map(won, ["s", *(f"s/{number}" for number in range(2, 301))]))
    assert run_bot(Trial(BOARD, first_covered, seed="s"), 300).results.wins == wins > 0


def test_an_executor_changes_nothing():
    trial, seen = Trial(BOARD, against=f"{__name__}:first_covered"), []
    with ThreadPoolExecutor(3) as executor:
        pooled = run_bot(trial, 200, executor, seen.append)
    alone = run_bot(trial, 200)
    assert (pooled.results.wins, pooled.against.wins, pooled.split) == (
        alone.results.wins,
        alone.against.wins,
        alone.split,
    )
    assert seen[-1] == pooled
    assert [report.results.games for report in seen] == sorted({r.results.games for r in seen})
    assert 0 < pooled.difference_interval[0] < pooled.difference < pooled.difference_interval[1]


def test_no_guess_boards_are_all_won_and_unprotected_starts_can_be_lost():
    assert run_bot(Trial(Board.parse("9x7/14"), no_guess=True), 30).results.wins == 30
    assert 0 < run_bot(Trial(Board.parse("2x1/1"), first_click="unsafe"), 30).results.wins < 30
    assert run_bot(Board.parse("2x1/1"), 30).results.interval[1] == 1


def test_intervals():
    # From the formulas: Wilson for a rate, and 0.02 +- 1.96 * 0.004 for the pair.
    assert Results(263, 81, 0).interval == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert Results(20, 0, 0).interval == pytest.approx((0, 0.1611), abs=5e-5)
    report = BotReport(Results(10_000, 4100, 90), Results(10_000, 3900, 30), split=1600)
    assert report.difference_interval == pytest.approx((0.0122, 0.0278), abs=1e-4)
    assert (report + report).results.cpu_ms_per_game == 9


def test_a_failed_run_leaves_no_work_behind():
    with ThreadPoolExecutor(1) as executor, pytest.raises(StrategyError, match="ZeroDivision"):
        run_bot(Trial(Board.parse("expert"), lambda _: 1 / 0), 10_000_000, executor)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        ("best", "'best' is not a strategy: give sapper, safest or MODULE:FUNCTION"),
        ("nowhere:f", "cannot load 'nowhere:f': ModuleNotFoundError: No module named 'nowhere'$"),
        ("math:pi", "'math:pi' is not a function"),
        (lambda _: (0, 0), "chose A1, which is open"),
        (lambda _: (9, 9), "chose badly: J10 is off the board"),
        (lambda _: None, "chose badly: 'None' is not a cell"),
        (lambda position: position.nope, r"failed: AttributeError.*test_trials.py, line \d+"),
    ],
)
def test_a_bad_strategy_is_named(strategy, message):
    with pytest.raises(StrategyError, match=message):
        run_bot(Trial(BOARD, strategy), 5)


def test_a_trial_has_games():
    with pytest.raises(InputError, match="at least 1 game"):
        run_bot(BOARD, 0)
