"""The session: playing one game after another."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from sapper.core.errors import SapperError
from sapper.core.game import Action, Game, Move
from sapper.core.grid import Cell
from sapper.core.layout import Layout
from sapper.core.mouse import Gesture
from sapper.core.position import COVERED, FLAG
from sapper.core.replay import Practice
from sapper.core.setup import Setup, day_of
from sapper.core.words import sentence
from sapper.drawing.scene import Mark, Scene, judgement_marks
from sapper.play import commentary, jobs
from sapper.play.activity import BLIND_MOVES, CURSOR_MOVES, GESTURES, PENCIL_COMMANDS, GameActivity
from sapper.play.attempt import HostedAttempt
from sapper.play.ending import Ending, text_to_share
from sapper.play.host import Host, Job, Worker
from sapper.play.menu import TRAINING, GameForm, asking_less, at_next_level, level_on_offer
from sapper.play.record import Record
from sapper.play.training.daily import chosen_day, daily_game
from sapper.play.view import RISK_LEGEND, Command, Dialog, Notice, Option, Status, View, working

if TYPE_CHECKING:
    from sapper.solver.hints import Hint

# An ordinary layout up to this size is dealt within a frame, so it needs no worker.
_DEALT_AT_ONCE = 20_000
# In seconds: a shorter wait is not worth a word, and `quit` waits no longer for its turn.
_NOTICEABLE, _QUIT_PATIENCE = 0.25, 1.0

_ADVICE = {"hint", "why", "overlay"}
# A pause refuses these. While the bot plays they only stop it, except for the overlay.
_ON_THE_BOARD = {*GESTURES, *_ADVICE, *PENCIL_COMMANDS}
_ON_THE_BOARD |= {"flag_around", "undo", "bot_move", "bot_play"}
_BESIDE_THE_BOT = {"overlay", "theme", "zoom"}
# While the game is busy, these are done at once. All others wait for it, in their order.
_AT_ANY_TIME = {"new", "daily", "pause", "hide", "show", "more", "back", "cancel", "ask_less"}
_AT_ANY_TIME |= {"menu", "stats", "help", "theme", "zoom", "preferences", *TRAINING}


class _Deal(NamedTuple):
    """A first cell that waits for its layout."""

    cell: Cell
    own: bool  # The player chose it; a start cell is no move of theirs.


class Session(GameActivity):  # pylint: disable=too-many-instance-attributes
    """The game in play. No command waits for slow work, and all take effect in their order."""

    attempt: HostedAttempt
    tick_seconds = 0.1  # For a clock with tenths.

    def __init__(self, first: Setup | Record, host: Host) -> None:
        """Begin a new game, or resume a saved one."""
        super().__init__(host)
        self._series = first if isinstance(first, Setup) else replace(first.setup, seed=None)
        self._number = 1  # The place of this game in the seed's series.
        self._newcomer = not host.saver.log.has_won()
        self._dealer: Job[Layout] = Job(host.worker, self._changed)
        self._bot: Job[Cell] = Job(host.worker, self._changed)
        self._ending = Ending(host.worker, self._changed)
        self._dealing: _Deal | None = None
        self._bot_playing = self._paused_before_hiding = False
        self._held: list[Command] = []  # The commands that wait for their turn.
        self._pressed: tuple[Gesture, Cell] | None = None
        self._trouble = ""  # With saving, as it was last told.
        self._busy_since = self._saved_at = host.clock()
        self._quit_at = inf
        self._start(first)

    @property
    def game(self) -> Game:
        return self.attempt.game

    @property
    def next_setup(self) -> Setup:
        """The setup for another game like this one; after a given layout, the board's default."""
        record = self.attempt.record
        if Practice.LAYOUT in record.practice:
            return Setup.usual(record.setup.board)
        if self._daily:
            return replace(record.setup, seed=None, start=None)
        return replace(record.setup, seed=self._series.seed, start=self._series.start)

    @property
    def form(self) -> GameForm:
        """What the menu opens with: the kind of game last chosen, or else one like this."""
        return GameForm.of(self.host.saver.last_setup or self.next_setup)

    @property
    def standing_proof(self) -> "Hint | None":
        return None if self.adviser.overlay else self._ending.proof

    def begin(self, setup: Setup, *, keep: bool = False) -> None:
        """Begin a game of the player's choice. With `keep`, this one can be resumed later."""
        if day := day_of(setup):
            self.begin_daily(day)
            return
        self.host.saver.choose_setup(setup)
        self._begin_series(setup, 1, keep=keep)

    def begin_daily(self, day: date | str) -> None:
        """Go to a day's puzzle. The game in play is kept, to be resumed another time."""
        try:
            day = chosen_day(day) if isinstance(day, str) else day
            if self._daily == day:
                return
            first = daily_game(self.host.saver, day)
        except SapperError as error:
            self.say(Notice(sentence(error), tone="bad"))
            return
        self._leave(for_good=False)
        self._start(first)

    def resume(self, number: int) -> None:
        """Go on with an unfinished game. The game in play is kept, to be resumed another time."""
        if number == self.attempt.record.number:
            return
        if (record := self.host.saver.reopen(number)) is None:
            self.say(Notice(f"Game {number} is open in another window.", tone="bad"))
            return
        self._series, self._number = replace(record.setup, seed=None), 1
        self._leave(for_good=False)
        self._start(record)

    def preload(self) -> None:
        """Start the worker now, if the first click will need it."""
        if self.game.layout is None and self.attempt.record.setup.no_guess:
            Job[None](self.host.worker).start(jobs.load_dealer)

    def tick(self) -> None:
        if (now := self.host.clock()) >= self._saved_at + 1:
            self._saved_at = now
            if self.attempt.seconds != self.attempt.record.seconds:
                self.attempt.save()
            self.host.saver.catch_up()
        if now >= self._quit_at:
            self._do_quit()
        if self._bot_playing:
            self._do_bot_move()
        super().tick()

    def view(self) -> View:
        view = super().view()
        if not self.attempt.paused:
            return view
        hidden, notices = Scene.hidden(self.grid), (commentary.PAUSED,)
        return replace(view, scene=hidden, focus=(), notices=notices, onward=("open",))

    def close(self) -> None:
        """Save the game, to be resumed."""
        self._leave(for_good=False)

    # Commands.

    def _take(self, command: Command) -> None:
        name = command.name
        if name == "point":
            self._point(command)
            return
        if self._bot_playing and name not in _BESIDE_THE_BOT:
            self._stop_bot()
            if name in _ON_THE_BOARD:
                return
        if self.attempt.paused and name in _ON_THE_BOARD | CURSOR_MOVES:
            if name == "open":
                self.attempt.pause(False)
        elif self._must_wait(name):
            self._held.append(command)
            if name == "quit":
                self._quit_at = min(self._quit_at, self.host.clock() + _QUIT_PATIENCE)
        elif name in GESTURES:
            self.cursor = command.cell or self.cursor
            chords = not command.cell or command.value == "chord" or self._left_chords
            self._move(Gesture(name).move(self.game, self.cursor, left_chords=chords))
        elif name == "daily":
            self.begin_daily(command.value or date.today())
        elif name in _ADVICE and self.game.won:
            self.say(Notice("Nothing is left to find.", tip="{replay} replays it."))
        else:
            self.notices = [] if name in _ADVICE else self.notices
            super()._take(command)

    def _must_wait(self, name: str) -> bool:
        if name in _AT_ANY_TIME:
            return False
        return bool(self._held) or self._bot.running or (self._busy and name not in BLIND_MOVES)

    def _settle(self) -> None:
        if not self.attempt.paused:
            held, self._held = self._held, []
            for command in held:
                if Command("quit") not in self._requests:
                    with self.host.clock.held_at(command.at):
                        self._take(command)
        if (trouble := str(self.host.saver.trouble or "")) != self._trouble:
            self._trouble = trouble
            self.notices = commentary.with_trouble(self.notices, trouble)
        super()._settle()

    def _point(self, command: Command) -> None:
        """Follow the pointer. The value is the gesture that letting go would make, if any."""
        cell, gesture = command.cell, command.value
        if command.spot:
            self.attempt.point(command.spot)
        self._pressed = (Gesture(gesture), cell) if cell and gesture in GESTURES else None
        if cell and (gesture or self.adviser.overlay) and not (self._held or self.attempt.paused):
            self.cursor = cell

    def _do_flag_around(self) -> None:
        counted = not self.attempt.record.practice
        if self.attempt.flag_around(self.cursor):
            self._moved(Move(Action.FLAG, self.cursor))
            self.notices = [commentary.FLAGGED_AROUND] if counted else []
        elif not self.game.over:
            self.say(commentary.NOTHING_TO_FLAG)

    def _do_undo(self) -> None:
        if move := self.attempt.undo():
            self.cursor = move.cell
            self._moved(move)
        elif not self.game.won:
            self.say(Notice("There is nothing to undo."))

    def _do_pause(self) -> None:
        self.attempt.pause(not self.attempt.paused and not self.game.over)

    def _do_hide(self) -> None:
        """Pause a game that is under way, while something else is on the screen."""
        self._paused_before_hiding = self.attempt.paused
        if (self.game.last_move or self._busy) and not self.game.over:
            self.attempt.pause(True)

    def _do_show(self) -> None:
        self.attempt.pause(self._paused_before_hiding)

    def _do_back(self) -> None:
        if self._dealing and self._dealing.own:
            self._dealer.cancel()
            self._dealing = None
        self.notices, self._held = [], []
        self.adviser.put_away()
        self.attempt.pause(False)

    def _do_new(self) -> None:
        given = Practice.LAYOUT in self.attempt.record.practice
        self._begin_series(self.next_setup, 1 if given else self._number + 1)

    def _do_next_level(self) -> None:
        if setup := at_next_level(self.next_setup):
            self.begin(setup)
        else:
            self.say(Notice("There is no next level.", tip="{menu} offers all."))

    def _do_retry(self) -> None:
        if self.game.layout is None:
            self.say(Notice("There is no layout to retry until a cell is open."))
        else:
            self._leave()
            self._load(self.attempt.retry())

    def _do_copy(self) -> None:
        if text := text_to_share(self.attempt):
            self._requests.append(Command("copy", value=text))
        else:
            self.say(Notice("The share code comes when the game ends."))

    def _do_replay(self) -> None:
        if self.game.over:
            self._requests.append(Command("replay"))
        else:
            self.say(Notice("The replay and its review come when the game ends."))

    def _do_quit(self) -> None:
        self._quit_at = inf
        self._requests.append(Command("quit"))

    # Beginning and leaving a game.

    def _begin_series(self, series: Setup, number: int, *, keep: bool = False) -> None:
        self._series, self._number = series, number
        # A stray key must not cost the day's one try.
        self._leave(for_good=not (keep or self._daily))
        self._start(series.in_series(number))

    def _leave(self, *, for_good: bool = True) -> None:
        self._stop_bot()
        self._dealer.cancel()
        self._ending.clear()
        self.adviser.close()
        self.attempt.leave(for_good=for_good)
        self.notices, self._held = [], []
        self._dealing = self._pressed = self._before_loss = None

    def _start(self, game: Setup | Record) -> None:
        """Begin a new game, or resume a saved one."""
        self._load(Record.new(game) if isinstance(game, Setup) else game)
        if isinstance(game, Record) and not self.game.over:
            self.say(Notice("This is the game that you left.", "Resumed.", "key"))
        self._settle()

    def _load(self, record: Record) -> None:
        self.attempt = HostedAttempt(record, self.host, self._flood_ended)
        start = record.layout.start if record.layout else record.setup.start
        last = next((move for _, move in reversed(record.events) if move), None)
        self._put_up_board(last.cell if last else start or self.grid.middle)
        if start and not record.events:
            if not record.layout:
                self._deal(_Deal(start, own=False))
                return
            self.attempt.open_start(start)
        if self.game.over:
            self._position_changed()

    def _deal(self, first: _Deal) -> None:
        setup = self.attempt.record.setup
        slow = setup.no_guess or setup.bbbv or setup.board.grid.size > _DEALT_AT_ONCE
        self._dealing, self._busy_since = first, self.host.clock()
        self._dealer = Job(self.host.worker if slow else Worker(), self._changed)
        work = partial(jobs.deal, setup, first.cell)
        self._dealer.start(work, partial(self._dealt, first), self._refused)

    def _dealt(self, first: _Deal, layout: Layout) -> None:
        self._dealing = None
        if first.own:
            self.attempt.play(move := Move(Action.OPEN, first.cell), layout)
            self._moved(move)
        else:
            self.attempt.open_start(first.cell, layout)
            self._position_changed()

    def _refused(self, _error: SapperError) -> None:
        self._bot_playing, self._held = False, []

    def _do_ask_less(self) -> None:
        """After a deal has failed, deal again without its range of 3BV, level or no-guess rule."""
        if self._dealing and self._dealer.error:
            record = self.attempt.record
            record.setup = asking_less(record.setup)
            self._deal(self._dealing)

    def _do_cancel(self) -> None:
        if self._dealer.error:
            self._dealer.cancel()
            self._dealing, self._held = None, []

    # Moves, and what follows from them.

    def _move(self, move: Move) -> None:
        """Make a move. The first open waits until its layout has been dealt."""
        if self.attempt.needs_deal(move):
            self._deal(_Deal(move.cell, own=True))
        elif self.attempt.play(move):
            self._moved(move)

    def _moved(self, move: Move) -> None:
        self.notices = []
        if move.opens:
            self._position_changed()
        elif self.adviser.hint is None:  # A hint that is being followed outlasts a flag.
            self.adviser.put_away()

    def _position_changed(self) -> None:
        attempt, game = self.attempt, self.game
        self._ending.clear()
        if attempt.flooding:  # `_flood_ended` comes back here.
            self._busy_since = self.host.clock()
            self.adviser.close()
            return
        self.adviser.overlay &= not game.lost  # It would hide the mines.
        super()._position_changed()
        if attempt.ruling and not game.lost:
            self.notices.append(Notice(attempt.ruling, tone="key"))
        if game.over:
            self._bot_playing, saver = False, self.host.saver
            self._newcomer = self._newcomer and not saver.log.has_won()
            self._ending.begin(attempt, level_on_offer(self.next_setup, saver))

    def _flood_ended(self) -> None:
        self._position_changed()
        self._changed()

    def _advice_work(self, game: Game, cell: Cell | None) -> "Callable[[], Hint]":
        return partial(jobs.advise, game.position, game.seen, cell, fair=self.attempt.fair)

    def _note_help(self, reason: Practice, /) -> None:
        if not self.game.over:
            self.attempt.use_help(reason)

    # The bot.

    def _do_bot_move(self) -> None:
        if not (self.game.over or self._busy or self._bot.running):
            self.attempt.use_help(Practice.BOT)
            work = partial(jobs.best_move, self.game.position, self.game.seen)
            self._bot.start(work, self._bot_chose, self._bot_failed)

    def _do_bot_play(self) -> None:
        self._bot_playing = not self.game.over
        self._do_bot_move()

    def _stop_bot(self) -> None:
        self._bot_playing = False
        self._bot.cancel()

    def _bot_chose(self, cell: Cell) -> None:
        self.cursor = cell
        if self.game[cell] == FLAG:
            self._move(Move(Action.UNFLAG, cell))
        self._move(Move(Action.OPEN, cell))

    def _bot_failed(self, error: SapperError) -> None:
        self._bot_playing = False
        self.say(Notice(sentence(error), "The bot has stopped.", "bad"))

    # The view.

    @property
    def _daily(self) -> date | None:
        return day_of(self.attempt.record.setup)

    @property
    def _plays_on(self) -> bool:
        """Whether the game is lost, and playing on is on offer because its mines stay covered."""
        return self.game.lost and not self.attempt.shows_mines

    @property
    def _left_chords(self) -> bool:
        return self.host.preferences["left_chords"]

    @property
    def _busy(self) -> bool:
        """Whether a deal or a flood is under way. No move may be made until it is over."""
        return bool(self._dealing) or self.attempt.flooding

    @property
    def _protected(self) -> bool:
        return self.attempt.protected

    def _scene(self) -> Scene:
        adviser, marks = self.adviser, self.adviser.marks or self._pencil_marks
        if self._ending.judgement and not (marks or adviser.stage or adviser.overlay):
            marks = judgement_marks(self._ending.judgement)
        marks |= dict.fromkeys(self._pressed_cells(), Mark.PRESSED)
        scene = Scene.of_game(self._shown_game, marks, adviser.risks)
        return scene.without_spoilers() if self._plays_on else scene

    def _pressed_cells(self) -> list[Cell]:
        """Return the covered cells that are held down, or the one that waits for the deal."""
        game = self.game
        if self._dealing and self._dealer.running:
            return [self._dealing.cell]
        if not self._pressed or game.over:
            return []
        gesture, cell = self._pressed
        chord = gesture.move(game, cell, left_chords=self._left_chords).action is Action.CHORD
        around = game.grid.neighbours(cell) if chord else []
        return [held for held in (cell, *around) if game[held] == COVERED]

    def _status(self) -> Status:
        attempt = self.attempt
        return self._counters(commentary.labels(attempt), attempt.seconds, attempt.record.clicks)

    def _notices(self) -> list[Notice]:
        news, ending = self._news(), self._ending.notices
        if self._bot_playing:
            return [commentary.BOT_PLAYING, *news]
        added = [] if self.adviser.step else self._ending.about_puzzles
        if self._shown_game is not self.game:
            return news + added
        if self.game.won:  # That it is won comes first.
            return news + ending[:1] + added + ending[1:]
        if news or ending or self._busy:
            return news + added + ending
        return commentary.welcome(self.attempt, newcomer=self._newcomer)

    def _news(self) -> list[Notice]:
        """Return what the last command has led to."""
        if self._busy:
            if self._dealer.error or self.host.clock() <= self._busy_since + _NOTICEABLE:
                return []
            return [working("Dealing..." if self._dealing else "Opening...")]
        adviser, advice = self.adviser, self._advice
        advice = advice or (None if adviser.overlay else self._pencil.notice(self.game))
        if self.game.lost and not (advice or adviser.overlay):
            advice = self._ending.reason_for_loss
        news = [*self.notices, advice] if advice else [*self.notices]
        if self._shown_game is not self.game and not adviser.step:
            news.append(commentary.PLAY_ON if self._plays_on else commentary.BEFORE_THE_LOSS)
        return [*news, RISK_LEGEND] if adviser.overlay and not (advice or self.game.won) else news

    def _onward(self) -> tuple[str, ...]:
        return ("open",) if self._bot_playing else super()._onward()

    def _options(self) -> tuple[Option, ...]:
        first = self.adviser.options or self._pencil.options(self.game)
        return first + commentary.game_options(self.attempt, self._ending.puzzles)

    def _dialog(self) -> Dialog | None:
        error = self._dealer.error
        return commentary.refusal(error, self.attempt.record.setup) if error else None
