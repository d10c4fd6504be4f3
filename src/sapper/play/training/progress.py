"""Progress: what the lessons, drills, hints and daily puzzles add up to, and what to do next."""

import time
from collections.abc import Sequence
from datetime import date
from math import ceil
from typing import NamedTuple

from sapper.core.dealing import ALL_SAFE, Level
from sapper.core.words import percent, plural
from sapper.drawing.charts import bar_chart, gauge, plot
from sapper.drawing.tables import Line, align_columns
from sapper.play.training.course import course_files
from sapper.play.training.daily import Daily, read_daily
from sapper.play.training.log import Log, RunKind
from sapper.play.training.rating import Rating, nearest_rung
from sapper.play.training.skills import Skill, read_skills

_GAMES_PLOTTED = 200
_RATINGS_PLOTTED = 200
_BARS = 20
_ANSWERS_TO_JUDGE = 10
_WEAK = 3.5  # A drill is meant to have a third of its answers wrong, which weighs less than this.
_COSTLY_SECONDS = 1.0  # In each game.
_PRACTISED_MINES = 40  # One who has cleared Intermediate unaided is sent to no lesson.


class NextStep(NamedTuple):
    """The one thing to practise next: a lesson, or else a drill of one pattern or of all."""

    text: str
    lesson: str | None = None
    pattern: str | None = None


class Progress(NamedTuple):
    """All that is shown of the player's training."""

    lessons: list[str]  #: The names of the course's lessons.
    finished: list[str]  #: Of those that are finished.
    with_hints: list[str]  #: Of those that were never finished without help.
    mines_cleared: int  #: The most in any win that counts.
    ratings: list[tuple[float, Rating]]  #: With their Unix times, from the earliest to the latest.
    scores: dict[RunKind, list[int]]  #: Of each run, oldest first.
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
    def rating(self) -> Rating:
        """The player's rating."""
        return self.ratings[-1][1] if self.ratings else Rating()

    @property
    def level(self) -> Level:
        """The level of the puzzles that have that rating."""
        return nearest_rung(self.rating.points)[0]

    @property
    def next_lesson(self) -> str | None:
        """The first lesson that is not finished without help, and that no win has outgrown."""
        needed = self.lessons[bool(self.mines_cleared) :]  # The first teaches the rules.
        if self.mines_cleared >= _PRACTISED_MINES:
            needed = self.lessons[self.lessons.index(self.finished[-1]) :] if self.finished else []
        left = set(needed).difference(self.finished).union(self.with_hints)
        return next((name for name in self.lessons if name in left), None)

    @property
    def next_step(self) -> NextStep:
        """Mistakes that are due come first, then the weakest pattern, then the next lesson."""
        weakest = max(filter(_can_be_judged, self.skills), key=lambda it: it.weakness, default=None)
        lesson = self.next_lesson
        if self.due:
            return NextStep(f"Drill your own {'mistake' if self.due == 1 else 'mistakes'}.")
        if weakest and (weakest.weakness >= _WEAK or not lesson):
            return NextStep(
                f"Drill {weakest.pattern}, your weakest pattern.", None, weakest.pattern
            )
        if lesson:
            again = " again, without hints" if lesson in self.with_hints else ""
            return NextStep(f"Take the lesson '{lesson}'{again}.", lesson)
        return NextStep("Drill some fresh puzzles." if self.ratings else "Drill, to get a rating.")


def _can_be_judged(skill: Skill) -> bool:
    # The cost of all-safe is the time spent looking for a move, which no drill teaches.
    costly = skill.cost >= _COSTLY_SECONDS and skill.pattern != ALL_SAFE
    return costly or len(skill.answers) >= _ANSWERS_TO_JUDGE


def read_progress(log: Log) -> Progress:
    """Return the progress as it stands now."""
    names, bookmarks = list(course_files()), log.bookmarks()
    finished = [name for name in names if name in bookmarks and bookmarks[name].finished]
    return Progress(
        lessons=names,
        finished=finished,
        with_hints=[name for name in finished if not bookmarks[name].unaided],
        mines_cleared=log.most_mines_cleared(),
        ratings=log.ratings(_RATINGS_PLOTTED),
        scores={kind: log.scores(kind) for kind in RunKind},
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
    helped, lessons, daily = len(progress.with_hints), len(progress.lessons), progress.daily
    done = len(progress.finished) - helped
    course = f" {done} of {lessons}" + (f", and {helped} with hints" if helped else "")
    streak = f"Streak {daily.streak:,}, best {daily.best_streak:,}"
    rows: dict[str, Line] = {
        "Next": [(progress.next_step.text, "bold"), (f" {how}", "faint")],
        "Lessons": [(gauge(done / lessons, _BARS), "chart"), (course, "")],
        "Rating": [(rating_words(progress), "")],
        "Mistakes": [(due_words(progress), "")],
        "Runs": [(" ".join(_run_words(*it) for it in progress.scores.items()), "")],
        "Daily": [(f"{streak}. Today ({daily.level}): {daily.outcome}.", "")],
        "Hints": _hints_line(progress.hints),
    }
    lines = [[(f"{name:9}", "key"), *line] for name, line in rows.items()]
    if progress.ratings[1:]:
        lines += [], *_rating_plot(progress.ratings, width)
    drilled = [skill for skill in progress.skills if skill.answers]
    return [*lines, [], *_skills_table(drilled, width)] if drilled else lines


def rating_words(progress: Progress) -> str:
    """Say what the rating is, and how far to trust it."""
    rating = progress.rating
    if not progress.ratings:
        return "None yet: drills and runs give one."
    unsure = " It is still settling." if rating.provisional else ""
    return f"{rating}, among {progress.level} puzzles.{unsure}"


def due_words(progress: Progress) -> str:
    """Say how many of the player's mistakes are due as puzzles."""
    if progress.unsearched and not progress.due:
        return "Some games are still to be searched. A drill does that."
    return f"{plural(progress.due, 'puzzle')} due{', so far' if progress.unsearched else ''}."


def _rating_plot(ratings: Sequence[tuple[float, Rating]], width: int) -> list[Line]:
    first, last = (str(date.fromtimestamp(ratings[end][0])) for end in (0, -1))
    points = [rating.points for _, rating in ratings]
    return plot("Rating, answer by answer", points, (first, last), width, decimals=0)


def _run_words(kind: RunKind, scores: Sequence[int]) -> str:
    best = f"best {max(scores)}, last {scores[-1]}" if scores else "not tried"
    return f"{kind.title()}: {best}."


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
