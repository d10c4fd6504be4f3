"""Progress: what the lessons, drills, hints and daily puzzles add up to, and what to do next."""

import time
from datetime import date
from typing import NamedTuple

from sapper.core.dealing import Level
from sapper.play.training.course import course_files
from sapper.play.training.daily import Daily, read_daily
from sapper.play.training.log import Log
from sapper.play.training.skills import Skill, drill_level, read_skills

_GAMES_PLOTTED = 200
_ANSWERS_TO_JUDGE = 3
_WEAK = 2.0
_COSTLY_SECONDS = 1.0  # In each game.
# A pause that is put down to this went on finding the place, and not on the deduction.
_FINDING = "all-safe"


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
        weakest = max(filter(_can_be_judged, self.skills), key=lambda it: it.weakness, default=None)
        lesson = next((name for name in self.lessons if name not in self.finished), None)
        if self.due:
            return Advice(f"Drill your own {'mistake' if self.due == 1 else 'mistakes'}.")
        if weakest and (weakest.weakness >= _WEAK or not lesson):
            return Advice(f"Drill {weakest.pattern}, your weakest pattern.", None, weakest.pattern)
        if lesson:
            return Advice(f"Take the lesson '{lesson}'.", lesson)
        return Advice("Drill some fresh puzzles.")


def _can_be_judged(skill: Skill) -> bool:
    costly = skill.cost >= _COSTLY_SECONDS and skill.pattern != _FINDING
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
