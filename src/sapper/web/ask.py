"""The screen that asks about a position: the editor, fed by the browser's files and clipboard."""

import re
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from sapper.core.board import Board
from sapper.core.position import COVERED, Position
from sapper.formats.content import Content
from sapper.formats.document import Document, Given
from sapper.formats.reading import read
from sapper.play.editor import Editor
from sapper.play.editor_text import EDGE_OF, WELCOME
from sapper.play.question import Question
from sapper.play.view import Command, Label, Notice, Option, View, options
from sapper.web.protocol import LONGEST_MESSAGE, Data, Message
from sapper.web.screen import BoardScreen, Context

_MOST_CELLS_IN_AN_ADDRESS = 2_500
_SIGNS = re.compile(r"""signs=(["'])(.+?)\1""")
# A reader ends its message with the argument that a program would give.
_ADVICE = re.compile(r"[;:]? ?\(?(?:if [^;:]*, )?give (?:signs|source_format)=.*")
_PAIR = re.compile(r"(\w+)=(\S+)")
#: Here most people come with a screenshot, so that is named first.
_HOW_TO_SEND = Notice("Choose a screenshot, or drop or paste one. A board as text will do too.")
_WELCOME = dict(zip(WELCOME, (_HOW_TO_SEND, WELCOME[0]), strict=True))
_IS_CUT = Notice(
    "The board may go on beyond the dashed edges, so the risks are unknown.",
    labels=(Label("This is the whole board", command="whole"),),
)
_WAY_TO = {edge: way for way, edge in EDGE_OF.items()}


class AskScreen(BoardScreen[Editor]):
    """Its address holds the position, so that a reload keeps it and a link can be sent."""

    def __init__(self, context: Context, text: str) -> None:
        board = Board.parse("beginner")
        blank = Position(board.grid, COVERED * board.grid.size, board.mine_total)
        editor = Editor(Question(blank), context.host, partial(_read, None))
        super().__init__(context, editor, "/ask", "Ask")
        self._sent: str | bytes = text
        self._addressed = editor.question
        if text:
            self.load(text)

    def load(self, sent: str | bytes, signs: str | None = None) -> None:
        """Read a text or a file."""
        self._sent = sent
        self.activity.load(partial(_read, signs, sent))

    def take(self, message: Message, at: float | None) -> None:
        if message.type == "ask":
            self.load(message.text("text", LONGEST_MESSAGE) or message.file())
        super().take(message, at)

    def drawn(self) -> Data:
        question, loaded = self.activity.question, self.activity.loaded
        if question is not self._addressed:
            self._addressed, position = question, question.trusted
            is_small = position.grid.size <= _MOST_CELLS_IN_AN_ADDRESS
            self.address = f"/ask?{urlencode({'position': position})}" if is_small else "/ask"
        shot = loaded and loaded.screenshot
        in_step = shot and shot.position.grid == question.position.grid
        return super().drawn() | {"geometry": shot.geometry if shot and in_step else None}

    def _do(self, command: Command) -> None:
        if command.name == "signs":
            self.load(self._sent, command.value)
        elif command.name == "edge":
            # The editor may be waiting for an edge already, and a second `cut` means all of them.
            for name in ("back", "cut", _WAY_TO.get(command.value, "cut")):
                super()._do(Command(name))
        elif command.name == "whole":
            for edge in self.activity.question.position.cut:
                self._do(Command("edge", value=edge))
        elif command.name == "save":
            self.context.download("position.txt", f"{self.activity.question.trusted}\n".encode())
        elif command.name != "quit":
            super()._do(command)

    def _view(self) -> View:
        view = super()._view()
        notices = [_WELCOME.get(it) or _with_choices(it) for it in view.notices]
        if view.scene.cut:
            notices.append(_IS_CUT)
        return replace(view, notices=tuple(notices))

    def _options(self, view: View) -> list[Option]:
        agree = options(agree_to_all="agree to all") if self.activity.question.doubtful else ()
        others = [it for it in super()._options(view) if it.command not in ("paste", "cut")]
        return [*agree, *others, *options(redo="redo", clear="clear")]


def _read(signs: str | None, sent: str | bytes | None, given: Given) -> Content:
    """Read what the page sent. Unlike a paste in a terminal, text never names a file."""
    content = read(Document(sent or "", given=given._replace(signs=signs)), "position")
    return replace(content, notes=content.warnings)


def _in_words(signs: str) -> str:
    """Return `covered=. flag=?` as a button has it: `'.' as covered, '?' as flag`."""
    pairs = _PAIR.findall(signs)
    return ", ".join(sign if key == "size" else f"'{sign}' as {key}" for key, sign in pairs)


def _with_choices(notice: Notice) -> Notice:
    """Put a button in place of each `signs=` that a reader's message offers."""
    choices = (
        Label(_in_words(it[2]), command=f"signs {it[2]}") for it in _SIGNS.finditer(notice.text)
    )
    if not (advice := _ADVICE.search(notice.text)):
        return notice
    return replace(notice, text=f"{notice.text[: advice.start()]}.", labels=tuple(choices))
