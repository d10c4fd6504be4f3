"""Play: what the player's commands do, from one game to the next."""

from collections.abc import Callable
from functools import partial
from time import monotonic
from typing import NamedTuple

from rich.text import Text

from sapper.core.cell import Cell
from sapper.core.errors import SapperError
from sapper.core.layout import Layout
from sapper.core.move import Action, Move
from sapper.core.position import FLAG
from sapper.core.words import sentence
from sapper.store.keeper import Keeper
from sapper.store.record import Practice, Record
from sapper.tui.background import jobs
from sapper.tui.background.worker import Worker
from sapper.tui.keys import Keymap
from sapper.tui.playing import notes
from sapper.tui.playing.coach import Coach
from sapper.tui.playing.notes import Note, headed
from sapper.tui.playing.order import Order
from sapper.tui.playing.sitting import FLAGGING, Sitting

# An ordinary layout up to this size is dealt within a frame, so it needs no worker.
_DEALT_AT_ONCE = 20_000
# A wait shorter than this is not worth a word.
_NOTICEABLE = 0.25


class _Deal(NamedTuple):
    """A first cell that waits for its layout."""

    cell: Cell
    own: bool  # The player chose it; a start cell is no move of theirs.


class Play:
    """The game in hand. `changed` is called when something happens that nobody just asked for."""

    sitting: Sitting
    coach: Coach
    cursor: Cell

    def __init__(self, first: Order | Record, keeper: Keeper, worker: Worker) -> None:
        self.keeper, self.worker = keeper, worker
        self.changed: Callable[[], object] = int
        self.notices: Note = []
        self.refusal: SapperError | None = None  #: Why the layout could not be dealt.
        self.bot_playing = False
        self._order = first if isinstance(first, Order) else Order(first.kind)
        self._dealing: _Deal | None = None
        self._busy_since = monotonic()
        self._told = ""
        self._ending: Note = []
        self._sit(first.record() if isinstance(first, Order) else first, self._order.start)
        if isinstance(first, Record):
            self.say(headed("Resumed.", "key", "This is the game that you left."))

    def begin(self, order: Order) -> None:
        """Leave this game for a new one."""
        self._leave()
        self._order = order
        self._sit(order.record(), order.start)

    @property
    def following(self) -> Order:
        """The order for a new game of the same kind."""
        return self._order.following(self.sitting.record)

    def retry(self) -> None:
        """Begin this layout again."""
        if self.sitting.game.layout is None:
            self.say(Text("There is no layout to retry until a cell is open."))
        else:
            self._leave()
            self._sit(self.sitting.retry(), None)

    @property
    def dealing(self) -> Cell | None:
        """The cell that waits for its layout."""
        return self._dealing.cell if self._dealing and not self.refusal else None

    @property
    def busy(self) -> bool:
        """Whether a deal or a flood is under way. No move may be made until it is over."""
        return bool(self._dealing) or self.sitting.flooding

    @property
    def waiting(self) -> bool:
        """Whether it is busy or the overlay is unsettled, so that what to show may change."""
        return self.busy or self.worker.busy_with("analysis")

    def tick(self) -> None:
        """Go on with whatever goes on by itself."""
        if self.sitting.flooding and self.sitting.catch_up():
            self._position_changed()
        if self.bot_playing:
            self.bot_move()

    def move(self, move: Move) -> None:
        """Make a move; after the deal, if it is the first open."""
        game = self.sitting.game
        if game.layout is None and move.action is Action.OPEN and game.targets(move):
            self._deal(_Deal(move.cell, own=True))
        elif self.sitting.play(move):
            self._moved(move)

    def undo(self) -> None:
        """Take back the last move."""
        if move := self.sitting.undo():
            self.cursor = move.cell
            self._moved(move)
        elif not self.sitting.game.won:
            self.say(Text("There is nothing to undo."))

    def bot_move(self) -> None:
        """Let the bot open one cell, unless it is still thinking about the last."""
        game = self.sitting.game
        if not (game.over or self.busy or self.worker.busy_with("bot")):
            self.sitting.practise(Practice.BOT)
            work = partial(jobs.best_move, game.position)
            self.worker.ask("bot", work, self._bot_chose, self._bot_failed)

    def stop_bot(self) -> None:
        """Take the game back from the bot."""
        self.bot_playing = False
        self.worker.drop("bot")

    def settle_refusal(self, ordinary: bool) -> None:
        """Go on with an ordinary layout from the same cell, or with none."""
        waiting, self._dealing, self.refusal = self._dealing, None, None
        if ordinary and waiting:
            record = self.sitting.record
            record.kind = record.kind._replace(no_guess=False, first_click=None)
            self._deal(waiting)

    def say(self, text: Text) -> None:
        """Say something until the next move."""
        self.notices = [text]

    def note(self, keys: Keymap) -> Note:
        """All that there is to say now."""
        trouble = str(self.keeper.trouble or "")
        if trouble and trouble != self._told:
            self.notices.append(headed("Games are not being saved:", "bad", f"{trouble}."))
        self._told = trouble
        sitting = self.sitting
        if sitting.paused:
            return notes.paused(keys)
        if self.busy:
            noticed = monotonic() > self._busy_since + _NOTICEABLE and not self.refusal
            return [Text("Dealing..." if self._dealing else "Opening...", "faint")] * noticed
        if not sitting.game.over:
            return self.notices + self.coach.note(keys["hint"])
        if not self._ending:
            self._ending = notes.win(sitting) if sitting.game.won else []
            self._ending += notes.share(sitting.layout, keys)
        lost = self.coach.note(keys["hint"]) if sitting.game.lost else []
        return self.notices + lost + self._ending

    def warm_up(self) -> None:
        """Start the worker now if the first click will need it."""
        if self.sitting.game.layout is None and self.sitting.record.kind.no_guess:
            self.worker.ask("warm up", jobs.warm_up, repr, repr)

    def _leave(self) -> None:
        self.stop_bot()
        self.worker.drop("deal")
        self.coach.dismiss()
        self.sitting.abandon()
        self.notices, self._ending, self._dealing = [], [], None

    def _sit(self, record: Record, start: Cell | None) -> None:
        self.sitting = Sitting(record, self.keeper)
        self.coach = Coach(self.sitting, self.worker, lambda: self.changed())  # pylint: disable=unnecessary-lambda
        start = record.layout.start if record.layout else start
        last = next((move for _, move in reversed(record.events) if move), None)
        self.cursor = last.cell if last else start or record.kind.board.grid.middle
        if start and not record.events:
            if record.layout:
                self.sitting.open_start(start)
            else:
                self._deal(_Deal(start, own=False))

    def _deal(self, first: _Deal) -> None:
        record = self.sitting.record
        work = partial(jobs.deal, record.kind, record.seed, first.cell)
        self._dealing, self._busy_since = first, monotonic()
        self.worker.drop("bot")
        dealt = partial(self._dealt, first)
        if record.kind.no_guess or record.kind.board.grid.size > _DEALT_AT_ONCE:
            self.worker.ask("deal", work, dealt, self._refused)
            return
        try:
            layout = work()
        except SapperError as error:
            self._refused(error)
        else:
            dealt(layout)

    def _dealt(self, first: _Deal, layout: Layout) -> None:
        self._dealing = None
        self.sitting.take_layout(layout)
        if first.own:
            self.sitting.play(move := Move(Action.OPEN, first.cell))
            self._moved(move)
        else:
            self.sitting.open_start(first.cell)
            self._position_changed()
        self.changed()

    def _refused(self, error: SapperError) -> None:
        self.refusal, self.bot_playing = error, False
        self.changed()

    def _moved(self, move: Move) -> None:
        self.notices, self._ending = [], []
        self.worker.drop("bot")
        if move.action in FLAGGING:
            self.coach.flags_changed()
        else:
            self._position_changed()

    def _position_changed(self) -> None:
        if self.sitting.flooding:  # `tick` comes back here.
            self._busy_since = monotonic()
            self.coach.dismiss()
        else:
            self.bot_playing = self.bot_playing and not self.sitting.game.over
            self.coach.position_changed()

    def _bot_chose(self, cell: Cell) -> None:
        self.cursor = cell
        if self.sitting.game[cell] == FLAG:
            self.move(Move(Action.UNFLAG, cell))
        self.move(Move(Action.OPEN, cell))
        self.changed()

    def _bot_failed(self, error: SapperError) -> None:
        self.bot_playing = False
        self.say(headed("The bot has stopped.", "bad", sentence(error)))
        self.changed()
