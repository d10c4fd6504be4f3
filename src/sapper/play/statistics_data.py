"""The statistics as plain data, ready for JSON. docs/programmers/commands.md has the keys."""

import time
from functools import lru_cache
from typing import Any

from sapper.core.figures import FIGURE_NAMES
from sapper.core.setup import Setup
from sapper.play.record import Record
from sapper.play.statistics import Standing, Statistics
from sapper.play.training.progress import Progress

_FIGURES = ("bbbv", "bbbv_solved", *FIGURE_NAMES)
_RECENT_RUNS = 12


def statistics_data(statistics: Statistics, progress: Progress) -> dict[str, Any]:
    """Return the games, each kind's standing, and the progress in training and the daily puzzle."""
    return {
        "games": [game_data(game) for game in statistics.games],
        "total": statistics.total,
        "kinds": [_standing_data(standing) for standing in statistics.standings],
        **_progress_data(progress),
    }


@lru_cache
def _setup_data(setup: Setup) -> dict[str, object]:
    return {
        "board": str(setup.board),
        "no_guess": setup.no_guess,
        "first_click": setup.rule.value,
        "level": setup.level,
        "fair": setup.fair,
        "bbbv_range": setup.bbbv and str(setup.bbbv),
    }


def game_data(game: Record) -> dict[str, object]:
    """Return a game's entry in `games`."""
    return {
        "id": game.number,
        **_setup_data(game.setup),
        "line_game": game.line_game or None,
        "imported": game.imported,
        "result": game.result,
        "seconds": game.seconds,
        "started": _utc(game.started),
        "counted": game.counted,
        "paused": game.paused,
        "practice": sorted(game.practice),
        **{name: getattr(game.figures, name, None) for name in _FIGURES},
        "program": game.program or None,
        "player": game.player or None,
    }


def _utc(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))


def _standing_data(standing: Standing) -> dict[str, object]:
    counts = "win_rate", "played", "won", "streak", "best_streak", "best_times", "recent_times"
    return {
        **_setup_data(standing.kind.setup),
        "line_game": standing.kind.line_game or None,
        "imported": standing.kind.imported,
        "player": standing.kind.player or None,
        "own": standing.kind.own,
        **{name: getattr(standing, name) for name in counts},
        "best_games": [
            {"id": game.number, "seconds": game.seconds, "paused": game.paused}
            for game in standing.best_games
        ],
        "single": standing.single._asdict(),
        "no_flags": standing.no_flags._asdict(),
        "averages": {size: speed._asdict() for size, speed in standing.averages.items()},
        "months": [month._asdict() for month in standing.months],
        "pauses": standing.pauses._asdict(),
    }


def _progress_data(progress: Progress) -> dict[str, object]:
    """Return the keys `training` and `daily`."""
    daily, step = progress.daily, progress.next_step
    patterns = [
        {
            "pattern": it.pattern,
            "answers": len(it.answers),
            "accuracy": it.accuracy,
            "seconds": it.seconds,
        }
        for it in progress.skills
    ]
    training = {
        "lessons": progress.lessons,
        "finished": progress.finished,
        "with_hints": progress.with_hints,
        "level": progress.level,
        "rating": round(progress.rating.points),
        "rating_deviation": round(progress.rating.deviation),
        "rating_history": [
            {"time": _utc(rated), "rating": round(it.points)} for rated, it in progress.ratings
        ],
        "runs": {
            kind: {"played": len(it), "best": max(it, default=None), "recent": it[-_RECENT_RUNS:]}
            for kind, it in progress.scores.items()
        },
        "due": progress.due,
        "patterns": patterns,
        "hints": progress.hints,
        "next": step._asdict(),
    }
    today = {
        "date": str(daily.day),
        "level": daily.level,
        "result": daily.first_try and daily.first_try.result,
        **{key: getattr(daily, key) for key in ("played", "won", "streak", "best_streak")},
        "line": daily.line if daily.ended else None,
    }
    return {"training": training, "daily": today}
