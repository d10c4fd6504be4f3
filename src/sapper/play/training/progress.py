"""Progress: what the lessons, drills, hints and daily puzzles add up to, as figures and lines."""

import time
from collections.abc import Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.core.words import percent, plural
from sapper.drawing.characters import bar_chart, gauge
from sapper.drawing.tables import Line, align_columns
from sapper.play.training.course import course_files
from sapper.play.training.daily import Daily, read_daily
from sapper.play.training.log import Log
from sapper.play.training.skills import Skill, drill_level, read_skills

_GAMES_PLOTTED, _BARS = 200, 20
_ANSWERS_TO_JUDGE = 3
_WEAK = 2.0


class Advice(NamedTuple):
    """The one thing to practise next: a lesson, or else a drill of one pattern or of all."""

    text: str
    lesson: str | None = None
    pattern: str | None = None

    @property
    def command(self) -> str:
        """The command that does it."""
        if self.lesson:
            return f"sapper learn {self.lesson}"
        return f"sapper drill --pattern {self.pattern}" if self.pattern else "sapper drill"


class Progress(NamedTuple):
    """All that is shown of the player's training."""

    lessons: list[str]  #: The names of the course's lessons.
    finished: list[str]  #: Of those that are finished.
    level: Level  #: Of fresh puzzles.
    due: int
    unsearched: bool  #: Whether some games are still to be searched for mistakes.
    skills: list[Skill]  #: Of the patterns that were drilled.
    hints: list[int]  #: In each of the latest games, oldest first.
    daily: Daily

    @property
    def begun(self) -> bool:
        """Whether a lesson was finished or a puzzle answered."""
        return bool(self.finished or self.skills)

    @property
    def advice(self) -> Advice:
        """Mistakes that are due come first, then the weakest pattern, then the next lesson."""
        judged = [it for it in self.skills if len(it.answers) >= _ANSWERS_TO_JUDGE or it.cost]
        weakest = max(judged, key=lambda it: it.weakness, default=None)
        lesson = next((name for name in self.lessons if name not in self.finished), None)
        if self.due:
            return Advice(f"Drill your own {'mistake' if self.due == 1 else 'mistakes'}.")
        if weakest and (weakest.weakness >= _WEAK or not lesson):
            return Advice(f"Drill {weakest.pattern}, your weakest pattern.", None, weakest.pattern)
        if lesson:
            return Advice(f"Take the lesson '{lesson}'.", lesson)
        return Advice("Drill some fresh puzzles.")


def read_progress(log: Log) -> Progress:
    """Return the progress as it stands now."""
    names, bookmarks = list(course_files()), log.bookmarks()
    return Progress(
        lessons=names,
        finished=[name for name in names if name in bookmarks and bookmarks[name].finished],
        level=drill_level(log),
        due=log.count_due(time.time()),
        unsearched=bool(log.unsearched(1)),
        skills=[
            skill for skill in read_skills(log, log.pattern_costs()) if skill.answers or skill.cost
        ],
        hints=log.hints_taken(_GAMES_PLOTTED),
        daily=read_daily(log, date.today()),
    )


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
    streak = f"Streak {daily.streak:,}, best {daily.best_streak:,}"
    rows: dict[str, Line] = {
        "Next": [(progress.advice.text, "bold"), (f" {how}", "faint")],
        "Lessons": [(gauge(done / lessons, _BARS), "chart"), (f" {done} of {lessons}", "")],
        "Drills": [
            (f"{due}{', so far' * progress.unsearched}. Level: {progress.level}.", ""),
        ],
        "Daily": [(f"{streak}. Today ({daily.level}): {daily.outcome}.", "")],
        "Hints": _hints_line(progress.hints),
    }
    lines = [[(f"{name:9}", "key"), *line] for name, line in rows.items()]
    drilled = [skill for skill in progress.skills if skill.answers]
    return [*lines, [], *_skills_table(drilled, width)] if drilled else lines


def _hints_line(hints: Sequence[int]) -> Line:
    """A bar for each game, or for each run of games where there are many."""
    if not hints:
        return [("No game has been finished yet.", "")]
    run = -(-len(hints) // _BARS)
    means = [fmean(hints[max(end - run, 0) : end]) for end in range(len(hints), 0, -run)][::-1]
    lately = f", and lately {means[-1]:.1f}" * (len(hints) > 1)
    words = f" {fmean(hints):.1f} a game over {plural(len(hints), 'game')}{lately}."
    return [(bar_chart(means, from_zero=True), "chart"), (words, "")]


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
                [(bar_chart(skill.times, from_zero=True), "chart")],
            ]
        )
    return align_columns(("Pattern", ">Tries", "Right", ">Median", "*Times"), rows, width)
