"""The game's screen: keys and clicks in, the play drawn."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rich.text import Text
from textual import events
from textual.screen import Screen

from sapper.core.cell import Cell
from sapper.core.move import Action
from sapper.core.position import COVERED
from sapper.tui.appearance import Appearance
from sapper.tui.board.cursor import BLIND_MOVES, moved
from sapper.tui.board.pointer import LEFT, RIGHT, Gesture, Pointer
from sapper.tui.board.scene import Scene
from sapper.tui.playing import notes
from sapper.tui.playing.coach import LAST_STEP
from sapper.tui.playing.notes import Note, figure, headed
from sapper.tui.playing.order import Order
from sapper.tui.playing.play import Play
from sapper.tui.playing.status import main_actions, top_line
from sapper.tui.screens.board_screen import BoardScreen

_TICK = 0.2
_ON_THE_BOARD = {"open", "flag", "undo", "hint", "overlay", "bot_move", "bot_play"}
# While the play is busy, these are done at once. Other actions wait for it, in their order.
_AT_ANY_TIME = {"new", "menu", "stats", "help", "pause", "theme", "zoom", "more", "back"}
_QUIT_PATIENCE = 1.0


class GameScreen(BoardScreen):
    """Holds no state of the game: that is the play's."""

    def __init__(self, play: Play, appearance: Appearance) -> None:
        super().__init__(Scene(play.sitting.game, play.cursor), appearance)
        self.play = play
        self._pointer = Pointer()
        self._under_pointer: Cell | None = None
        self._framed: object = None
        self._second = 0
        self._asking = False
        self._held: list[Callable[[], None]] = []
        play.changed = self._catch_up

    def on_mount(self) -> None:
        self.set_interval(_TICK, self._tick)
        self.call_after_refresh(self.play.warm_up)

    def show(self) -> None:
        play, scene = self.play, self.scene
        if scene.game is not play.sitting.game:
            self.scene = Scene(play.sitting.game, play.cursor)
            self._pointer.reset()
            self._held = []
            self.fit()
            return
        scene.hidden, scene.pressed = play.sitting.paused, self._pressed()
        scene.marks, scene.risk = play.coach.marks, play.coach.shading
        self._frame_hint()
        if scene.cursor != play.cursor:
            self.go_to(play.cursor)
        super().show()
        if play.refusal and not self._asking and self.is_active and self.is_mounted:
            from sapper.tui.screens.too_dense import TooDense

            self._asking, self._held = True, []
            self.app.push_screen(TooDense(play.refusal), self._settle)

    def status(self) -> tuple[list[Text], Text, Text]:
        return top_line(self.play)

    def note(self) -> Note:
        play, keys = self.play, self.appearance.keys
        note = play.note(keys)
        if play.bot_playing:
            return [headed("The bot is playing.", "key", "Any key stops it."), *note]
        if not (note or play.busy) and (self.places.beside or not play.sitting.begun):
            return notes.welcome(play.sitting, keys)
        return note

    def footer(self) -> Sequence[tuple[str, str]]:
        return main_actions(self.play.sitting.game)

    @property
    def more_key(self) -> str:
        return self.appearance.keys["hint" if self.play.coach.step >= LAST_STEP else "more"]

    def act(self, action: str) -> None:
        play = self.play
        if play.bot_playing and action not in ("overlay", "theme", "zoom"):
            play.stop_bot()
            if action in _ON_THE_BOARD:
                return
        if play.sitting.paused and action in _ON_THE_BOARD:
            play.sitting.pause(action != "open")
        elif self._must_wait(action):
            self._held.append(partial(self.act, action))
            if action == "quit":
                self.set_timer(_QUIT_PATIENCE, self._do_quit)
        elif cell := moved(play.sitting.game, play.cursor, action):
            if not play.sitting.paused:
                play.cursor = cell
                self.go_to(cell)
        else:
            if action in ("open", "flag"):  # The wheel may have left the cursor out of sight.
                self.go_to(play.cursor)
            super().act(action)

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        play, gesture = self.play, None
        self._under_pointer = cell
        if isinstance(event, events.MouseDown):
            if play.sitting.paused or play.bot_playing:
                self.act("open")
                return
            # On a Mac, Ctrl-click is the right button.
            gesture = self._pointer.press(
                RIGHT if event.ctrl and event.button == LEFT else event.button
            )
        elif isinstance(event, events.MouseUp):
            gesture = self._pointer.release(event.button)
        if cell is None or play.sitting.paused:
            return
        if gesture:
            self._click(gesture, cell)
        elif (self._pointer.pending or play.coach.overlay) and not self._held:
            self._put_cursor(cell)

    def _click(self, gesture: Gesture, cell: Cell) -> None:
        if self._held or self.play.busy:
            self._held.append(partial(self._click, gesture, cell))
        else:
            self._put_cursor(cell)
            self.play.move(gesture.move(self.play.sitting.game, cell))

    def _put_cursor(self, cell: Cell) -> None:
        """Move the cursor without scrolling the board."""
        self.scene.cursor = self.play.cursor = cell

    def _must_wait(self, action: str) -> bool:
        if action in _AT_ANY_TIME:
            return False
        return bool(self._held) or (self.play.busy and action not in BLIND_MOVES)

    def _catch_up(self) -> None:
        """Do what has waited for the play, and show it."""
        if not self.play.sitting.paused:
            held, self._held = self._held, []
            for do in held:
                if self.app.return_code is None:
                    do()
        self.show()

    def _pressed(self) -> list[Cell]:
        """The covered cells that are held down, or that wait for the deal."""
        game, gesture, cell = self.play.sitting.game, self._pointer.pending, self._under_pointer
        if self.play.dealing:
            return [self.play.dealing]
        if not gesture or not cell or game.over:
            return []
        around = game.grid.neighbours(cell) * (gesture.move(game, cell).action is Action.CHORD)
        return [held for held in (cell, *around) if game[held] == COVERED]

    def _frame_hint(self) -> None:
        """Scroll to a hint's cells as each step lights them, and end on the cell to open."""
        coach = self.play.coach
        lit = (coach.hint, min(coach.step, LAST_STEP))
        if lit != self._framed and coach.hint and self.scene.marks:
            cells = list(self.scene.marks)
            if coach.step >= LAST_STEP:
                self._put_cursor(coach.hint.cell)
                cells.insert(0, coach.hint.cell)
            self.view.viewport.frame(cells)
        self._framed = lit

    def _tick(self) -> None:
        play = self.play
        second, self._second = self._second, int(play.sitting.seconds)
        if second != self._second:
            play.sitting.save()
        stale = second != self._second or play.waiting or self._held
        play.tick()
        if stale:
            self._catch_up()

    def _settle(self, ordinary: bool | None) -> None:
        self._asking = False
        self.play.settle_refusal(bool(ordinary))
        self.show()

    def _visit(self, screen: Screen[Any]) -> None:
        """Show another screen. A game under way is paused meanwhile."""
        sitting = self.play.sitting
        paused = sitting.paused
        under_way = sitting.game.last_move or self.play.waiting
        sitting.pause(paused or bool(under_way and not sitting.game.over))
        self._pointer.reset()

        def back(order: Order | None) -> None:
            sitting.pause(paused)
            if order:
                self.play.begin(order)
            self.show()

        self.app.push_screen(screen, back)

    def _do_open(self) -> None:
        self.play.move(self.play.sitting.game.choosing(self.play.cursor))

    def _do_flag(self) -> None:
        self.play.move(self.play.sitting.game.toggling(self.play.cursor))

    def _do_undo(self) -> None:
        self.play.undo()

    def _do_pause(self) -> None:
        sitting = self.play.sitting
        sitting.pause(not sitting.paused and not sitting.game.over)

    def _do_new(self) -> None:
        self.play.begin(self.play.following)

    def _do_retry(self) -> None:
        self.play.retry()

    def _do_hint(self) -> None:
        play = self.play
        play.notices = []
        if play.coach.step >= LAST_STEP:
            self.pad.turn_page()
        elif not play.sitting.game.over:
            play.coach.next_step()

    def _do_overlay(self) -> None:
        self.play.notices = []
        if not self.play.sitting.game.over:
            self.play.coach.toggle_overlay()

    def _do_back(self) -> None:
        self.play.notices, self._held = [], []
        self.play.coach.forget_hint()
        self.play.sitting.pause(False)

    def _do_bot_move(self) -> None:
        self.play.bot_move()

    def _do_bot_play(self) -> None:
        self.play.bot_playing = not self.play.sitting.game.over
        self.play.bot_move()

    def _do_copy(self) -> None:
        from sapper.formats.share_code import write_code

        if self.play.sitting.game.over:
            self.app.copy_to_clipboard(write_code(self.play.sitting.layout))
            self.play.say(headed("Copied", "good", "the share code to the clipboard."))
        else:
            self.play.say(Text("The share code comes when the game ends."))

    def _do_replay(self) -> None:
        from sapper.tui.screens.replay import ReplayScreen

        play = self.play
        if play.sitting.game.over and (replay := play.sitting.record.replay):
            self._visit(ReplayScreen(replay, play.worker, self.appearance))
        else:
            play.say(Text("The replay and its review come when the game ends."))

    def _do_menu(self) -> None:
        from sapper.tui.screens.new_game import NewGame

        self._visit(NewGame(self.play.following.kind, self.play.keeper))

    def _do_stats(self) -> None:
        from sapper.tui.screens.stats import Stats

        self._visit(Stats(self.play.worker, self.appearance))

    def _do_help(self) -> None:
        from sapper.tui.screens.help import Help

        self._visit(Help(self.appearance))

    def _do_theme(self) -> None:
        self.appearance.next_theme()
        self.play.keeper.choose("theme", self.appearance.theme)
        self.play.say(figure("Theme", self.appearance.theme))
        self.app.refresh_css(animate=False)
        self.fit()

    def _do_zoom(self) -> None:
        self.appearance.large_cells = not self.appearance.large_cells
        self.play.keeper.choose("cells", "large" if self.appearance.large_cells else "small")
        self.fit()

    def _do_quit(self) -> None:
        self.app.exit()
