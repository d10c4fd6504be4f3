"""Starting the editor, with the user's settings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sapper.core.words import sentence
from sapper.play.editor import Editor, PasteReader
from sapper.play.host import Host, Saver
from sapper.play.question import Question
from sapper.play.view import Notice
from sapper.store.position_file import PositionFile
from sapper.store.settings import Settings
from sapper.tui.app import SapperApp
from sapper.tui.editor.keys import EditorKeys
from sapper.tui.editor.screen import EditorScreen, short_name
from sapper.tui.launch import chosen_appearance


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
        editor = Editor(question, host, read, short_name(path))
        editor.notices = [Notice(sentence(note)) for note in notes]
        return EditorScreen(editor, appearance, PositionFile(question.trusted, path))

    try:
        yield SapperApp(first_screen, appearance, Saver())
    finally:
        if editor and editor.unsaved:
            rescue(f"{editor.question.trusted}\n")
