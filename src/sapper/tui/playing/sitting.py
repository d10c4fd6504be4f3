"""The sitting: a game in play, with its clock and its record."""

from collections.abc import Sequence
from threading import Thread

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.move import Action, Move
from sapper.core.replay import Event
from sapper.store.keeper import Keeper
from sapper.store.record import Practice, Record, Result
from sapper.tui.playing.clock import Clock

FLAGGING = (Action.FLAG, Action.UNFLAG)

_GIVEN = {Practice.LAYOUT, Practice.RETRY}
# On a larger board, a flood can take long enough to be felt, so it gets a thread.
_FLOODED_AT_ONCE = 100_000
_FRAME = 0.03


class Sitting:
    """Every change to the game passes through here, so that it is timed and saved."""

    def __init__(self, record: Record, keeper: Keeper) -> None:
        """Begin a record's game, or go on with it."""
        self.record = record
        self.paused = False
        self.best_before = keeper.best_time(record.kind)
        self._keeper = keeper
        self._clock = Clock(record.seconds)
        self._flood: Thread | None = None
        self.begun = bool(record.events)  #: Until the player has moved, nothing is recorded.
        if record.layout and record.practice & _GIVEN:
            self.game = Game(record.layout, ())
        else:
            self.game = Game.new(record.kind.board, lambda _board, _cell: self.layout)
        self._apply(record.events)

    @property
    def layout(self) -> Layout:
        """The layout, which must have been dealt."""
        assert self.record.layout is not None
        return self.record.layout

    @property
    def seconds(self) -> float:
        """The clock's reading."""
        return self._clock.seconds

    @property
    def flooding(self) -> bool:
        """Whether the game is behind its record. It takes no move until `catch_up` succeeds."""
        return self._flood is not None

    @property
    def new_best(self) -> bool:
        """Whether this is the quickest win of its kind."""
        if self.record.result is not Result.WON or not self.record.counted:
            return False
        if self.best_before is None:
            return not self._keeper.trouble
        return self.seconds < self.best_before

    def retry(self) -> Record:
        """The record of a fresh try at this layout."""
        practice = {Practice.RETRY} | self.record.practice & _GIVEN
        return Record(self.record.kind, self.layout, practice=practice)

    def take_layout(self, layout: Layout) -> None:
        """Accept the layout that was dealt for the first open."""
        if self.record.layout is not None:
            # The first open was undone. Another layout makes another game, with the same flags.
            self.abandon()
            flags = [Event(0.0, move) for move in self.game.moves]
            old = self.record
            self.record = Record(old.kind, None, flags, set(old.practice), old.seed)
            self._clock = Clock()
        self.record.layout = layout

    def open_start(self, cell: Cell) -> None:
        """Open the cell that the game begins with. That is no move of the player's."""
        self.record.preopened = True
        self.play(Move(Action.OPEN, cell), own=False)

    def play(self, move: Move, *, own: bool = True) -> bool:
        """Make a move, and say whether it changed anything. One that does not is still a click."""
        if self.game.over:
            return False
        changes = bool(self.game.targets(move))
        if changes or self.begun:
            self.record.clicks += 1
        if changes:
            self.begun = self.begun or own
            self._note(move)
        return changes

    def undo(self) -> Move | None:
        """Take back the last move and return it. A win stands, and so does a start cell."""
        move = self.game.last_move
        if move is None or self.game.won or (self.record.preopened and len(self.game.moves) == 1):
            return None
        self.record.practice.add(Practice.UNDO)
        self.record.resumable = True
        self._note(None)
        return move

    def practise(self, reason: Practice) -> None:
        """Make this game practice."""
        if reason not in self.record.practice:
            self.record.practice.add(reason)
            self.save()

    def pause(self, paused: bool) -> None:
        """Stop the clock, or let it go on."""
        self.paused = paused
        self._run_clock()
        self.save()

    def abandon(self) -> None:
        """Leave the game for good."""
        self.record.end(Result.ABANDONED)
        self.save()

    def save(self) -> None:
        """Bring the history up to date."""
        if self.begun:
            self.record.seconds = self.seconds
            self._keeper.keep(self.record)

    def catch_up(self) -> bool:
        """Take stock after a move, unless its flood is still spreading."""
        if self._flood and self._flood.is_alive():
            return False
        self._flood = None
        if self.game.over:
            self.begun = True
            self._clock = Clock(self.record.events[-1].seconds)
            self.best_before = self._keeper.best_time(self.record.kind)
            self.record.end(Result.WON if self.game.won else Result.LOST)
        self._run_clock()
        self.save()
        return True

    def _note(self, move: Move | None) -> None:
        self.record.events.append(Event(self.seconds, move))
        self._apply(self.record.events[-1:])

    def _apply(self, events: Sequence[Event]) -> None:
        def work() -> None:
            for event in events:
                event.apply(self.game)
            if self.game.won:
                _ = self.layout.bbbv  # It costs as much as a flood, and the layout keeps it.

        may_flood = any(move is None or move.action not in FLAGGING for _, move in events)
        if may_flood and self.game.grid.size > _FLOODED_AT_ONCE:
            self._flood = Thread(target=work, daemon=True)
            self._flood.start()
            self._flood.join(_FRAME)
        else:
            work()
        self.catch_up()

    def _run_clock(self) -> None:
        # In a game that counts, time spent studying the start cell's opening counts too.
        started = self.begun or (self.record.preopened and not self.record.practice)
        self._clock.run(started and not self.paused and not self.game.over)
