"""The editor: a position that is changed cell by cell, with undo, and the solver's answer live.

Beyond the commands of any activity, it takes these:

- `type` and `set`, with a sign as the value: `type` goes on to the next cell.
- `backspace`, `cover`, `enter`, `agree_to_all`, `clear`, `undo` and `redo`.
- `cut`, `grow` and `shrink`, each followed by `up`, `right`, `down` or `left`.
- `total` and `board`, which put up the dialogs that `set_total` and `set_board` answer.
- `paste`, with the pasted text as the value, or none for the clipboard.

It leaves `save` and `save_and_quit` to the front end, which writes `question.trusted`, and then
gives the command `saved` with the file's name.
"""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from sapper.core.board import Header, usual_board
from sapper.core.errors import MoveError, SapperError
from sapper.core.grid import SOLVER_LIMIT, STENCILS, Cell, Grid, cell_name
from sapper.core.position import COVERED, DIGITS, FLAG, OPEN
from sapper.core.words import sentence
from sapper.drawing.scene import Scene
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.play import editor_text as text
from sapper.play import edits
from sapper.play.activity import Activity
from sapper.play.help import EDITOR_HELP
from sapper.play.host import Host, Job
from sapper.play.question import Answer, Question, answer
from sapper.play.view import (
    Command,
    Dialog,
    Notice,
    Option,
    Status,
    View,
    options,
    working,
)
from sapper.solver.hints import Hint

#: Reads the position in a pasted text, or on the clipboard for None. The worker calls it.
PasteReader: TypeAlias = Callable[[str | None, Given], Content]
#: A stack of questions for undo or redo, each with the cell that was edited.
_Edits: TypeAlias = deque[tuple[Question, Cell]]

_UNDO_CELLS = 100_000_000  # Each undo step holds a whole position.
# The old answer stays for so many seconds after an edit, or the board would flash at every key.
_LINGER = 0.15


class Editor(Activity):  # pylint: disable=too-many-instance-attributes
    """A question that is being edited. An impossible edit changes nothing, and says why."""

    tick_seconds = 0.1
    help = EDITOR_HELP

    def __init__(self, question: Question, host: Host, read: PasteReader, name: str = "") -> None:
        """`name` is that of the file that the position came from, if it came from one."""
        SOLVER_LIMIT.check(question.position.grid.width, question.position.grid.height)
        super().__init__(host)
        self.question = self._saved = question
        self.cursor = min(question.doubtful, default=(0, 0))
        self.adviser.overlay = True
        self.loaded: Content | None = None  #: What was last pasted.
        self._read, self._name = read, name
        self._done, self._undone = _Edits(), _Edits()
        self._edge_command = ""  # `cut`, `grow` or `shrink`, while it waits for its edge.
        self._asking: Dialog | None = None
        self._pasting: Job[Content] = Job(host.worker, self._changed)
        self._answer: Job[Answer] = Job(host.worker, self._changed)
        self._old_answer: Answer | None = None
        self._old_until = 0.0
        self._answer.start(partial(_answer_with_scene, question))

    @property
    def grid(self) -> Grid:
        return self.question.position.grid

    @property
    def unsaved(self) -> bool:
        """Whether leaving now would lose an edit."""
        return self.question != self._saved

    @property
    def standing_proof(self) -> Hint | None:
        found = self._answer.result
        return found.hint if found and not self._is_blank else None

    def load(self, read: Callable[[Given], Content]) -> None:
        """Take the position that the worker finds with `read`, in this board's variant."""
        grid = self.grid
        given = Given(stencil=grid.stencil, wrap=grid.wrap) if grid.variant else Given()
        self.say(working("Reading..."))
        self._pasting.start(partial(read, given), self._pasted, self._not_pasted)

    def hint_work(self, cell: Cell | None) -> Callable[[], Hint]:
        if cell and self.question.trusted[cell] in DIGITS + OPEN:
            raise MoveError(f"{cell_name(cell)} is open: ask about a covered cell")
        return partial(_hint, self.question._replace(why=cell))

    def risks_work(self) -> None:
        """Return no work, since the risks come with the answer."""

    def view(self) -> View:
        view = super().view()
        # A new hint must not scroll away from what is being typed.
        return view if self.adviser.step else replace(view, focus=())

    def close(self) -> None:
        super().close()
        self._answer.cancel()
        self._pasting.cancel()

    # Commands

    def _take(self, command: Command) -> None:
        name, cell, value, *_ = command
        if name in ("point", "hide", "show"):
            return
        waiting, self._edge_command, self._asking = self._edge_command, "", None
        with_value = {
            "type": self._type,
            "set": self._set,
            "set_total": self._set_total,
            "set_board": self._set_board,
            "paste": self._paste,
            "saved": self._was_saved,
        }
        try:
            if waiting and (name in text.EDGE_OF or name == waiting == "cut"):
                self._edit_edge(waiting, text.EDGE_OF.get(name, "all"))
            elif name in text.EDGE_QUESTIONS:
                self._edge_command = name
            elif name in ("next", "previous"):
                self._go_to_next(forwards=name == "next")
            elif name == "open" and cell != self.cursor:  # A first click only chooses the cell.
                self.cursor = cell or self.cursor
            elif name in with_value:
                self.cursor = cell or self.cursor
                with_value[name](value)
            else:
                super()._take(command)
        except SapperError as error:
            self.say(Notice(sentence(error), tone="bad"))

    def _set(self, sign: str) -> None:
        self._edit(edits.set_sign(self.question, self.cursor, sign))

    def _type(self, sign: str) -> None:
        """Set the cell under the cursor and go on: to the next doubtful cell, if this was one."""
        was_doubtful = self.cursor in self.question.doubtful
        self._set(sign)
        if not was_doubtful:
            self._step(1)
        elif self.question.doubtful:
            self._go_to_next(forwards=True)

    def _do_cover(self) -> None:
        self._set(COVERED)

    def _do_backspace(self) -> None:
        self._step(-1)
        self._set(COVERED)

    def _do_enter(self) -> None:
        """Accept a doubtful cell as it was read; elsewhere, end the row that is being typed."""
        row, col = self.cursor
        if self.cursor in self.question.doubtful:
            self._type(self._sign)
        elif col and row + 1 < self.grid.height:
            self.cursor = row + 1, 0

    def _do_agree_to_all(self) -> None:
        self._edit(Question(self.question.position))

    def _do_open(self) -> None:
        """Count up: from covered to 0, to 1 and so on, and back to covered."""
        signs = COVERED + DIGITS[: len(STENCILS[self.grid.stencil]) + 1]
        self._set(signs[(signs.find(self._sign) + 1) % len(signs)])

    def _do_flag(self) -> None:
        self._set(FLAG if self._sign == COVERED else COVERED)

    def _do_clear(self) -> None:
        self._edit(edits.clear(self.question))
        self.cursor = 0, 0

    def _do_undo(self) -> None:
        self._restore(self._done, self._undone, "undo")

    def _do_redo(self) -> None:
        self._restore(self._undone, self._done, "redo")

    def _do_hint(self) -> None:
        if self.adviser.steps:  # The hint itself is always on show.
            self.adviser.give_more()

    def _do_back(self) -> None:
        """Go back one level: from a step to its whole proof, or from a cell's proof to the hint."""
        self.notices = []
        self._pasting.cancel()
        if self.adviser.step:
            self.adviser.step = 0
        else:
            self.adviser.put_away()

    def _do_total(self) -> None:
        position = self.question.position
        usual = usual_board(position.grid)
        total = usual.mine_total if usual and position.mine_total is None else position.mine_total
        self._asking = text.total_dialog("" if total is None else str(total), bool(position.cut))

    def _set_total(self, typed: str) -> None:
        self._answer_dialog(
            edits.set_total, text.total_dialog(typed, bool(self.question.position.cut))
        )

    def _do_board(self) -> None:
        self._asking = text.board_dialog(str(Header(self.grid, self.question.position.mine_total)))

    def _set_board(self, typed: str) -> None:
        self._answer_dialog(edits.set_board, text.board_dialog(typed))

    def _answer_dialog(self, edit: Callable[[Question, str], Question], dialog: Dialog) -> None:
        """Make an edit from a dialog's entry, or else ask again."""
        try:
            self._edit(edit(self.question, dialog.entry or ""))
        except SapperError as error:
            self._asking = replace(dialog, error=sentence(error))

    def _edit_edge(self, command: str, edge: str) -> None:
        if command == "cut":
            self._edit(edits.toggle_cut(self.question, edge))
            return
        lines = 1 if command == "grow" else -1
        cursor = edits.shifted(self.cursor, edge, lines)
        self._edit(edits.move_edge(self.question, edge, lines))
        self._put_cursor(cursor)

    def _paste(self, pasted: str) -> None:
        # Some terminals paste a picture as no text at all.
        self.load(partial(self._read, pasted if pasted.strip() else None))

    def _pasted(self, content: Content) -> None:
        try:
            self._edit(edits.paste(self.question, content))
        except SapperError as error:
            self._not_pasted(error)
            return
        self.cursor, self.loaded = min(self.question.doubtful, default=(0, 0)), content
        self.notices = [Notice(sentence(note)) for note in content.notes]

    def _not_pasted(self, error: SapperError) -> None:
        self.say(Notice(sentence(error), "Not pasted.", "bad"))

    def _was_saved(self, name: str) -> None:
        self._saved, self._name = self.question, name
        self.say(text.saved(self.question, name))

    def _do_quit(self) -> None:
        if self.unsaved:
            self._asking = text.SAVE_FIRST
        else:
            self._requests.append(Command("quit"))

    def _do_discard(self) -> None:
        self._saved = self.question
        self._do_quit()

    # The cursor and the undo stacks

    @property
    def _sign(self) -> str:
        return self.question.position[self.cursor]

    def _step(self, cells: int) -> None:
        index = self.grid.index(self.cursor) + cells
        self.cursor = self.grid.cell(max(0, min(index, self.grid.size - 1)))

    def _put_cursor(self, cell: Cell) -> None:
        (row, col), grid = cell, self.grid
        self.cursor = max(0, min(row, grid.height - 1)), max(0, min(col, grid.width - 1))

    def _go_to_next(self, *, forwards: bool) -> None:
        """Go to the next cell that is doubtful; or else that clashes, is safe or is the guess."""
        doubtful, hint, cursor = self.question.doubtful, self.standing_proof, self.cursor
        cells = sorted(doubtful or _worth_a_look(self._answer.result), reverse=not forwards)
        if forwards and hint and not doubtful and cursor not in cells:
            self.cursor = hint.cell
        elif cells:
            ahead = (cell for cell in cells if (cell > cursor if forwards else cell < cursor))
            self.cursor = next(ahead, cells[0])

    def _edit(self, question: Question) -> None:
        self.notices = []
        if question != self.question:
            self._done.append((self.question, self.cursor))
            if len(self._done) * self.grid.size > _UNDO_CELLS:
                self._done.popleft()
            self._undone.clear()
            self._set_question(question, self.cursor)

    def _restore(self, source: _Edits, target: _Edits, verb: str) -> None:
        """Go to the last question in `source`, and keep the present one in `target`."""
        if not source:
            self.say(Notice(f"There is nothing to {verb}."))
            return
        self.notices = []
        question, cell = source.pop()
        target.append((self.question, cell))
        self._set_question(question, cell)

    def _set_question(self, question: Question, cursor: Cell) -> None:
        old, new = self.question.position, question.position
        if (old.grid, old.cut) != (new.grid, new.cut):
            self._boards += 1
            self._old_answer = None
        elif self._answer.result:
            self._old_answer, self._old_until = self._answer.result, self.host.clock() + _LINGER
        self.question = question
        self._put_cursor(cursor)
        self.adviser.put_away()
        self._answer.start(partial(_answer_with_scene, question))

    # The view

    @property
    def _is_blank(self) -> bool:
        return self.question.is_blank and not self.adviser.asked_why

    @property
    def _shown_answer(self) -> Answer | None:
        lingers = self._answer.running and self.host.clock() < self._old_until
        return self._old_answer if lingers else self._answer.result

    def _scene(self) -> Scene:
        adviser, found = self.adviser, None if self._is_blank else self._shown_answer
        marks = dict(found.scene.marks) if found and found.conflict else adviser.marks
        risks = found.scene.risks if found and adviser.overlay and not adviser.step else None
        return Scene.of(self.question.position, marks | self.question.marks, risks)

    def _status(self) -> Status:
        name = self._name and self._name + "*" * self.unsaved
        return text.status(self.question.position, name)

    def _notices(self) -> Sequence[Notice]:
        if self._edge_command:
            return [Notice(title=text.EDGE_QUESTIONS[self._edge_command], tone="key")]
        if self._is_blank and not self.adviser.notice:
            return [*self.notices, *text.WELCOME]
        found = self._shown_answer
        advice = self.adviser.notice or text.answer_notice(found, self._answer.error)
        if self.adviser.step:
            return [advice]
        tips = text.tips(self.question, found, self.adviser.overlay)
        return [*self.notices, *text.doubts(self.question), advice, *tips]

    def _options(self) -> tuple[Option, ...]:
        if self._edge_command:
            every = options(cut="all or none") if self._edge_command == "cut" else ()
            return (*options(**text.EDGE_OF), *every, *options(back="cancel"))
        return (*self.adviser.options, *text.OPTIONS)

    def _dialog(self) -> Dialog | None:
        return self._asking


def _answer_with_scene(question: Question) -> Answer:
    """Return the answer with its scene already made, so that the worker bears that cost."""
    found = answer(question)
    _ = found.scene
    return found


def _hint(question: Question) -> Hint:
    found = answer(question)
    if found.hint is None:
        raise MoveError(found.conflict.text if found.conflict else found.why_no_hint.rstrip("."))
    return found.hint


def _worth_a_look(found: Answer | None) -> Collection[Cell]:
    if found is None:
        return ()
    if found.conflict:
        return found.conflict.numbers
    return found.proved.safe or ([found.hint.cell] if found.hint else ())
