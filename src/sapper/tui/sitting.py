"""The sitting: a game in play, with its clock and its record. It needs no Textual."""

from sapper.core.cell import Cell
from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.move import Action, Move
from sapper.core.replay import Event
from sapper.store.keeper import Keeper
from sapper.store.record import Practice, Record, Result
from sapper.tui.clock import Clock

_GIVEN = {Practice.LAYOUT, Practice.RETRY}


class Sitting:
    """Every change to the game passes through here, so that it is timed and saved."""

    def __init__(self, record: Record, keeper: Keeper) -> None:
        """Begin a record's game, or go on with it."""
        self.record = record
        self.paused = False
        self.best_before = keeper.best_time(record.kind)
        self._keeper = keeper
        self._clock = Clock(record.seconds)
        self._begun = bool(record.events)
        if record.layout and record.practice & _GIVEN:
            self.game = Game(record.layout, ())
        else:
            self.game = Game.new(record.kind.board, lambda _board, _cell: self.layout)
        for event in record.events:
            event.apply(self.game)
        self._run_clock()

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
    def begun(self) -> bool:
        """Whether the player has made a move. Until then nothing is recorded."""
        return self._begun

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
        seconds = self.seconds
        changed = bool(self.game.play(move))
        if changed or self._begun:
            self.record.clicks += 1
        if changed:
            self._begun = self._begun or own or self.game.over
            self._note(Event(seconds, move))
        return changed

    def undo(self) -> Move | None:
        """Take back the last move and return it. A win stands, and so does a start cell."""
        move = self.game.last_move
        if move is None or self.game.won or (self.record.preopened and len(self.game.moves) == 1):
            return None
        self.game.undo()
        self.record.practice.add(Practice.UNDO)
        self.record.resumable = True
        self._note(Event(self.seconds, None))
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
        if self._begun:
            self.record.seconds = self.seconds
            self._keeper.keep(self.record)

    def _note(self, event: Event) -> None:
        self.record.events.append(event)
        if self.game.over:
            self._clock = Clock(event.seconds)
            self.best_before = self._keeper.best_time(self.record.kind)
            self.record.end(Result.WON if self.game.won else Result.LOST)
        self._run_clock()
        self.save()

    def _run_clock(self) -> None:
        # In a game that counts, time spent studying the start cell's opening counts too.
        started = self._begun or (self.record.preopened and not self.record.practice)
        self._clock.run(started and not self.paused and not self.game.over)
