"""The attempt: a game being played, with its clock, its clicks and the help that was used."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Self

from sapper.core.board import Board
from sapper.core.errors import SapperError
from sapper.core.figures import measure_game
from sapper.core.game import Action, Changed, Game, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.pointer import Spot
from sapper.core.position import COVERED, FLAG
from sapper.core.replay import Event, Practice, Verdict, WastedClick
from sapper.core.setup import Setup, day_of
from sapper.play.host import Host, Job, ignore
from sapper.play.record import Record, Result
from sapper.solver.dealer import deal_setup

if TYPE_CHECKING:
    from sapper.solver.explaining.wording import Words
    from sapper.solver.fair import FairGame
    from sapper.solver.hints import Hint

# On a larger board a flood can take long enough to be felt, so it goes to the worker.
# So does every move of a fair game, which may take a count.
_FLOODED_AT_ONCE = 100_000


class Stopwatch:
    """Adds up the time for which it has run. `clock` gives the time in seconds."""

    def __init__(self, clock: Callable[[], float], seconds: float = 0.0) -> None:
        self._clock = clock
        self._before = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        """Its reading, to the millisecond."""
        running = 0.0 if self._since is None else max(self._clock() - self._since, 0.0)
        return round(self._before + running, 3)

    @property
    def running(self) -> bool:
        """Whether it is running."""
        return self._since is not None

    def run(self, running: bool) -> None:
        """Let it run, or stop it."""
        if not running:
            self._before, self._since = self.seconds, None
        elif self._since is None:
            self._since = self._clock()


class HostedAttempt:  # pylint: disable=too-many-public-methods
    """An attempt with a host to time and save it. Every change to its game passes through here."""

    def __init__(
        self, record: Record, host: Host | None = None, flood_ended: Callable[[], object] = ignore
    ) -> None:
        """Begin or resume a record's game. `flood_ended` is called when `flooding` ends."""
        self.record = record
        self.host = host = host or Host()
        self.paused = False
        self._flags_follow = False  # Whether `flag_around` is due for each number of a new open.
        # For an action that made several moves: how many, by the count of moves that it led to.
        self._made_together: dict[int, int] = {}
        self.begun = bool(record.events)  #: Nothing is saved until the player has moved.
        record.paused |= self.begun  # The clock stood still until the game was resumed.
        self.best_before = host.saver.best_time(record.setup)
        self._stopwatch = Stopwatch(host.clock, record.seconds)
        self._flood: Job[None] = Job(host.worker, flood_ended)
        self._fair: FairGame | None = None
        if record.setup.fair:
            self._fair = self._fair_game()
            self.game: Game = self._fair
        elif record.layout and record.given:
            self.game = Game(record.layout, ())
        else:
            self.game = Game.new(record.setup.board, self._dealt_layout)
        self.changed = Changed(self.game.grid)  #: The cells that the last move or undo changed.
        self._apply(record.events)

    @classmethod
    def begin(cls, setup: Setup, host: Host | None = None) -> Self:
        """Check a setup and begin it, with its start cell open. The caller waits for the deal."""
        setup.check()
        setup.check_density()
        attempt = cls(Record.new(setup), host)
        if setup.start is not None:
            attempt.open_start(setup.start)
        return attempt

    @property
    def layout(self) -> Layout:
        """The layout, which must have been dealt."""
        assert self.record.layout is not None
        return self.record.layout

    @property
    def seconds(self) -> float:
        """The clock's reading."""
        return self._stopwatch.seconds

    @property
    def flooding(self) -> bool:
        """Whether the worker is still making the last move. No other may be made meanwhile."""
        return self._flood.running

    @property
    def protected(self) -> bool:
        """Whether the next cell is safe to open, whichever it is."""
        return self.game.is_protected(self.record.setup.first_click)

    @property
    def new_best(self) -> bool:
        """Whether this is the quickest win of its kind."""
        if self.record.result is not Result.WON or not self.record.counted:
            return False
        if self.best_before is None:
            return not self.host.saver.trouble
        return self.seconds < self.best_before

    @property
    def fair(self) -> bool:
        """Whether the fair rule decides the next guess. It ends when a loss shows the layout."""
        return self.record.setup.fair and self.record.result is not Result.LOST

    @property
    def shows_mines(self) -> bool:
        """Whether to show every mine. A lost no-guess game hides them, so that play can go on."""
        return self.game.won or (self.game.lost and not self.record.setup.no_guess)

    @property
    def ruling(self) -> str:
        """A sentence on how the fair rule decided the last open; empty if it had no part."""
        verdicts = list(self._fair.verdicts.values()) if self._fair else []
        just_undone = any(move is None for _, move in self.record.events[-1:])
        if self._fair and not self.fair and not verdicts and (self.game.lost or just_undone):
            return "A loss has shown the layout, so it is fixed, and no guess is spared."
        if Verdict.UNKNOWN in verdicts:
            return "That position was too hard to count, so the layout stayed as it was."
        if Verdict.NEEDLESS_GUESS in verdicts:
            return "In a fair game such a guess is a mine."
        if Verdict.FORCED_GUESS in verdicts:
            return "That guess was forced, so it was safe."
        return ""

    def retry(self) -> Record:
        """Return the record of a fresh try at this layout."""
        setup = replace(self.record.setup, seed=None, start=self.layout.start)
        practice = {Practice.RETRY} | self.record.practice & {Practice.LAYOUT}
        return Record(setup, self.layout, practice=practice)

    def needs_deal(self, move: Move) -> bool:
        """Whether a move is the first open, which a layout must be dealt for."""
        game = self.game
        return game.layout is None and move.action is Action.OPEN and bool(game.targets(move))

    def deal(self, cell: Cell) -> None:
        """Deal the layout now if there is none, as if `cell` were the first, and open nothing."""
        if self.game.layout is None:
            self._take_layout(deal_setup(self.record.setup, cell))
            self.game.deal(cell)

    def open_start(self, cell: Cell, dealt: Layout | None = None) -> None:
        """Open the cell that the game begins with. That is no move of the player's."""
        self.record.preopened = True
        self.begun |= self._is_daily  # Or quitting would wipe out the time spent on studying it.
        self._play(Move(Action.OPEN, cell), dealt)

    def play(self, move: Move, dealt: Layout | None = None) -> bool:
        """Make a move, and return whether it changed anything. If not, it is still a click.

        A move that needs a deal takes the layout `dealt`, or else deals one now.
        """
        if not self.game.targets(move):
            if self.begun and not self.game.over:
                self._add_wasted_click(move)
            return False
        self._play(move, dealt, own=True)
        return True

    def flag_around(self, cell: Cell) -> bool:
        """Flag the neighbours of a number that has only as many covered ones as mines.

        Returns whether any was flagged. The classic rules have no such action, so it is practice.
        """
        return self._flag_around([self.game.grid.index(cell)], moves_before=0)

    def undo(self) -> Move | None:
        """Take back the last action and return its first move. A win or a start cell stays."""
        moves = self.game.moves
        count = self._made_together.get(len(moves), 1)
        if len(moves) - count < self.record.preopened or self.game.won:
            return None
        self._made_together.pop(len(moves), None)
        self.record.practice.add(Practice.UNDO)
        self.record.resumable = True
        self._add_events([None] * count)
        return moves[-count]

    def use_help(self, reason: Practice) -> None:
        """Make this game practice. Before the deal, a hint or the overlay gives nothing away."""
        harmless = self.game.layout is None and reason in (Practice.HINT, Practice.OVERLAY)
        if not harmless and (reason is Practice.HINT or reason not in self.record.practice):
            self.record.practice.add(reason)
            self.record.hints += reason is Practice.HINT
            self.save()

    def hint(self, cell: Cell | None, words: "Words") -> "Hint":
        """Return a hint, or the proof for a cell, and note the help. The caller waits for it."""
        from sapper.play import jobs
        from sapper.solver import hints

        if self.protected:
            cell = cell or self.game.grid.middle
            text = f"The first {words.cell} that you open is always safe. Try {words.name(cell)}."
            return hints.Hint(cell, 0.0, text, summary=text)
        found = jobs.advise(self.game.position, self.game.seen, cell, words=words, fair=self.fair)
        self.use_help(Practice.HINT)
        return found

    def point(self, spot: Spot) -> None:
        """Note where the pointer is, unless the game is paused or over."""
        if not (self.paused or self.game.over):
            self.record.path.add(self.seconds, spot, self.game.grid)

    def pause(self, paused: bool) -> None:
        """Stop the clock, or let it go on."""
        self.paused = paused
        self.record.paused |= paused and self._stopwatch.running
        self._run_clock()
        self.save()

    def leave(self, *, for_good: bool = True) -> None:
        """Stop playing. Unless that is `for_good`, an unfinished game can be resumed."""
        self._flood.cancel()
        if for_good:
            self.record.end(Result.ABANDONED)
        self.save()

    def save(self) -> None:
        """Bring the saved record up to date."""
        if self.begun:
            self.record.seconds = self.seconds
            self.host.saver.save(self.record)

    @property
    def _is_daily(self) -> bool:
        return day_of(self.record.setup) is not None

    @property
    def _stamp(self) -> float:
        """The time to record for a click, which is never before that of the last one."""
        latest = [it.seconds for it in self.record.events[-1:]]
        return max([self.seconds, *latest, *(it.seconds for it in self.record.wasted[-1:])])

    def _dealt_layout(self, _board: Board, cell: Cell) -> Layout:
        """Give the game the record's layout, or deal one if the game is played directly."""
        return self.record.layout or deal_setup(self.record.setup, cell)

    def _fair_game(self) -> "FairGame":
        from sapper.solver.fair import FairGame

        setup = self.record.setup
        game = FairGame.dealt_by(setup.board, self._dealt_layout, setup.seed)
        if self.record.layout:
            game.deal(game.grid.middle)
        return game

    def _play(self, move: Move, dealt: Layout | None, *, own: bool = False) -> None:
        if self.needs_deal(move):
            self._take_layout(dealt or deal_setup(self.record.setup, move.cell))
        self.begun = self.begun or own
        self.record.clicks += 1
        self._flags_follow = move.opens and self.host.preferences["auto_flag"]
        self._add_events([move])

    def _flag_around(self, indices: Iterable[int], moves_before: int) -> bool:
        """Do `flag_around` for some cells. One undo takes back all, and `moves_before` more."""
        game, signs, mines = self.game, "".join(self.game.rows), set[int]()
        for index in () if game.over else indices:
            if signs[index] in "12345678":
                hidden = [it for it in game.grid.around(index) if signs[it] in (COVERED, FLAG)]
                if len(hidden) == int(signs[index]):
                    mines.update(it for it in hidden if signs[it] == COVERED)
        if mines:
            self.record.practice.add(Practice.RULES)
            self.record.clicks += len(mines)
            self.begun |= not moves_before
            self._made_together[len(game.moves) + len(mines)] = moves_before + len(mines)
            self._add_events([Move(Action.FLAG, game.grid.cell(it)) for it in sorted(mines)])
        return bool(mines)

    def _add_wasted_click(self, move: Move) -> None:
        record, action = self.record, move.action if move.opens else Action.FLAG
        record.clicks += 1
        record.wasted.append(WastedClick(len(record.events), self._stamp, action, move.cell))

    def _take_layout(self, layout: Layout) -> None:
        if self.record.layout is not None:
            # The first open was undone. Another layout makes another game, with the same flags.
            self.leave()
            flags = [Event(0.0, move) for move in self.game.moves]
            self.record = Record(self.record.setup, None, flags, set(self.record.practice))
            self._stopwatch = Stopwatch(self.host.clock)
        self.record.layout = layout

    def _add_events(self, moves: Sequence[Move | None]) -> None:
        stamp = self._stamp
        events = [Event(stamp, move) for move in moves]
        self.record.events += events
        self._apply(events)

    def _apply(self, events: Sequence[Event]) -> None:
        def work() -> None:
            for event in events:
                self.changed = event.apply(self.game)
            self.record.layout = self.game.layout or self.record.layout  # A fair one changes.
            self._measure()

        may_flood = any(move is None or move.opens for _, move in events)
        if may_flood and (self.record.setup.fair or self.game.grid.size > _FLOODED_AT_ONCE):
            self.save()
            self._flood.start(work, lambda _: self._after_move(), _raise, in_place=True)
        else:
            work()
            self._after_move()

    def _measure(self) -> None:
        """Work out the figures of a game that is over, unless it was lost on a huge board."""
        game, record = self.game, self.record
        wanted = game.won or (game.lost and game.grid.size <= _FLOODED_AT_ONCE)
        replay = record.replay if wanted else None
        record.figures = measure_game(replay, game) if replay else None

    def _after_move(self) -> None:
        if self._flags_follow:
            self._flags_follow = False
            opened, around = self.changed.indices, self.game.grid.around
            self._flag_around({*opened, *chain.from_iterable(map(around, opened))}, moves_before=1)
        if self.game.over:
            self.begun = True
            self._stopwatch = Stopwatch(self.host.clock, self.record.events[-1].seconds)
            self.best_before = self.host.saver.best_time(self.record.setup)
            self.record.end(Result.WON if self.game.won else Result.LOST)
        self._run_clock()
        self.save()

    def _run_clock(self) -> None:
        # In a game that counts, time spent studying the start cell's opening counts too.
        started = self.begun or (self.record.preopened and not self.record.practice)
        self._stopwatch.run(started and not self.paused and not self.game.over)


def _raise(error: SapperError) -> None:
    raise error
