"""Progress: what the lessons, drills, hints and daily puzzles add up to, and what to do next."""

import time
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import NamedTuple

from sapper.core.dealing import ALL_SAFE, Level
from sapper.core.words import percent, plural
from sapper.drawing.charts import bar_chart, gauge
from sapper.drawing.tables import Line, align_columns
from sapper.play.training.course import course_files
from sapper.play.training.daily import Daily, read_daily
from sapper.play.training.log import Log
from sapper.play.training.skills import Skill, drill_level, read_skills

_GAMES_PLOTTED = 200
_BARS = 20
_ANSWERS_TO_JUDGE = 3
_WEAK = 2.0
_COSTLY_SECONDS = 1.0  # In each game.


class NextStep(NamedTuple):
    """The one thing to practise next: a lesson, or else a drill of one pattern or of all."""

    text: str
    lesson: str | None = None
    pattern: str | None = None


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
    def next_step(self) -> NextStep:
        """Mistakes that are due come first, then the weakest pattern, then the next lesson."""
        weakest = max(filter(_can_be_judged, self.skills), key=lambda it: it.weakness, default=None)
        lesson = next((name for name in self.lessons if name not in self.finished), None)
        if self.due:
            return NextStep(f"Drill your own {'mistake' if self.due == 1 else 'mistakes'}.")
        if weakest and (weakest.weakness >= _WEAK or not lesson):
            return NextStep(
                f"Drill {weakest.pattern}, your weakest pattern.", None, weakest.pattern
            )
        if lesson:
            return NextStep(f"Take the lesson '{lesson}'.", lesson)
        return NextStep("Drill some fresh puzzles.")


def _can_be_judged(skill: Skill) -> bool:
    # The cost of all-safe is the time spent looking for a move, which no drill teaches.
    costly = skill.cost >= _COSTLY_SECONDS and skill.pattern != ALL_SAFE
    return costly or len(skill.answers) >= _ANSWERS_TO_JUDGE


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


def progress_lines(progress: Progress, how: str, width: int) -> list[Line]:
    """Return the progress as lines of text. `how` says how to take the next step."""
    done, lessons, daily = len(progress.finished), len(progress.lessons), progress.daily
    due = f"{plural(progress.due, 'puzzle')} due from your own mistakes"
    due += ", so far" if progress.unsearched else ""
    streak = f"Streak {daily.streak:,}, best {daily.best_streak:,}"
    rows: dict[str, Line] = {
        "Next": [(progress.next_step.text, "bold"), (f" {how}", "faint")],
        "Lessons": [(gauge(done / lessons, _BARS), "chart"), (f" {done} of {lessons}", "")],
        "Drills": [(f"{due}. Level: {progress.level}.", "")],
        "Daily": [(f"{streak}. Today ({daily.level}): {daily.outcome}.", "")],
        "Hints": _hints_line(progress.hints),
    }
    lines = [[(f"{name:9}", "key"), *line] for name, line in rows.items()]
    drilled = [skill for skill in progress.skills if skill.answers]
    return [*lines, [], *_skills_table(drilled, width)] if drilled else lines


def _hints_line(hints: Sequence[int]) -> Line:
    """Return a chart of hints: a bar for each game, or for each group if there are many."""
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
