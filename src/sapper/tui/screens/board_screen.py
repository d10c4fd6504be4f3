"""What every screen with a board shares: a status line, a board, a note and a footer."""

from abc import abstractmethod
from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from sapper.core.grid import Cell
from sapper.core.mouse import Button, Buttons, Gesture
from sapper.play.coach import LAST_STAGE, Guide
from sapper.tui.appearance import Appearance
from sapper.tui.arrangement import Arrangement, arrange
from sapper.tui.board.scene import Scene
from sapper.tui.board.tiles import Painter
from sapper.tui.board.view import BoardView
from sapper.tui.board.viewport import Viewport
from sapper.tui.game_notes import Note
from sapper.tui.keys import KeyReader
from sapper.tui.text_widgets import KeyBar, NotePad, StatusBar

_WHEEL: dict[type[events.Event], tuple[int, int]] = {
    events.MouseScrollUp: (-1, 0),
    events.MouseScrollDown: (1, 0),
    events.MouseScrollLeft: (0, -1),
    events.MouseScrollRight: (0, 1),
}
_WHEEL_CELLS = 3


def follow_buttons(buttons: Buttons, event: events.MouseEvent) -> Gesture | None:
    """Tell `buttons` of a press or a release, and return the gesture that this completes."""
    if isinstance(event, events.MouseDown):
        # On a Mac, Ctrl-click is the right button.
        ctrl_click = event.ctrl and event.button == Button.LEFT
        return buttons.press(Button.RIGHT if ctrl_click else event.button)
    return buttons.release(event.button) if isinstance(event, events.MouseUp) else None


class BoardScreen(Screen[None]):
    """A screen with a board. The keymap's action `x` calls the method `_do_x`, and then `show`."""

    def __init__(self, scene: Scene, appearance: Appearance) -> None:
        super().__init__()
        self.scene = scene
        self.appearance = appearance
        self._window = self.app.size
        self.places, viewport, painter = self._fitted()
        self.view = BoardView(scene.drawn(), viewport, painter)
        self.pad = NotePad()
        self._status = StatusBar()
        self._footer = KeyBar()
        self._framed: object = None
        self._reader = KeyReader()

    def compose(self) -> ComposeResult:
        self.fit()
        yield from (self._status, self.view, self.pad, self._footer)

    @property
    @abstractmethod
    def coach(self) -> Guide:
        """The source of this screen's hints and overlay."""

    @abstractmethod
    def put_cursor(self, cell: Cell) -> None:
        """Move the cursor without scrolling the board."""

    @abstractmethod
    def status(self) -> tuple[list[Text], Text, Text]:
        """The status line's labels, middle and right."""

    @abstractmethod
    def note(self) -> Note:
        """What is said under or beside the board."""

    @abstractmethod
    def footer(self) -> Sequence[tuple[str, str]]:
        """The main actions, each with its name."""

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        """Handle a move of the mouse or a change of its buttons, over a cell or off the board."""

    def act(self, action: str) -> None:
        """Do what a key or the footer asks."""
        if method := getattr(self, f"_do_{action}", None):
            method()

    def take(self, event: events.Event) -> None:
        """Handle a key or the mouse, at once."""
        if isinstance(event, events.Key):
            action = self.appearance.keys.action(event.key, event.character)
            for each in self._reader.actions(action, event.character, self.scene.game.grid.height):
                self.act(each)
        elif isinstance(event, events.MouseEvent):
            self._mouse(event)
        self.show()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._window:
            self._window = event.size
            self.fit()

    def fit(self) -> None:
        """Lay everything out afresh, for a new window, board, theme or size of tile."""
        self.places, viewport, painter = self._fitted()
        self.view.refit(viewport, painter)
        for widget, region in ((self.view, self.places.board), (self.pad, self.places.note)):
            widget.styles.offset = region.offset
            widget.styles.width, widget.styles.height = region.size
        self.show()

    def show(self) -> None:
        """Bring the screen up to date."""
        keys, console = self.appearance.keys, self.appearance.palette.console
        width = self._window.width
        self._frame_hint()
        self.view.show(self.scene.drawn(), self.scene.cursor)
        self._status.show(self.status(), width, console)
        self.pad.show(self.note(), self.places, self.more_key, console)
        named = [
            (action, keys[action], name) for action, name in self.footer() if keys.keys(action)
        ]
        self._footer.show(named, width, console)

    @property
    def more_key(self) -> str:
        """The key to name for a note's next page."""
        return self.appearance.keys["hint" if self.coach.stage == LAST_STAGE else "more"]

    def go_to(self, cell: Cell) -> None:
        """Move the cursor, and keep it in sight."""
        self.scene.cursor = cell
        self.view.viewport.follow(cell)

    def _fitted(self) -> tuple[Arrangement, Viewport, Painter]:
        grid, appearance = self.scene.game.grid, self.appearance
        places = arrange(self._window, grid, large=appearance.large_tiles)
        viewport = Viewport(grid, places.size, *places.board.size)
        viewport.frame([self.scene.cursor, *self.scene.marks])
        return places, viewport, Painter(appearance.palette, places.size, appearance.colourless)

    def _mouse(self, event: events.MouseEvent) -> None:
        viewport, pressed = self.view.viewport, isinstance(event, events.MouseDown)
        x, y = event.screen_offset - self.places.board.offset
        if type(event) in _WHEEL:
            down, right = _WHEEL[type(event)]
            if event.shift or event.ctrl or not viewport.rows.scrolls:
                down, right = 0, down + right
            viewport.rows.scroll_to(viewport.rows.first + down * _WHEEL_CELLS)
            viewport.cols.scroll_to(viewport.cols.first + right * _WHEEL_CELLS)
            return
        if pressed and event.screen_y == self._window.height - 1:
            if action := self._footer.action_at(event.screen_x):
                self.act(action)
            return
        if pressed and self.places.note.contains_point(event.screen_offset):
            self.pad.turn_page()
        if event.button and not self.scene.pressed and not isinstance(event, events.MouseUp):
            viewport.drag_bar(x, y)
        self.point(event, viewport.cell_at(x, y))

    def _frame_hint(self) -> None:
        """Scroll to the cells that each stage or step lights, and to a hint's cell at its end."""
        coach, viewport = self.coach, self.view.viewport
        shown = (coach.proof or coach.hint, coach.stage, coach.step)
        if shown != self._framed and shown[0] and (cells := list(self.scene.marks)):
            if coach.proof and not coach.step:
                cells.insert(0, coach.proof.cell)
                if coach.stage:
                    self.put_cursor(coach.proof.cell)
            if not viewport.shows(cells):
                viewport.frame(cells)
        self._framed = shown

    def _do_hint(self) -> None:
        proof = self.coach.proof
        answered = self.coach.stage == LAST_STAGE
        if answered and not (self.pad.at_last_page and proof and proof.steps[1:]):
            self.pad.turn_page()
        else:
            self.coach.next_stage()

    def _do_more(self) -> None:
        if self.pad.at_last_page:
            self.coach.turn_step(1)
        self.pad.turn_page()

    def _do_step_back(self) -> None:
        self.coach.turn_step(-1)

    def _do_why(self) -> None:
        self.coach.ask_why(self.scene.cursor)

    def _do_overlay(self) -> None:
        self.coach.toggle_overlay()
