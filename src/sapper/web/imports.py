"""Files that are dropped on the page. Replays go into the history, one at a time."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from time import time

from sapper.core.errors import SapperError
from sapper.core.words import quoted
from sapper.formats.document import Document
from sapper.play.host import Job
from sapper.store.history import History
from sapper.store.importing import (
    ADDED,
    KNOWN,
    NO_REPLAY,
    SKIPPED,
    FileResult,
    add_game,
    game_with,
    games_by_player,
    guess_own_name,
    read_document,
    summary,
)
from sapper.web.protocol import Message
from sapper.web.screen import Context


class Import:
    """One drop of files. A lone file that is no replay is handed to `ask`."""

    def __init__(self, context: Context, ask: Callable[[bytes], object]) -> None:
        self._context, self._ask = context, ask
        self._reading: Job[FileResult] = Job(context.host.worker, context.redraw)
        self._counts = Counter[str]()
        self._first_error = ""
        self._latest: int | None = None
        self._before = context.saver.read(History.last_number, 0)

    def add(self, message: Message) -> None:
        """Read a file. The page is told when it may send the next."""
        data, saved = message.file(), message.number("saved") or time()
        work = partial(read_document, Document(data, message.text("name")), saved)
        alone = data if message.number("alone") else None
        self._reading.start(work, partial(self._read, alone), self._skip)

    def finish(self) -> None:
        """Say what became of the files, and show the game or the statistics."""
        self._reading.cancel()
        context, counts = self._context, self._counts
        if not counts:
            return
        said = summary(counts), self._first_error, context.saver.read(self._whose, "")
        context.toast(" ".join(filter(None, said)), "" if self._latest else "bad")
        if self._latest:
            context.go(f"/replay/{self._latest}" if counts.total() == 1 else "/stats")

    def _whose(self, history: History) -> str:
        """Guess the user's name if need be, and say whose the new games are taken to be."""
        players = games_by_player(history, self._before)
        if name := guess_own_name(history, players, from_folder=False):
            return f"You are taken to be {quoted(name)}. The settings can change that."
        own = history.own_names()
        for name, _ in players.most_common():
            if name not in own:
                return f"If {quoted(name)} is you, put that name in the settings."
        return ""

    def _read(self, alone: bytes | None, found: FileResult) -> None:
        try:
            if found.record:
                self._add(found)
            elif alone is not None:
                self._ask(alone)
            else:
                self._counts[NO_REPLAY] += 1
        except SapperError as error:
            self._skip(error)
        else:
            self._context.send({"type": "file"})

    def _add(self, found: FileResult) -> None:
        assert found.record
        with History(writing=True) as history:
            self._counts[ADDED if add_game(history, found.record, found.digests) else KNOWN] += 1
            self._latest = game_with(history, found) or self._latest

    def _skip(self, error: SapperError) -> None:
        self._counts[SKIPPED] += 1
        self._first_error = self._first_error or f"{error}."
        self._context.send({"type": "file"})
