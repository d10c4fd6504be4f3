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
    screens: list[EditorScreen] = []

    def first(host: Host) -> EditorScreen:
        editor = Editor(question, host, path)
        editor.notices = [Notice(sentence(note)) for note in notes]
        screens.append(EditorScreen(editor, appearance))
        return screens[0]

    try:
        yield SapperApp(first, appearance, Saver())
    finally:
        for screen in screens:
            if screen.editor.unsaved and not screen.discarded:
                rescue(screen.editor.text)
