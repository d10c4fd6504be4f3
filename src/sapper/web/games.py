"""The screens of a game that is played, and of one that is watched."""

from dataclasses import replace
from functools import partial

from sapper.core.errors import SapperError
from sapper.core.replay import Replay
from sapper.core.words import capitalised, listed, sentence
from sapper.formats.content import Content
from sapper.play.host import Job
from sapper.play.playback import Playback
from sapper.play.session import Session
from sapper.play.view import Command, Dialog, Option, View, options, working
from sapper.web.protocol import Data
from sapper.web.screen import BoardScreen, Context

_PRESETS = "beginner", "intermediate", "expert"
_IN_THE_MENU = options(
    flag_around="flag around",
    pencil="pencil",
    pencil_check="check marks",
    pencil_clear="clear marks",
    bot_move="bot's move",
)
_FORMATS = {"json": "Sapper (JSON)", "rawvf": "RAWVF", "gif": "GIF", "png": "PNG", "svg": "SVG"}
_NEED_PILLOW = {"gif", "png"}


class PlayScreen(BoardScreen[Session]):
    """The session outlasts its screen, and is paused while another is up."""

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, session, "/play", "Play")
        session.preload()

    def close(self) -> None:
        self.activity.do(Command("point"))
        self.activity.do(Command("hide"))

    def drawn(self) -> Data:
        record = self.activity.attempt.record
        presets = [(it, capitalised(it), it == record.setup.board.preset) for it in _PRESETS]
        return super().drawn() | {"game": record.number, "presets": presets}

    def _do(self, command: Command) -> None:
        if command.name == "preset":
            self.activity.begin(self.activity.form.changed("board", command.value).setup())
        else:
            super()._do(command)

    def _serve(self, request: Command) -> None:
        if request.name == "copy" and self.context.in_browser and " " not in request.value:
            self.context.send({"type": "link", "address": f"/play?code={request.value}"})
        else:
            super()._serve(request)

    def _options(self, view: View) -> list[Option]:
        return super()._options(view) + ([] if self.activity.game.over else list(_IN_THE_MENU))


class ReplayScreen(BoardScreen[Playback]):
    """A replay, which can also be exported."""

    def __init__(self, context: Context, replay: Replay, number: int | None) -> None:
        address, title = (
            (f"/replay/{number}", f"Game {number}") if number else ("/replay", "Replay")
        )
        super().__init__(context, Playback(replay, context.host), address, title, "/play")
        self._name = f"sapper-{number or 'game'}"
        self._asking = False
        self._export: Job[tuple[bytes, list[str]]] = Job(context.host.worker, context.redraw)

    def close(self) -> None:
        super().close()
        self._export.cancel()

    def _do(self, command: Command) -> None:
        suffix = command.name.removeprefix("export_")
        if command.name != "point":
            self._asking = command.name == "export"
        if suffix in _FORMATS:
            work = partial(_exported, self.activity.replay, suffix)
            self._export.start(work, partial(self._download, suffix), self._failed)
        elif command.name == "back" and self._export.running:
            self._export.cancel()
        else:
            super()._do(command)

    def _download(self, suffix: str, written: tuple[bytes, list[str]]) -> None:
        data, left_out = written
        self.context.download(f"{self._name}.{suffix}", data)
        if left_out:
            self.context.toast(f"{_FORMATS[suffix]} leaves out {listed(left_out)}.")

    def _failed(self, error: SapperError) -> None:
        self.context.toast(sentence(error), "bad")

    @property
    def _role(self) -> str:
        return "play_on" if self.activity.played_on else "replay"

    def _dialog(self) -> Dialog:
        text = "JSON keeps all of it, and RAWVF is for other programs. The rest are pictures."
        suffixes = [it for it in _FORMATS if not (self.context.in_browser and it in _NEED_PILLOW)]
        formats = tuple(Option(f"export_{suffix}", _FORMATS[suffix]) for suffix in suffixes)
        return Dialog("Export this game", text, formats)

    def _view(self) -> View:
        view = super()._view()
        exporting = (working("Exporting..."),) if self._export.running else ()
        return replace(
            view, notices=exporting + view.notices, dialog=self._dialog() if self._asking else None
        )

    def _options(self, view: View) -> list[Option]:
        on_the_timeline = {"left", "right", "far_right", "slower", "faster"}
        others = [it for it in super()._options(view) if it.command not in on_the_timeline]
        if self.activity.played_on:
            return [*options(replay="back to replay"), *others]
        others += options(export="export")
        # The pauses are found later, and their button must not move the rest under the pointer.
        return sorted(others, key=lambda it: it.command == "next_pause")

    def drawn(self) -> Data:
        return super().drawn() | {"playing": self.activity.playing}


def _exported(replay: Replay, suffix: str) -> tuple[bytes, list[str]]:
    from sapper.formats.writing import write_content

    return write_content(Content.of(replay), suffix)
