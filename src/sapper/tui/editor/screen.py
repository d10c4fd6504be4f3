"""The editor's screen: keys, clicks and pastes in, the position and its answer drawn."""

import os
from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from sapper.core.board import Header, usual_board
from sapper.core.cut import EDGES
from sapper.core.errors import SapperError
from sapper.core.grid import Cell
from sapper.core.mouse import Button
from sapper.core.position import COVERED
from sapper.core.words import plural, sentence
from sapper.formats.files import file_name
from sapper.formats.pasting import read_pasted
from sapper.play.coach import Notice
from sapper.play.editor import Editor
from sapper.play.host import ignore
from sapper.play.live_answer import LINGER_SECONDS, LiveAnswer
from sapper.store.guard import check_output
from sapper.tui.appearance import Appearance
from sapper.tui.arrangement import Arrangement
from sapper.tui.board.scene import Scene
from sapper.tui.board.tiles import Painter
from sapper.tui.board.viewport import Viewport
from sapper.tui.editor import notes
from sapper.tui.editor.dialogs import Confirm, EditorHelp, Prompt
from sapper.tui.game_notes import Note
from sapper.tui.keys import move_cursor
from sapper.tui.screens.board_screen import BoardScreen
from sapper.tui.text_widgets import Lines

# The actions that only call the editor's method of the same name.
_EDITS = ("backspace", "enter", "agree_to_all", "clear", "undo", "redo")


class EditorScreen(BoardScreen):
    """Passes input to an `Editor`, which holds the position, and draws the result."""

    def __init__(self, editor: Editor, appearance: Appearance) -> None:
        self.editor = editor
        self.discarded = False  #: Whether the player chose to leave without saving.
        super().__init__(Scene(editor, editor.cursor), appearance)
        self._edge_action = ""  # `cut`, `grow` or `shrink`, while it waits for its edge.
        self._arrows = {edge: Lines().add_class("cut") for edge in EDGES}
        self._laid_out = editor.grid, editor.question.position.cut
        self._framed_step: object = None
        editor.on_change = self.show

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield from self._arrows.values()

    @property
    def coach(self) -> LiveAnswer:
        return self.editor.live

    def put_cursor(self, cell: Cell) -> None:
        self.scene.cursor = self.editor.cursor = cell

    def status(self) -> tuple[list[Text], Text, Text]:
        return notes.top_line(self.editor)

    def note(self) -> Note:
        return notes.note(
            self.editor, self.appearance.keys, self._edge_action, self.scene, self.places
        )

    def footer(self) -> Sequence[tuple[str, str]]:
        return notes.footer(self.editor, self._edge_action)

    def show(self) -> None:
        editor, scene = self.editor, self.scene
        blank = editor.question.is_blank and not editor.live.asked_why
        scene.marks = {} if blank else editor.live.marks
        scene.risk = None if blank else editor.live.shading
        if self._laid_out != (editor.grid, editor.question.position.cut):
            self._laid_out, scene.cursor = (
                (editor.grid, editor.question.position.cut),
                editor.cursor,
            )
            self.fit()
            return
        if scene.cursor != editor.cursor:
            self.go_to(editor.cursor)
        super().show()

    def fit(self) -> None:
        super().fit()
        for edge, arrows in self._arrows.items():
            region, lines = self._arrows_beyond(edge)
            window = Region(0, 1, self.app.size.width, self.app.size.height - 2)
            free = window.contains_region(region) and not region.overlaps(self.places.note)
            arrows.display = free and edge in self.editor.question.position.cut
            arrows.styles.offset = region.offset
            arrows.styles.width, arrows.styles.height = region.size
            arrows.put([Text(line, "key") for line in lines], self.appearance.palette.console)

    def take(self, event: events.Event) -> None:
        before = self.editor.question
        if isinstance(event, events.Paste):
            # Some terminals paste a picture as no text at all.
            self.editor.paste(partial(read_pasted, event.text if event.text.strip() else None))
        elif isinstance(event, events.MouseDown) and event.screen_y == 0:
            self.act(self.get_style_at(*event.screen_offset).meta.get("action", "nothing"))
        super().take(event)
        if self.editor.question is not before:
            self._show_again_later()

    def act(self, action: str) -> None:
        editor = self.editor
        edge_action, self._edge_action = self._edge_action, ""
        if edge_action and (action in notes.EDGE_OF or action == edge_action == "cut"):
            self._edit_edge(edge_action, notes.EDGE_OF.get(action, "all"))
        elif action in ("cut", "grow", "shrink"):
            self._edge_action = action
        elif action.startswith("sign"):
            editor.type_sign(action[-1])
        elif action.startswith("set"):
            editor.set_sign(action[-1])
        elif action in _EDITS:
            getattr(editor, action)()
        elif action in ("next", "previous"):
            editor.go_to_next(1 if action == "next" else -1)
        elif cell := move_cursor(editor, editor.cursor, action):
            editor.cursor = cell
        else:
            super().act(action)
            return
        self.view.viewport.follow(editor.cursor)  # The wheel may have hidden the cursor.

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        if cell is None or not isinstance(event, events.MouseDown):
            return
        again, self._edge_action = cell == self.editor.cursor, ""
        self.put_cursor(cell)
        if event.button == Button.RIGHT or event.ctrl:  # On a Mac, Ctrl-click is the right button.
            self.editor.toggle_flag()
        elif again:
            self.editor.count_up()

    def _edit_edge(self, action: str, edge: str) -> None:
        try:
            if action == "cut":
                self.editor.toggle_cut(edge)
            else:
                self.editor.move_edge(edge, 1 if action == "grow" else -1)
        except SapperError as error:
            self.editor.notices = [Notice(sentence(error), tone="bad")]

    def _arrows_beyond(self, edge: str) -> tuple[Region, list[str]]:
        """Return the strip beside an edge of the board, and the lines of arrows to draw in it."""
        board, viewport = self.places.board, self.view.viewport
        width, height = viewport.size
        if edge in ("top", "bottom"):
            arrow, y = ("↑", board.y - 1) if edge == "top" else ("↓", board.bottom)
            line = f"{arrow:^{width - 1}} " * viewport.cols.shown
            return Region(board.x + viewport.gutter, y, len(line), 1), [line]
        arrow, x = ("←", board.x - 2) if edge == "left" else ("→", board.right)
        beside_tile = [arrow if line == height // 2 else "" for line in range(height)]
        lines = beside_tile * viewport.rows.shown
        return Region(x, board.y + viewport.header, 1, len(lines)), lines

    def _fitted(self) -> tuple[Arrangement, Viewport, Painter]:
        places, viewport, painter = super()._fitted()
        if (
            "bottom" in self.editor.question.position.cut
            and places.note.height > 4
            and not places.beside
        ):
            # The note gives up its first line to the arrows.
            places = places._replace(note=places.note.shrink((1, 0, 0, 0)))
        return places, viewport, painter

    def _frame_hint(self) -> None:
        """Scroll only to a step of a proof: a new hint must not move what is being typed."""
        step, cells = (self.coach.hint, self.coach.step), list(self.scene.marks)
        if (
            self.coach.step
            and step != self._framed_step
            and cells
            and not self.view.viewport.shows(cells)
        ):
            self.view.viewport.frame(cells)
        self._framed_step = step

    def _prompt(self, title: str, remark: str, value: str, accept: Callable[[str], object]) -> None:
        self.app.push_screen(Prompt(title, remark, value, accept), self._prompt_closed)

    def _prompt_closed(self, _accepted: bool | None) -> None:
        self.show()
        self._show_again_later()

    def _show_again_later(self) -> None:
        """Take the old answer off the board if the new one is slow to come."""
        self.set_timer(LINGER_SECONDS * 1.1, self.show)

    def _do_cover(self) -> None:
        self.editor.set_sign(COVERED)

    def _do_back(self) -> None:
        self.editor.notices = []
        self.coach.back_to_hint()

    def _do_paste(self) -> None:
        self.editor.paste(partial(read_pasted, None))

    def _do_total(self) -> None:
        position = self.editor.question.position
        usual = usual_board(position.grid)
        total = usual.mine_total if usual and position.mine_total is None else position.mine_total
        remark = "All of the board's mines, flagged or not. Leave it empty if it is not known."
        if self.editor.question.position.cut:
            remark += " With a cut edge it is not used."
        value = "" if total is None else str(total)
        self._prompt("Mine total", remark, value, self.editor.set_total)

    def _do_board(self) -> None:
        position = self.editor.question.position
        remark = "Such as expert, 12x10, or 12x10/20 knight wrap. Cells stay, from the top left."
        board = str(Header(position.grid, position.mine_total))
        self._prompt("Board", remark, board, self.editor.set_board)

    def _do_save(self, then: Callable[[], object] = ignore) -> None:
        """Ask for a name and save, and once the position is saved call `then`."""
        editor, existing = self.editor, ""

        def accept(path: str) -> None:
            nonlocal existing
            check_output(os.path.expanduser(path.strip()))  # noqa: PTH111 (never raises)
            if editor.file.would_overwrite(path):
                existing = path
            else:
                editor.save(path)

        def closed(accepted: bool | None) -> None:
            self.show()
            if existing:
                self._confirm_replacing(existing, then)
            elif accepted:
                then()

        remark = "As text, or as JSON if the name ends in .json."
        if doubtful := len(editor.question.doubtful):
            remark += f" {plural(doubtful, 'doubtful cell')} will be saved as covered."
        self.app.push_screen(Prompt("Save as", remark, editor.file.suggested_path, accept), closed)

    def _confirm_replacing(self, path: str, then: Callable[[], object]) -> None:
        def closed(choice: str | None) -> None:
            try:
                if choice:
                    self.editor.save(path)
                    then()
            except SapperError as error:
                self.editor.notices = [Notice(sentence(error), "Not saved.", "bad")]
            self.show()

        text = f"There is already a file {file_name(path)}, which holds something else."
        self.app.push_screen(Confirm("Replace the file?", text, ["Replace"]), closed)

    def _do_quit(self) -> None:
        def chosen(choice: str | None) -> None:
            if choice == "Save":
                self._do_save(self.app.exit)
            elif choice:
                self.discarded = True
                self.app.exit()

        if self.editor.unsaved:
            text = "The position has changes that are not saved."
            self.app.push_screen(Confirm("Save first?", text, ["Save", "Discard"]), chosen)
        else:
            self.app.exit()

    def _do_help(self) -> None:
        self.app.push_screen(EditorHelp(self.appearance))

    def _do_theme(self) -> None:
        self.appearance.next_theme()
        self.app.refresh_css(animate=False)
        self.fit()

    def _do_zoom(self) -> None:
        self.appearance.large_cells = not self.appearance.large_cells
        self.fit()
