"""Backing the history up to a download, and restoring it from a file that the page sent."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

from sapper.core.errors import FileError
from sapper.core.words import plural
from sapper.store import upkeep
from sapper.store.history import History
from sapper.web import blocks
from sapper.web.blocks import Link, Page
from sapper.web.protocol import Data, Message
from sapper.web.screen import Context


def is_backup(data: bytes) -> bool:
    """Whether a file is a database, as a backup is."""
    return data.startswith(b"SQLite format 3\0")


def download(context: Context) -> None:
    """Have the browser save a copy of the history."""
    with TemporaryDirectory() as folder:
        upkeep.back_up(path := Path(folder, f"sapper-{date.today()}.db"))
        context.download(path.name, path.read_bytes())


class Restore(Page):
    """Checks a backup, and asks before it takes the history's place."""

    def __init__(
        self, context: Context, data: bytes, closed: Callable[[], AbstractContextManager[None]]
    ) -> None:
        """Within `closed()`, the tab does not have the history open."""
        super().__init__(context, "/restore", "Restore")
        self._data, self._closed = data, closed
        with self._checked() as copy:
            self._games = copy.total()
        self._games_now = context.saver.read(History.total, 0)

    def take(self, message: Message, at: float | None) -> None:
        if message.type != "command" or message.text("name") != "restore":
            return
        with self._checked() as copy, self._closed():
            kept = upkeep.restore(copy)
        if kept and self._games_now and self.context.in_browser:
            self.context.download(kept.name, kept.read_bytes())
        where = (
            f" The history that it replaced is {kept}."
            if kept and not self.context.in_browser
            else ""
        )
        self.context.toast(f"Restored {plural(self._games, 'game')}.{where}")

    def blocks(self) -> Iterator[Data]:
        kept = "downloaded" if self.context.in_browser else "kept"
        yield blocks.empty(
            f"Restore {plural(self._games, 'game')}?",
            f"They replace the {plural(self._games_now, 'game')} here, which are {kept} as a file.",
            Link("Restore", command="restore", main=True),
            Link("Cancel", "/settings"),
        )

    @contextmanager
    def _checked(self) -> Iterator[History]:
        with TemporaryDirectory() as folder:
            (path := Path(folder, "backup")).write_bytes(self._data)
            try:
                with upkeep.checked_copy(path) as copy:
                    yield copy
            except FileError as error:
                raise FileError(str(error).replace(str(path), "that file")) from None
