"""The screen of any activity: keys and clicks become commands, and views are drawn."""

from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import ceil, dist, floor
from typing import Any, Generic, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.screen import Screen

from sapper.core.grid import Cell
from sapper.core.mouse import Button, Buttons, Gesture
from sapper.core.pointer import Spot
from sapper.drawing.scene import Mark, Scene
from sapper.play.activity import CURSOR_MOVES, Activity
from sapper.play.host import ignore
from sapper.play.view import Command, Notice, View
from sapper.tui import notes
from sapper.tui.appearance import Appearance
from sapper.tui.arrangement import Arrangement, arrange
from sapper.tui.board.tiles import Painter
from sapper.tui.board.viewport import Viewport
from sapper.tui.board.widget import BoardWidget
from sapper.tui.keys import KeyReader
from sapper.tui.text_widgets import KeyBar, NotePad, StatusBar

_Activity = TypeVar("_Activity", bound=Activity)

_WHEEL: dict[type[events.Event], tuple[int, int]] = {
    events.MouseScrollUp: (-1, 0),
    events.MouseScrollDown: (1, 0),
    events.MouseScrollLeft: (0, -1),
    events.MouseScrollRight: (0, 1),
}
_WHEEL_CELLS = 3
_LONGEST_STROKE = 60
# These bring the cursor back into sight, if the wheel has scrolled it away.
_AT_THE_CURSOR = {*CURSOR_MOVES, "open", "flag", "flag_around", "pencil", "why"}


class ActivityScreen(Screen[None], Generic[_Activity]):
    """A status line, a board, a note and a footer.

    It decides only what is in sight: the part of the board, and the page of the note. The
    activity's request `x` calls the method `_do_x`.
    """

    def __init__(self, activity: _Activity, appearance: Appearance) -> None:
        super().__init__()
        self.activity, self.appearance = activity, appearance
        self.view: View = activity.view()  #: The one that was drawn last.
        self._window = self.app.size
        self.places = self._arranged()
        self.board = BoardWidget(self.view.scene, *self._fitted())
        self._status, self._pad, self._footer = StatusBar(), NotePad(), KeyBar()
        self._reader, self._buttons = KeyReader(), Buttons()
        self._asking = False
        activity.on_change = self.show

    def compose(self) -> ComposeResult:
        self.fit()
        yield from (self._status, self.board, self._pad, self._footer)

    def on_mount(self) -> None:
        self.set_interval(self.activity.tick_seconds, self._tick)

    def on_unmount(self) -> None:
        self.activity.close()

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._window:
            self._window = event.size
            self.fit()

    def take(self, event: events.Event) -> None:
        """Handle a key or the mouse, at once."""
        if isinstance(event, events.Key):
            action = self.appearance.keys.action(event.key, event.character)
            for name in self._reader.actions(action, event.character, self.view.scene.grid.height):
                self.press(name)
            self.show(follow=action in _AT_THE_CURSOR or None)
        elif isinstance(event, events.MouseEvent):
            self._mouse(event)
            self.show(follow=False)

    def press(self, name: str) -> None:
        """Pass on what a key or the footer asks for, unless it turns a page of the note first."""
        onward, at_the_end = name in self.view.onward, self._pad.at_last_page
        if onward:
            self._pad.turn_page()
        if at_the_end or not onward:
            self.activity.do(Command(name))

    def show(self, follow: bool | None = None) -> None:
        """Draw the activity's view, and carry out its requests.

        `follow` says whether to scroll to the cursor; by default, if it has moved.
        """
        before, self.view = self.view, self.activity.view()
        view, viewport = self.view, self.board.viewport
        if (view.board, view.scene.grid) != (before.board, before.scene.grid):
            self._buttons = Buttons()
            self.fit()
        else:
            if view.focus and view.focus != before.focus:
                if not viewport.shows(view.focus):
                    viewport.frame(view.focus)
            elif view.cursor and (view.cursor != before.cursor if follow is None else follow):
                viewport.follow(view.cursor)
            self._draw()
        self._ask()
        self._serve()

    def fit(self) -> None:
        """Lay everything out afresh, for a new window, board, theme or size of tile."""
        self.places = self._arranged()
        self.board.refit(*self._fitted())
        for widget, region in ((self.board, self.places.board), (self._pad, self.places.note)):
            widget.styles.offset = region.offset
            widget.styles.width, widget.styles.height = region.size
        self._draw()

    def visit(self, screen: Screen[Any], then: Callable[[Any], object] = ignore) -> None:
        """Show another screen over this one, and pass its answer to `then`."""

        def back(answer: object) -> None:
            self.activity.do(Command("show"))
            then(answer)
            self.show()

        self._buttons = Buttons()
        self.activity.do(Command("point"))
        self.activity.do(Command("hide"))
        self.show()
        self.app.push_screen(screen, back)

    def _arranged(self) -> Arrangement:
        return arrange(self._window, self.view.scene.grid, large=self.appearance.large_tiles)

    def _fitted(self) -> tuple[Viewport, Painter]:
        view, places, appearance = self.view, self.places, self.appearance
        viewport = Viewport(view.scene.grid, places.size, *places.board.size)
        viewport.frame([view.cursor or (0, 0), *view.focus])
        return viewport, Painter(appearance.palette, places.size, appearance.colourless)

    def _top_line(self) -> tuple[list[Text], Text, Text]:
        return notes.top_line(self.view)

    def _draw(self) -> None:
        view, keys, console = self.view, self.appearance.keys, self.appearance.palette.console
        self.board.show(_with_trail(view), view.cursor)
        self._status.show(self._top_line(), self._window.width, console)
        note = notes.note(view, keys, self.places)
        self._pad.show(note, self.places, keys[view.onward[0]], console)
        named = [(it.command, keys[it.command], it.label) for it in view.options]
        self._footer.show([it for it in named if keys.keys(it[0])], self._window.width, console)

    def _tick(self) -> None:
        self.activity.tick()
        if self.activity.view() != self.view:
            self.show()
        self._ask()
        self._serve()

    def _ask(self) -> None:
        """Put up the view's dialog, if it has one that is not up yet."""
        if self.view.dialog and not self._asking and self.is_active and self.is_mounted:
            from sapper.tui.screens.dialogs import Ask

            self._asking = True
            self.app.push_screen(Ask(self.view.dialog), self._answered)

    def _answered(self, command: Command | None) -> None:
        self._asking = False
        self.activity.do(command or Command("cancel"))
        self.show()

    def _serve(self) -> None:
        for request in self.activity.take_requests():
            if handler := getattr(self, f"_do_{request.name}", None):
                handler(*filter(None, [request.value]))

    def _mouse(self, event: events.MouseEvent) -> None:
        viewport, pressed = self.board.viewport, isinstance(event, events.MouseDown)
        x, y = event.screen_offset - self.places.board.offset
        if type(event) in _WHEEL:
            down, right = _WHEEL[type(event)]
            if event.shift or event.ctrl or not viewport.rows.scrolls:
                down, right = 0, down + right
            viewport.rows.scroll_to(viewport.rows.first + down * _WHEEL_CELLS)
            viewport.cols.scroll_to(viewport.cols.first + right * _WHEEL_CELLS)
        elif pressed and (name := self._command_at(*event.screen_offset)):
            self.press(name)
            self.show()
        elif pressed and "open" in self.view.onward:
            self.press("open")
        else:
            if pressed and self.places.note.contains_point(event.screen_offset):
                self._pad.turn_page()
            holding = any(mark is Mark.PRESSED for _, mark in self.view.scene.marks)
            if event.button and not holding and not isinstance(event, events.MouseUp):
                viewport.drag_bar(x, y)
            self._point(event, viewport.cell_at(x, y), viewport.spot_at(x, y))

    def _command_at(self, x: int, y: int) -> str | None:
        """Return the command of the footer's option, or of a label, at a place."""
        if y == self._window.height - 1:
            return self._footer.action_at(x) or "nothing"
        on_words = not y or self.places.note.contains(x, y)
        return self.get_style_at(x, y).meta.get("command") if on_words else None

    def _point(self, event: events.MouseEvent, cell: Cell | None, spot: Spot) -> None:
        """Pass on a move of the mouse or a change of its buttons, over a cell or off the board."""
        gesture: Gesture | None = None
        if isinstance(event, events.MouseDown):
            # On a Mac, Ctrl-click is the right button.
            ctrl_click = event.ctrl and event.button == Button.LEFT
            gesture = self._buttons.press(Button.RIGHT if ctrl_click else event.button)
        elif isinstance(event, events.MouseUp):
            gesture = self._buttons.release(event.button)
        self.activity.do(Command("point", cell, self._buttons.pending or "", spot=spot))
        if gesture and cell:
            self.activity.do(Command(gesture, cell))

    def _do_help(self) -> None:
        from sapper.tui.screens.help import HelpScreen

        self.visit(HelpScreen(self.activity.help, self._keys_for_help(), self.appearance))

    def _do_preferences(self) -> None:
        from sapper.tui.screens.preferences import PreferencesScreen

        self.visit(PreferencesScreen(self.activity.host.preferences))

    def _keys_for_help(self) -> list[tuple[str, str]]:
        keys, commands = self.appearance.keys, self.activity.help.commands
        return [(keys.shown(names.split()), meaning) for names, meaning in commands.items()]

    def _do_theme(self) -> None:
        if self._is_first:  # A dialog under this screen would keep the old colours.
            self.appearance.next_theme()
            self.activity.say(Notice(self.appearance.theme, "Theme", "faint"))
            self.app.refresh_css(animate=False)
            self.fit()
            self.show()

    def _do_zoom(self) -> None:
        if self._is_first:
            self.appearance.toggle_large_cells()
            self.fit()

    def _do_close(self) -> None:
        if self._is_first:
            self.app.exit()
        else:
            self.dismiss()

    def _do_quit(self) -> None:
        self.app.exit()

    @property
    def _is_first(self) -> bool:
        return self is self.app.screen_stack[0]


def _with_trail(view: View) -> Scene:
    """Return a view's scene, with a mark on each unmarked cell that the pointer has crossed."""
    scene = view.scene
    if not view.trail or scene.mines or scene.risks:
        return scene
    crossed = []
    for (row, col), (next_row, next_col) in pairwise([*view.trail, view.trail[-1]]):
        steps = min(ceil(dist((row, col), (next_row, next_col))), _LONGEST_STROKE) or 1
        down, right = (next_row - row) / steps, (next_col - col) / steps
        crossed += [(floor(row + down * at), floor(col + right * at)) for at in range(steps)]
    trail = dict.fromkeys(filter(scene.grid.__contains__, crossed), Mark.TRAIL)
    return replace(scene, marks=tuple((trail | dict(scene.marks)).items()))
