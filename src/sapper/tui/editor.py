"""The editor on the full screen: its keys, signs to click, arrows at cut edges, and saving."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from sapper.core.cut import EDGES
from sapper.core.errors import SapperError
from sapper.core.position import SIGNS
from sapper.core.words import plural, printable, sentence
from sapper.formats.files import file_name
from sapper.play.editor import Editor, PasteReader
from sapper.play.host import Host, Saver, ignore
from sapper.play.preferences import Preferences
from sapper.play.question import Question
from sapper.play.view import Command, Dialog, Label, Notice, options
from sapper.store.keymap import EditorKeys
from sapper.store.position_file import PositionFile
from sapper.store.settings import Settings
from sapper.tui.app import SapperApp
from sapper.tui.appearance import Appearance
from sapper.tui.arrangement import Arrangement
from sapper.tui.launch import chosen_appearance
from sapper.tui.notes import label
from sapper.tui.screens.activity import ActivityScreen
from sapper.tui.screens.dialogs import Ask
from sapper.tui.text_widgets import Lines

_CURSOR_AND_RISK = len("Risk 10.5%  A10")


def _short_name(path: str | None) -> str:
    """Return a file's name without its folder, for the top line."""
    return printable(Path(path or "").name)


class EditorScreen(ActivityScreen[Editor]):
    """Shows an `Editor`, and saves its position to `file`."""

    def __init__(self, editor: Editor, appearance: Appearance, file: PositionFile) -> None:
        super().__init__(editor, appearance)
        self._file = file
        self._arrows = {edge: Lines().add_class("cut") for edge in EDGES}

    def compose(self) -> ComposeResult:
        yield from super().compose()
        yield from self._arrows.values()

    def take(self, event: events.Event) -> None:
        before = self.activity.question
        if isinstance(event, events.Paste):
            self.activity.do(Command("paste", value=event.text))
            self.show()
        super().take(event)
        if self.activity.question is not before:
            self.show(follow=True)  # The wheel may have hidden the cursor.

    def press(self, name: str) -> None:
        command, _, sign = name.partition(" ")
        if sign:
            self.activity.do(Command(command, value=sign))
        else:
            super().press(name)

    def fit(self) -> None:
        super().fit()
        window = Region(0, 1, self._window.width, self._window.height - 2)
        for edge, arrows in self._arrows.items():
            region, lines = self._arrows_beyond(edge)
            free = window.contains_region(region) and not region.overlaps(self.places.note)
            arrows.display = free and edge in self.view.scene.cut
            arrows.styles.offset = region.offset
            arrows.styles.width, arrows.styles.height = region.size
            arrows.put([Text(line, "key") for line in lines], self.appearance.palette.console)

    def _arranged(self) -> Arrangement:
        places = super()._arranged()
        if "bottom" in self.view.scene.cut and places.note.height > 4 and not places.beside:
            # The note gives up its first line to the arrows.
            return places._replace(note=places.note.shrink((1, 0, 0, 0)))
        return places

    def _top_line(self) -> tuple[list[Text], Text, Text]:
        labels, _, right = super()._top_line()
        row, col = self.view.cursor or (0, 0)
        chosen = self.view.scene.rows[row][col]
        signs = (Label(f"{it} ", "", "key" if it == chosen else "", f"set {it}") for it in SIGNS)
        # The width stays the same, so that the signs do not move under the pointer.
        right.pad_left(max(_CURSOR_AND_RISK - len(right), 0))
        return labels, Text().join(map(label, signs)), right

    def _arrows_beyond(self, edge: str) -> tuple[Region, list[str]]:
        """Return the strip beside an edge of the board, and the lines of arrows to draw in it."""
        board, viewport = self.places.board, self.board.viewport
        width, height = viewport.size
        if edge in ("top", "bottom"):
            arrow, y = ("↑", board.y - 1) if edge == "top" else ("↓", board.bottom)
            line = f"{arrow:^{width - 1}} " * viewport.cols.shown
            return Region(board.x + viewport.gutter, y, len(line), 1), [line]
        arrow, x = ("←", board.x - 2) if edge == "left" else ("→", board.right)
        beside_tile = [arrow if line == height // 2 else "" for line in range(height)]
        lines = beside_tile * viewport.rows.shown
        return Region(x, board.y + viewport.header, 1, len(lines)), lines

    def _keys_for_help(self) -> list[tuple[str, str]]:
        return [
            ("0-8 - f", "a number, a covered cell, a flag; then on to the next"),
            ("* o", "a known mine; an open cell whose number is unknown"),
            *super()._keys_for_help(),
            ("Left click", "choose a cell, then a sign above; again to count up"),
            ("Right click", "flag, or cover"),
        ]

    def _do_save_and_quit(self) -> None:
        self._do_save(self.app.exit)

    def _do_save(self, then: Callable[[], object] = ignore) -> None:
        """Ask for a name until the position is saved or the person gives up. Then call `then`."""
        question, path = self.activity.question, self._file.suggested_path
        text = "As text, or as JSON if the name ends in .json."
        if doubtful := len(question.doubtful):
            text += f" {plural(doubtful, 'doubtful cell')} will be saved as covered."
        save_as = Dialog("Save as", text, options(save="OK"), path)

        def answered(command: Command | None) -> None:
            nonlocal path
            if command is None:
                return
            path = command.value if command.name == "save" else path
            try:
                if command.name == "save" and self._file.would_overwrite(path):
                    self.visit(Ask(_replace_dialog(path)), answered)
                    return
                self._file.save(self.activity.question.trusted, path)
            except SapperError as error:
                self.visit(Ask(replace(save_as, entry=path, error=sentence(error))), answered)
                return
            self.activity.do(Command("saved", value=_short_name(self._file.path)))
            then()

        self.visit(Ask(save_as), answered)


def _replace_dialog(path: str) -> Dialog:
    text = f"There is already a file {file_name(path)}, which holds something else."
    return Dialog("Replace the file?", text, options(replace="Replace"))


@contextmanager
def editor_app(  # pylint: disable=too-many-arguments
    question: Question,
    settings: Settings,
    *,
    path: str | None,
    notes: Sequence[str],
    read: PasteReader,
    rescue: Callable[[str], object],
) -> Iterator[SapperApp]:
    """Yield the app. If it ends with edits neither saved nor discarded, `rescue` gets the text."""
    appearance = chosen_appearance(settings)
    appearance.keys = EditorKeys(settings.keys)
    editor: Editor | None = None

    def first_screen(host: Host) -> EditorScreen:
        nonlocal editor
        editor = Editor(question, host, read, _short_name(path))
        editor.notices = [Notice(sentence(note)) for note in notes]
        return EditorScreen(editor, appearance, PositionFile(question.trusted, path))

    try:
        yield SapperApp(first_screen, appearance, Saver(), Preferences())
    finally:
        if editor and editor.unsaved:
            rescue(f"{editor.question.trusted}\n")
