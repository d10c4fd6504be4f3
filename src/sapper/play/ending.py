"""The end of a game: its result, the reason for a loss, and the puzzles that its mistakes make."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from sapper.core.dealing import Level
from sapper.core.figures import Figures, scorecard
from sapper.core.layout import Layout
from sapper.core.replay import Practice
from sapper.core.setup import day_of
from sapper.core.words import exact_time, listed, plural, sentence
from sapper.play import jobs
from sapper.play.adviser import with_proof
from sapper.play.attempt import HostedAttempt
from sapper.play.host import Job, Worker
from sapper.play.record import Result
from sapper.play.training.cards import search_game
from sapper.play.training.daily import read_daily
from sapper.play.training.log import Card
from sapper.play.view import Label, Notice

if TYPE_CHECKING:
    from sapper.solver.hints import Hint
    from sapper.solver.verdicts import Judgement

LONGEST_CODE = 240  #: The most characters of a share code that are shown.

_MAIN_FIGURES = ("Time", "Heading for", "3BV", "3BV/s", "Clicks", "IOE")
_REASONS = {
    Practice.HINT: "a hint",
    Practice.OVERLAY: "the overlay",
    Practice.UNDO: "an undo",
    Practice.BOT: "the bot",
    Practice.RETRY: "a retry",
    Practice.SEED: "a chosen seed",
    Practice.LAYOUT: "a chosen layout",
    Practice.RULES: "flags from a number",
}


class Ending:
    """What is known of the game that has just ended. It is empty while a game goes on."""

    def __init__(self, worker: Worker, changed: Callable[[], object]) -> None:
        """`changed` is called when the worker has judged the loss, or has found the puzzles."""
        self.notices: list[Notice] = []  #: The result, the figures and the share code.
        self.puzzles = 0  #: How many the game's mistakes have added.
        self._loss: Job[tuple[Judgement, Hint | None]] = Job(worker, changed)
        self._search: Job[list[Card]] = Job(worker, changed)

    def begin(self, attempt: HostedAttempt, next_level: Level | None) -> None:
        """Sum up a game that is over. A win offers `next_level`, if that is given."""
        record = attempt.record
        self.notices = _outcome(attempt, next_level)
        if attempt.game.lost and (replay := record.replay):
            self._loss.start(partial(jobs.explain_loss, replay))
        if record.number:
            search_game(record, attempt.host.saver.log, self._search, self._found)

    def clear(self) -> None:
        """Forget the game, and drop any work on it."""
        self._loss.cancel()
        self._search.cancel()
        self.notices, self.puzzles = [], 0

    @property
    def judgement(self) -> "Judgement | None":
        """The verdict on the move that lost, once it is known."""
        return self._loss.result[0] if self._loss.result else None

    @property
    def proof(self) -> "Hint | None":
        """The proof that the losing move overlooked, if there was one."""
        return self._loss.result[1] if self._loss.result else None

    @property
    def reason_for_loss(self) -> Notice:
        """Says that the game was lost, and why as soon as that is known."""
        if error := self._loss.error:
            return Notice(sentence(error), "You lost. The move cannot be judged.", "bad")
        notice = Notice(self.judgement.text if self.judgement else "", "You lost.", "bad")
        return with_proof(notice, self.proof) if self.proof else notice

    @property
    def about_puzzles(self) -> list[Notice]:
        """Says that the game's mistakes have become puzzles, if any have."""
        title = f"{plural(self.puzzles, 'puzzle')} added."
        return [Notice("", title, "key", tip="Press {drill} to drill.")] if self.puzzles else []

    def _found(self, puzzles: int) -> None:
        self.puzzles = puzzles


def _outcome(attempt: HostedAttempt, next_level: Level | None) -> list[Notice]:
    """Return what is said once a game is over, apart from the reason for a loss."""
    daily = [Notice(line, tone="bold")] if (line := _daily_line(attempt)) else []
    figures = attempt.record.figures
    main, further = _split_figures(figures) if figures else ([], [])
    if attempt.game.lost:
        tip = "Press {undo} to play on from just before, or {replay} to see the mines."
        tip = "Press {replay} for the review." if attempt.shows_mines else tip
        pace = main if figures and figures.estimated_seconds else []
        return [*daily, Notice(attempt.ruling, tone="faint", tip=tip), *pace]
    if daily:  # The share code would give the layout away.
        return [Notice("", "You won!", "good"), *daily, *main, *further]
    offer = Notice("", f"Ready for {next_level}?", "key", tip="Press {next_level}.")
    return [_win(attempt), *([offer] if next_level else []), *main, _code(attempt.layout), *further]


def text_to_share(attempt: HostedAttempt) -> str:
    """Return the daily puzzle's result, or else the share code; nothing before the game ends."""
    from sapper.formats.share_code import write_code

    return _daily_line(attempt) or (write_code(attempt.layout) if attempt.game.over else "")


def _daily_line(attempt: HostedAttempt) -> str:
    """Return the result of the first try at this daily puzzle, once that has ended."""
    day = day_of(attempt.record.setup)
    standing = day and read_daily(attempt.host.saver.log, day)
    return standing.line if standing and standing.ended else ""


def _win(attempt: HostedAttempt) -> Notice:
    """Say that a game was won, and what the win counts for."""
    record, remark = attempt.record, ""
    best = "" if attempt.best_before is None else exact_time(attempt.best_before)
    if record.result is Result.LOST:
        remark = "The loss that you undid stays on record."
    elif record.practice:
        reasons = listed(words for reason, words in _REASONS.items() if reason in record.practice)
        remark = f"With {reasons}, it is practice."
    elif attempt.new_best:
        remark = f"New best time! It was {best}." if best else "New best time!"
        return Notice(remark, "You won!", "good", stress=remark)
    elif best:
        remark = f"Your best is {best}."
    return Notice(remark, "You won!", "good")


def _split_figures(figures: Figures) -> tuple[list[Notice], list[Notice]]:
    """Return the few figures that any player reads, and those that are for speed players."""
    every = [Label(value, name) for name, value in scorecard(figures)]
    main = [label for label in every if label.name in _MAIN_FIGURES]
    further = [label for label in every if label not in main]
    return [Notice(labels=tuple(main))], [Notice(labels=tuple(further))]


def _code(layout: Layout) -> Notice:
    """Show the share code, where it is short enough to read."""
    from sapper.formats.share_code import write_code

    # A code spends a bit or more on each mine, so a huge one need not be written to be ruled out.
    code = write_code(layout) if layout.mine_total < 6 * LONGEST_CODE else ""
    if not 0 < len(code) <= LONGEST_CODE:
        return Notice(tip="The share code is too long to show: {copy} copies it.")
    return Notice("", "Share code", "faint", labels=(Label(code, tone=""),))
