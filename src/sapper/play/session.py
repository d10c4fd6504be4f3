"""The session: one attempt after another, and what the player's commands do to them."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import NamedTuple

from sapper.core.errors import SapperError
from sapper.core.game import Action, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.position import FLAG
from sapper.core.replay import Practice
from sapper.core.setup import Setup, day_of
from sapper.core.words import sentence
from sapper.play import jobs
from sapper.play.attempt import HostedAttempt
from sapper.play.coach import Coach, Notice
from sapper.play.host import Host, Worker, ignore
from sapper.play.record import Record
from sapper.play.training.cards import SEARCH, search_game
from sapper.play.training.daily import daily_game, read_daily

# An ordinary layout up to this size is dealt within a frame, so it needs no worker.
_DEALT_AT_ONCE = 20_000
# A wait shorter than this is not worth a word.
_NOTICEABLE = 0.25
_NOT_SAVED = "Games are not being saved:"


class _Deal(NamedTuple):
    """A first cell that waits for its layout."""

    cell: Cell
    own: bool  # The player chose it; a start cell is no move of theirs.


class Session:
    """The game in play, and the commands that a front end passes on.

    Slow work goes to the host's worker, and `on_change` is called when it has ended.
    """

    attempt: HostedAttempt
    coach: Coach
    cursor: Cell

    def __init__(self, first: Setup | Record, host: Host) -> None:
        """Begin a new game, or resume a saved one."""
        self.host = host
        self.on_change: Callable[[], object] = ignore
        self.notices: list[Notice] = []  #: They stay until the next move.
        self.refusal: SapperError | None = None  #: Why the layout could not be dealt.
        self.bot_playing = False
        self._series = first if isinstance(first, Setup) else replace(first.setup, seed=None)
        self.newcomer = not (host.saver.log and host.saver.log.has_won())  #: Has never won.
        self.puzzles_added = 0  #: How many puzzles the game that has just ended has made.
        self._number = 1  # The place of this game in the seed's series.
        self._dealing: _Deal | None = None
        self._busy_since = self._saved_at = host.clock()
        self._trouble_told = ""
        self._start(first)

    def begin(self, setup: Setup | None = None) -> None:
        """Leave this game for a new one; by default, the next of the same kind."""
        if setup is None and Practice.LAYOUT not in self.attempt.record.practice:
            self._series, self._number = self.next_setup, self._number + 1
        else:
            self._series, self._number = setup or self.next_setup, 1
        self._leave(for_good=not self.daily)  # A stray key must not cost the day's one try.
        self._start(self._series.in_series(self._number))

    def begin_daily(self, day: date) -> None:
        """Go to a day's puzzle. The game in play is kept, to be resumed another time."""
        if self.daily == day:
            return
        try:
            first = daily_game(self.host.saver, day)
        except SapperError as error:
            self.say(sentence(error), tone="bad")
            return
        self._leave(for_good=False)
        self._start(first)

    @property
    def daily(self) -> date | None:
        """The date whose daily puzzle is being played, if one is."""
        return day_of(self.attempt.record.setup)

    @property
    def daily_line(self) -> str:
        """The result to share, once the first try at this daily puzzle has ended."""
        day, log = self.daily, self.host.saver.log
        standing = read_daily(log, day) if day and log else None
        return standing.line if standing and standing.ended else ""

    @property
    def next_setup(self) -> Setup:
        """The setup for another game like this one. After a given layout, it is the usual one."""
        record = self.attempt.record
        if Practice.LAYOUT in record.practice:
            return Setup.usual(record.setup.board)
        if self.daily:
            return replace(record.setup, seed=None, start=None)
        return replace(record.setup, seed=self._series.seed, start=self._series.start)

    def retry(self) -> None:
        """Begin this layout again."""
        if self.attempt.game.layout is None:
            self.say("There is no layout to retry until a cell is open.")
        else:
            self._leave()
            self._load(self.attempt.retry())

    @property
    def dealing(self) -> Cell | None:
        """The cell that waits for its layout."""
        return self._dealing.cell if self._dealing and not self.refusal else None

    @property
    def busy(self) -> bool:
        """Whether a deal or a flood is under way. No move may be made until it is over."""
        return bool(self._dealing) or self.attempt.flooding

    @property
    def bot_thinking(self) -> bool:
        """Whether the bot has been asked for a move that it has not yet made."""
        return self.host.worker.busy_with("bot")

    @property
    def waiting(self) -> bool:
        """Whether the screen should be redrawn at each tick, even if nothing else happens."""
        return self.busy or self.host.worker.busy_with("analysis") or bool(self._trouble_told)

    def tick(self) -> None:
        """Call this a few times a second: it saves the clock, and lets the bot play on."""
        if (now := self.host.clock()) >= self._saved_at + 1:
            self._saved_at = now
            if self.attempt.seconds != self.attempt.record.seconds:
                self.attempt.save()
            self.host.saver.catch_up()
        if self.bot_playing:
            self.bot_move()

    def move(self, move: Move) -> None:
        """Make a move. The first open waits until its layout has been dealt."""
        if self.attempt.needs_deal(move):
            self._deal(_Deal(move.cell, own=True))
        elif self.attempt.play(move):
            self._moved(move)

    def undo(self) -> None:
        """Take back the last move."""
        if move := self.attempt.undo():
            self.cursor = move.cell
            self._moved(move)
        elif not self.attempt.game.won:
            self.say("There is nothing to undo.")

    def bot_move(self) -> None:
        """Let the bot open one cell, unless it is still thinking about the last."""
        game = self.attempt.game
        if not (game.over or self.busy or self.bot_thinking):
            self.attempt.use_help(Practice.BOT)
            work = partial(jobs.best_move, game.position, game.seen)
            self.host.worker.ask("bot", work, self._bot_chose, self._bot_failed)

    def start_bot(self) -> None:
        """Let the bot play on, a move at each tick."""
        self.bot_playing = not self.attempt.game.over
        self.bot_move()

    def stop_bot(self) -> None:
        """Take the game back from the bot."""
        self.bot_playing = False
        self.host.worker.drop("bot")

    def answer_refusal(self, ask_less: bool) -> None:
        """Go on after a layout could not be dealt.

        With `ask_less`, deal again without the level; or without no-guess, if there was no level.
        """
        waiting, self._dealing, self.refusal = self._dealing, None, None
        if ask_less and waiting:
            record = self.attempt.record
            ordinary = replace(record.setup, no_guess=False, first_click=None)
            record.setup = replace(record.setup, level=None) if record.setup.level else ordinary
            self._deal(waiting)

    def say(self, text: str, title: str = "", tone: str = "") -> None:
        """Say something until the next move."""
        self.notices = [Notice(text, title, tone)]

    def news(self) -> list[Notice]:
        """Return all that there is to tell the player now."""
        if (trouble := str(self.host.saver.trouble or "")) != self._trouble_told:
            self._trouble_told = trouble
            self.notices = [notice for notice in self.notices if notice.title != _NOT_SAVED]
            if trouble:
                self.notices.append(Notice(f"{trouble}.", _NOT_SAVED, "bad"))
        if self.busy:
            if self.refusal or self.host.clock() <= self._busy_since + _NOTICEABLE:
                return []
            return [Notice("Dealing..." if self._dealing else "Opening...", tone="faint")]
        return [*self.notices, *filter(None, [self.coach.notice])]

    def preload(self) -> None:
        """Start the worker now, if the first click will need it."""
        if self.attempt.game.layout is None and self.attempt.record.setup.no_guess:
            self.host.worker.ask("preload", jobs.load_dealer, ignore, ignore)

    def _leave(self, *, for_good: bool = True) -> None:
        self.stop_bot()
        self.host.worker.drop("deal", SEARCH)
        self.coach.dismiss()
        if for_good:
            self.attempt.abandon()
        else:
            self.attempt.save()
        self.notices, self._dealing, self.puzzles_added = [], None, 0

    def _start(self, game: Setup | Record) -> None:
        """Begin a new game, or resume a saved one."""
        if isinstance(game, Setup):
            self._load(Record.new(game))
            return
        self._load(game)
        if self.attempt.game.over:
            self._position_changed()
        else:
            self.say("This is the game that you left.", "Resumed.", "key")

    def _load(self, record: Record) -> None:
        self.attempt = HostedAttempt(record, self.host)
        self.attempt.on_flood_end = self._flood_ended
        self.coach = Coach(self.attempt, self.host, self._changed)
        start = record.layout.start if record.layout else record.setup.start
        last = next((move for _, move in reversed(record.events) if move), None)
        self.cursor = last.cell if last else start or record.setup.board.grid.middle
        if start and not record.events:
            if record.layout:
                self.attempt.open_start(start)
            else:
                self._deal(_Deal(start, own=False))

    def _changed(self) -> None:
        self.on_change()

    def _deal(self, first: _Deal) -> None:
        setup, worker = self.attempt.record.setup, self.host.worker
        self._dealing, self._busy_since = first, self.host.clock()
        worker.drop("bot")
        if not setup.no_guess and setup.board.grid.size <= _DEALT_AT_ONCE:
            worker = Worker()
        work = partial(jobs.deal, setup, first.cell)
        worker.ask("deal", work, partial(self._dealt, first), self._refused)

    def _dealt(self, first: _Deal, layout: Layout) -> None:
        self._dealing = None
        if first.own:
            self.attempt.play(move := Move(Action.OPEN, first.cell), layout)
            self._moved(move)
        else:
            self.attempt.open_start(first.cell, layout)
            self._position_changed()
        self._changed()

    def _refused(self, error: SapperError) -> None:
        self.refusal, self.bot_playing = error, False
        self._changed()

    def _moved(self, move: Move) -> None:
        self.notices = []
        self.host.worker.drop("bot")
        if move.opens:
            self._position_changed()
        else:
            self.coach.flags_changed()

    def _position_changed(self) -> None:
        if self.attempt.flooding:  # `_flood_ended` comes back here.
            self._busy_since = self.host.clock()
            self.coach.dismiss()
        else:
            self.bot_playing = self.bot_playing and not self.attempt.game.over
            self.coach.position_changed(
                self.attempt.record.replay if self.attempt.game.lost else None
            )
            if (ruling := self.attempt.ruling) and not self.attempt.game.lost:
                self.notices.append(Notice(ruling, tone="key"))
            self._search_for_mistakes()

    def _search_for_mistakes(self) -> None:
        """If the game has ended, have the worker turn its mistakes into puzzles."""
        record, log, self.puzzles_added = self.attempt.record, self.host.saver.log, 0
        self.host.worker.drop(SEARCH)
        if self.attempt.game.over and log and record.number:
            self.newcomer = self.newcomer and not log.has_won()
            search_game(record, log, self.host.worker, self._puzzles_found)

    def _puzzles_found(self, count: int) -> None:
        self.puzzles_added = count
        self._changed()

    def _flood_ended(self) -> None:
        self._position_changed()
        self._changed()

    def _bot_chose(self, cell: Cell) -> None:
        self.cursor = cell
        if self.attempt.game[cell] == FLAG:
            self.move(Move(Action.UNFLAG, cell))
        self.move(Move(Action.OPEN, cell))
        self._changed()

    def _bot_failed(self, error: SapperError) -> None:
        self.bot_playing = False
        self.say(sentence(error), "The bot has stopped.", "bad")
        self._changed()
