"""The game's screen: keys and clicks in, the session drawn."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual import events
from textual.screen import Screen

from sapper.core.dealing import Level
from sapper.core.game import Action
from sapper.core.grid import Cell
from sapper.core.mouse import Buttons, Gesture
from sapper.core.position import COVERED
from sapper.core.setup import Setup
from sapper.play.coach import Coach
from sapper.play.host import ignore
from sapper.play.player_level import at_next_level
from sapper.play.session import Session
from sapper.store.autosave import Autosave
from sapper.tui import game_notes as notes
from sapper.tui.appearance import Appearance
from sapper.tui.board.scene import Scene
from sapper.tui.game_notes import Note, headed, main_actions, top_line
from sapper.tui.keys import BLIND_MOVES, move_cursor
from sapper.tui.screens.board_screen import BoardScreen, follow_buttons

if TYPE_CHECKING:
    from sapper.play.training.lessons import Lesson
    from sapper.play.training.progress import Advice

_TICK = 0.2
_ON_THE_BOARD = {"open", "flag", "undo", "hint", "why", "overlay", "bot_move", "bot_play"}
_COACHING = {"hint", "why", "overlay"}
# While the session is busy, these are done at once. Other actions wait for it, in their order.
_AT_ANY_TIME = {"new", "menu", "stats", "help", "pause", "theme", "zoom", "more", "back"}
_AT_ANY_TIME |= {"learn", "drill", "daily", "progress"}
_QUIT_PATIENCE = 1.0


class GameScreen(BoardScreen):
    """Passes the player's commands to the session, which holds all the state of the game."""

    def __init__(
        self,
        session: Session,
        autosave: Autosave,
        appearance: Appearance,
        first_visit: Callable[["GameScreen"], object] = ignore,
    ) -> None:
        """`first_visit` may open another screen over this one, as soon as that can be done."""
        super().__init__(Scene(session.attempt.game, session.cursor), appearance)
        self.session = session
        self._autosave, self._first_visit = autosave, first_visit
        self._buttons = Buttons()
        self._ending: Note = []
        self._under_pointer: Cell | None = None
        self._attempt = session.attempt
        self._second = 0
        self._asking = False
        self._held: list[Callable[[], None]] = []
        session.on_change = self._catch_up

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)
        self.call_after_refresh(self.session.preload)
        self.call_later(self._first_visit, self)

    def learn(self, lesson: "Lesson | None" = None) -> None:
        """Open the list of lessons, or go through it to one of them."""
        from sapper.tui.screens.course import Course

        self._visit(Course(self.session.host, self._autosave.log, self.appearance, lesson))

    def drill(self, level: Level | str | None = None, pattern: str | None = None) -> None:
        """Open a drill."""
        from sapper.play.training.drill import Drill
        from sapper.tui.screens.training import DrillScreen

        host = self.session.host
        drill = Drill(host, self._autosave.log, level, pattern)
        self._visit(DrillScreen(drill, host, self.appearance))

    @property
    def coach(self) -> Coach:
        return self.session.coach

    def show(self) -> None:
        session, scene = self.session, self.scene
        if self._attempt is not session.attempt:
            self._attempt = session.attempt
            self.scene = Scene(session.attempt.game, session.cursor)
            self._buttons = Buttons()
            self._held, self._ending = [], []
            self.fit()
            return
        scene.game = session.coach.game
        scene.hidden, scene.pressed = session.attempt.paused, self._pressed()
        scene.marks, scene.risk = session.coach.marks, session.coach.shading
        if scene.cursor != session.cursor:
            self.go_to(session.cursor)
        super().show()
        if session.refusal and not self._asking and self.is_active and self.is_mounted:
            from sapper.tui.screens.dialogs import Refusal

            self._asking, self._held = True, []
            self.app.push_screen(
                Refusal(session.refusal, session.attempt.record.setup.level), self._answer_refusal
            )

    def status(self) -> tuple[list[Text], Text, Text]:
        return top_line(self.session)

    def note(self) -> Note:
        session, attempt, keys = self.session, self.session.attempt, self.appearance.keys
        note: Note = [notes.notice(told, keys) for told in session.news()]
        if attempt.paused:
            return notes.paused(keys)
        if session.busy or not attempt.game.over:
            self._ending = []
        elif not self._ending:  # It is slow to work out on a huge board.
            self._ending = notes.ending(session, keys)
        if self.coach.game is not attempt.game:
            self._ending = []
            if not self.coach.step:
                note.append(notes.before_the_loss(keys))
        if self.coach.overlay and not (session.busy or self.coach.notice or self._ending):
            note += notes.risk_legend(self.scene, self.places.size)
        if session.bot_playing:
            return [headed("The bot is playing.", "key", "Any key stops it."), *note]
        if note or self._ending or session.busy or (attempt.begun and not self.places.beside):
            added = [] if self.coach.step else notes.puzzles_added(session, keys)
            if attempt.game.won:  # That it is won comes first.
                return note + self._ending[:1] + added + self._ending[1:]
            return note + added + self._ending
        return notes.welcome(session, keys)

    def footer(self) -> Sequence[tuple[str, str]]:
        return main_actions(self.session)

    def act(self, action: str) -> None:
        session = self.session
        if session.bot_playing and action not in ("overlay", "theme", "zoom"):
            session.stop_bot()
            if action in _ON_THE_BOARD:
                return
        if session.attempt.paused and action in _ON_THE_BOARD:
            session.attempt.pause(action != "open")
        elif self._must_wait(action):
            self._held.append(partial(self.act, action))
            if action == "quit":
                self.set_timer(_QUIT_PATIENCE, self._do_quit)
        elif cell := move_cursor(session.attempt.game, session.cursor, action):
            if not session.attempt.paused:
                session.cursor = cell
                self.go_to(cell)
        else:
            if action in ("open", "flag", "why"):  # The wheel may have hidden the cursor.
                self.go_to(session.cursor)
            if action in _COACHING:
                session.notices = []
            if action in _COACHING and session.attempt.game.won:
                session.say(
                    f"Nothing is left to find. {self.appearance.keys['replay']} replays it."
                )
            else:
                super().act(action)

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        session, self._under_pointer = self.session, cell
        if isinstance(event, events.MouseDown) and (session.attempt.paused or session.bot_playing):
            self.act("open")
            return
        gesture = follow_buttons(self._buttons, event)
        if cell is None or session.attempt.paused:
            return
        if gesture:
            self._click(gesture, cell)
        elif (self._buttons.pending or session.coach.overlay) and not self._held:
            self.put_cursor(cell)

    def _click(self, gesture: Gesture, cell: Cell) -> None:
        if self._must_wait("open"):
            self._held.append(partial(self._click, gesture, cell))
        else:
            self.put_cursor(cell)
            self.session.move(gesture.move(self.session.attempt.game, cell))

    def put_cursor(self, cell: Cell) -> None:
        self.scene.cursor = self.session.cursor = cell

    def _must_wait(self, action: str) -> bool:
        """Whether an action must wait for earlier ones, so that all take effect in order."""
        session = self.session
        if action in _AT_ANY_TIME:
            return False
        return (
            bool(self._held) or session.bot_thinking or (session.busy and action not in BLIND_MOVES)
        )

    def _catch_up(self) -> None:
        """Do what has waited for the session, and show it."""
        if not self.session.attempt.paused:
            held, self._held = self._held, []
            for do in held:
                if self.app.return_code is None:
                    do()
        self.show()

    def _pressed(self) -> list[Cell]:
        """The covered cells that are held down, or that wait for the deal."""
        game, gesture, cell = self.session.attempt.game, self._buttons.pending, self._under_pointer
        if self.session.dealing:
            return [self.session.dealing]
        if not gesture or not cell or game.over:
            return []
        chord = gesture.move(game, cell).action is Action.CHORD
        around = game.grid.neighbours(cell) if chord else []
        return [held for held in (cell, *around) if game[held] == COVERED]

    def _tick(self) -> None:
        session = self.session
        second, self._second = self._second, int(session.attempt.seconds)
        stale = second != self._second or session.waiting or self._held
        session.tick()
        if stale:
            self._catch_up()

    def _answer_refusal(self, ask_less: bool | None) -> None:
        self._asking = False
        self.session.answer_refusal(bool(ask_less))
        self.show()

    def _visit(self, screen: Screen[Any]) -> None:
        """Show another screen. A game under way is paused meanwhile."""
        attempt = self.session.attempt
        paused = attempt.paused
        under_way = attempt.game.last_move or self.session.waiting
        attempt.pause(paused or bool(under_way and not attempt.game.over))
        self._buttons = Buttons()

        def back(answer: "Setup | Advice | str | None") -> None:
            attempt.pause(paused)
            if isinstance(answer, Setup):
                self._autosave.choose_setup(answer)
                self.session.begin(answer)
            elif isinstance(answer, str):
                self.act(answer)
            elif answer:
                self._follow(answer)
            self.show()

        self.app.push_screen(screen, back)

    def _follow(self, advice: "Advice") -> None:
        from sapper.store.lesson_files import find_lesson

        if advice.lesson:
            self.learn(find_lesson(advice.lesson))
        else:
            self.drill(pattern=advice.pattern)

    def _do_open(self) -> None:
        self.session.move(self.session.attempt.game.choosing(self.session.cursor))

    def _do_flag(self) -> None:
        self.session.move(self.session.attempt.game.toggling(self.session.cursor))

    def _do_undo(self) -> None:
        self.session.undo()

    def _do_pause(self) -> None:
        attempt = self.session.attempt
        attempt.pause(not attempt.paused and not attempt.game.over)

    def _do_new(self) -> None:
        self.session.begin()

    def _do_next_level(self) -> None:
        if setup := at_next_level(self.session.next_setup):
            self._autosave.choose_setup(setup)
            self.session.begin(setup)
        else:
            self.session.say(f"There is no next level. {self.appearance.keys['menu']} offers all.")

    def _do_retry(self) -> None:
        self.session.retry()

    def _do_back(self) -> None:
        self.session.notices, self._held = [], []
        self.coach.forget_hint()
        self.session.attempt.pause(False)

    def _do_bot_move(self) -> None:
        self.session.bot_move()

    def _do_bot_play(self) -> None:
        self.session.start_bot()

    def _do_copy(self) -> None:
        from sapper.formats.share_code import write_code

        session = self.session
        if not (session.daily_line or session.attempt.game.over):
            session.say("The share code comes when the game ends.")
            return
        self.app.copy_to_clipboard(text := session.daily_line or write_code(session.attempt.layout))
        # A terminal does not say whether it has copied, so the text is shown to be selected.
        otherwise = f"drag over this with Shift held: {text}"
        if len(text) > notes.LONGEST_CODE:
            otherwise = "'sapper export' writes the game to a file."
        session.say(f"Where that is not allowed, {otherwise}", "Asked the terminal to copy.", "key")

    def _do_replay(self) -> None:
        from sapper.tui.screens.replay import ReplayScreen

        session = self.session
        if session.attempt.game.over and (replay := session.attempt.record.replay):
            self._visit(ReplayScreen(replay, session.host, self.appearance))
        else:
            session.say("The replay and its review come when the game ends.")

    def _do_menu(self) -> None:
        from sapper.tui.screens.new_game import NewGame

        self._visit(NewGame(self._autosave.last_setup or self.session.next_setup))

    def _do_stats(self) -> None:
        from sapper.tui.screens.stats import Stats

        self._visit(Stats(self.session.host, self.appearance))

    def _do_progress(self) -> None:
        from sapper.tui.screens.stats import Stats

        self._visit(Stats(self.session.host, self.appearance, "progress"))

    def _do_learn(self) -> None:
        self.learn()

    def _do_drill(self) -> None:
        self.drill()

    def _do_daily(self) -> None:
        self.session.begin_daily(date.today())

    def _do_help(self) -> None:
        from sapper.tui.screens.help import Help

        self._visit(Help(self.appearance))

    def _do_theme(self) -> None:
        self.appearance.next_theme()
        self._autosave.choose("theme", self.appearance.theme)
        self.session.say(self.appearance.theme, "Theme", "faint")
        self.app.refresh_css(animate=False)
        self.fit()

    def _do_zoom(self) -> None:
        self.appearance.large_cells = not self.appearance.large_cells
        self._autosave.choose("cells", "large" if self.appearance.large_cells else "small")
        self.fit()

    def _do_quit(self) -> None:
        self.app.exit()
