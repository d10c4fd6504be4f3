"""Progress as lines of text with small plots, and as JSON."""

from collections.abc import Sequence
from math import ceil

from sapper.core.words import percent, plural
from sapper.drawing.characters import bar_chart, gauge
from sapper.drawing.tables import Line, align_columns
from sapper.play.training.progress import Progress
from sapper.play.training.skills import Skill

_BARS = 20


def progress_as_json(progress: Progress) -> dict[str, object]:
    """Return the keys `training` and `daily` of `sapper stats --json`."""
    daily, advice = progress.daily, progress.advice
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
        "level": progress.level,
        "due": progress.due,
        "patterns": patterns,
        "hints": progress.hints,
        "next": {"text": advice.text, "command": advice.command},
    }
    today = {
        "date": str(daily.day),
        "level": daily.level,
        "result": daily.first_try and daily.first_try.result,
        **{key: getattr(daily, key) for key in ("played", "won", "streak", "best_streak")},
        "line": daily.line if daily.ended else None,
    }
    return {"training": training, "daily": today}


def progress_lines(progress: Progress, how: str, width: int) -> list[Line]:
    """Return the progress as lines of text. `how` says how to follow the advice."""
    done, lessons, daily = len(progress.finished), len(progress.lessons), progress.daily
    due = f"{plural(progress.due, 'puzzle')} due from your own mistakes"
    due += ", so far" if progress.unsearched else ""
    streak = f"Streak {daily.streak:,}, best {daily.best_streak:,}"
    rows: dict[str, Line] = {
        "Next": [(progress.advice.text, "bold"), (f" {how}", "faint")],
        "Lessons": [(gauge(done / lessons, _BARS), "chart"), (f" {done} of {lessons}", "")],
        "Drills": [(f"{due}. Level: {progress.level}.", "")],
        "Daily": [(f"{streak}. Today ({daily.level}): {daily.outcome}.", "")],
        "Hints": _hints_line(progress.hints),
    }
    lines = [[(f"{name:9}", "key"), *line] for name, line in rows.items()]
    drilled = [skill for skill in progress.skills if skill.answers]
    return [*lines, [], *_skills_table(drilled, width)] if drilled else lines


def _hints_line(hints: Sequence[int]) -> Line:
    """A bar for each game, or for each run of games where there are many."""
    if not hints:
        return [("No game has been finished here yet.", "")]
    run = ceil(len(hints) / _BARS)
    runs = [hints[max(end - run, 0) : end] for end in reversed(range(len(hints), 0, -run))]
    means = [sum(each) / len(each) for each in runs]
    lately = f", and lately {means[-1]:.1f}" if len(hints) > 1 else ""
    words = f" {sum(hints) / len(hints):.1f} a game over {plural(len(hints), 'game')}{lately}."
    return [(bar_chart(means), "chart"), (words, "")]


def _skills_table(skills: Sequence[Skill], width: int) -> list[Line]:
    rows: list[list[Line]] = []
    for skill in skills:
        accuracy, seconds = skill.accuracy or 0.0, skill.seconds
        rows.append(
            [
                [(skill.pattern, "bold")],
                [(str(len(skill.answers)), "")],
                [(gauge(accuracy, 10), "chart"), (f" {percent(accuracy):>4}", "")],
                [("-" if seconds is None else f"{seconds:.1f} s", "")],
                [(bar_chart(skill.times), "chart")],
            ]
        )
    return align_columns(("Pattern", ">Tries", "Right", ">Median", "*Times"), rows, width)
