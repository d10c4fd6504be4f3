"""Starting the editor, with the user's settings."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from sapper.core.words import sentence
from sapper.play.coach import Notice
from sapper.play.editor import Editor
from sapper.play.host import Host, Saver
from sapper.play.question import Question
from sapper.store.settings import Settings
from sapper.tui.app import SapperApp
from sapper.tui.editor.keys import EditorKeys
from sapper.tui.editor.screen import EditorScreen
from sapper.tui.launch import chosen_appearance


@contextmanager
def editor_app(
    question: Question,
    settings: Settings,
    *,
    path: str | None,
    notes: Sequence[str],
    rescue: Callable[[str], object],
) -> Iterator[SapperApp]:
    """Yield the app. If it ends with edits neither saved nor discarded, `rescue` gets the text."""
    appearance = chosen_appearance(settings)
    appearance.keys = EditorKeys(settings.keys)
    screen: EditorScreen | None = None

    def first_screen(host: Host) -> EditorScreen:
        nonlocal screen
        editor = Editor(question, host, path)
        editor.notices = [Notice(sentence(note)) for note in notes]
        screen = EditorScreen(editor, appearance)
        return screen

    try:
        yield SapperApp(first_screen, appearance, Saver())
    finally:
        if screen and screen.editor.unsaved and not screen.discarded:
            rescue(f"{screen.editor.question.trusted}\n")
