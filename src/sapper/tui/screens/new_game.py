"""The menu: the way to the trainer, and the choices for a new game."""

from collections.abc import Iterator
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Static

from sapper.core.board import PRESETS, Board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import InputError, SapperError
from sapper.core.grid import NEIGHBOURS, STENCILS, WRAPPED, Grid
from sapper.core.layout import Layout
from sapper.core.setup import FAIR_RULE, Setup
from sapper.core.words import quoted, sentence, whole_number
from sapper.formats.share_code import read_code
from sapper.tui.screens.dialogs import Box, Choice, DialogScreen

_SIZES = ("width", "height", "mines")
_LEVELS = [level.value for level in Level]
_TRAINING = ("learn", "drill", "daily", "progress")
_MEANINGS = {
    "learn": "Short lessons on the board, from the rules to evil boards.",
    "drill": "One puzzle after another, your own mistakes first.",
    "daily": "Today's layout, the same for everyone. The first try counts.",
    "progress": "How you are doing, and what to practise next.",
    "beginner": "A few minutes, and the place to learn.",
    "intermediate": "Larger, and a little denser.",
    "expert": "The board that records are set on.",
    "custom": "Any size: one that is larger than the window scrolls.",
    "no-guess": "Logic alone can clear it. It begins with an opening.",
    "fair": FAIR_RULE,
    "any": "No level is asked for, so luck decides how hard it is.",
    "easy": "One number at a time is enough.",
    "medium": "At least once, it takes two numbers together.",
    "hard": "At least once, it takes three or four numbers together.",
    "evil": "It takes five numbers or more, or counting the mines.",
    "ordinary": "The mines fall anywhere, so you may have to guess.",
    "opening": "The first cell is a zero, and opens an area.",
    "safe": "The first cell is no mine.",
    "unsafe": "The first cell may be a mine.",
    **NEIGHBOURS,
    "plain": "The board ends at its edges.",
    "wrap": WRAPPED,
    "code": "Paste a friend's code to play that very layout.",
}


class NewGame(DialogScreen[Setup | str]):
    """Opens on the last choice, and answers with a setup, or with an action of the trainer."""

    AUTO_FOCUS = "#board"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up,k,w", "up"),
        Binding("down,j,s", "down"),
        Binding("enter", "start"),
        Binding("q", "answer"),
        Binding("left,h,a", "step_along(-1)"),
        Binding("right,l,d", "step_along(1)"),
    ]

    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self._setup = setup

    def compose(self) -> ComposeResult:
        """A row for each choice."""
        setup, board = self._setup, self._setup.board
        dealing = "no-guess" if setup.no_guess else "fair" if setup.fair else "ordinary"
        edges = "wrap" if board.grid.wrap else "plain"
        with Box("Menu", "↑↓ move · ←→ change · Enter start · Esc cancel"):
            buttons = (Button(name.title(), id=name, compact=True) for name in _TRAINING)
            yield _row("Train", *buttons, classes="last", row_id="training")
            yield _row("Board", Choice("board", [*PRESETS, "custom"], board.preset or "custom"))
            yield _row("Size", *_size_inputs(board), classes="last")
            yield _row("Layout", Choice("dealing", ("no-guess", "fair", "ordinary"), dealing))
            yield _row("Level", Choice("level", ["any", *_LEVELS], str(setup.level or "any")))
            rules = Choice("rule", [rule.value for rule in FirstClick], setup.rule.value)
            yield _row("First click", rules, classes="last")
            yield _row("Neighbours", Choice("stencil", list(STENCILS), board.grid.stencil))
            yield _row("Edges", Choice("edges", ("plain", "wrap"), edges), classes="last")
            yield _row("Share code", Input(id="code", compact=True), classes="last")
            yield Static(id="remark", markup=False)
            with HorizontalGroup(classes="buttons"):
                yield Button("Start", id="start", compact=True)
                yield Button("Cancel", compact=True)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        widget = event.widget
        self._remark(_MEANINGS.get(widget.value if isinstance(widget, Choice) else f"{widget.id}"))

    def on_choice_changed(self, event: Choice.Changed) -> None:
        value = event.choice.value
        self._remark(_MEANINGS.get(value))
        if value in PRESETS:
            with self.prevent(Input.Changed):
                for name, number in zip(_SIZES, _sizes(Board.parse(value)), strict=True):
                    self._input(name).value = number
        elif value in (FirstClick.SAFE, FirstClick.UNSAFE):
            self._choice("dealing").value = "ordinary"
        elif value in _LEVELS:
            self._choice("dealing").value = "no-guess"
        if self._choice("dealing").value != "ordinary":
            self._choice("rule").value = FirstClick.OPENING.value
        if self._choice("dealing").value != "no-guess":
            self._choice("level").value = "any"

    def on_input_changed(self) -> None:
        typed = [self._input(name).value for name in _SIZES]
        same = (name for name in PRESETS if _sizes(Board.parse(name)) == typed)
        self._choice("board").value = next(same, "custom")

    def on_paste(self, event: events.Paste) -> None:
        self._input("code").focus().value = "".join(event.text.split())

    def on_input_submitted(self) -> None:
        self.action_start()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "start":
            self.action_start()
        else:
            self.action_answer(event.button.id)

    def action_up(self) -> None:
        if self.focused is self._choice("board"):
            self.query_one(f"#{_TRAINING[0]}").focus()
        else:
            self.focus_previous()

    def action_down(self) -> None:
        if self.focused and self.focused.id in _TRAINING:
            self._choice("board").focus()
        else:
            self.focus_next()

    def action_step_along(self, step: int) -> None:
        buttons = (
            list(self.focused.parent.query(Button)) if self.focused and self.focused.parent else []
        )
        if self.focused in buttons:
            buttons[(buttons.index(self.focused) + step) % len(buttons)].focus()

    def action_start(self) -> None:
        code = self._input("code").value.strip()
        try:
            self.action_answer(Setup.of_layout(_shared(code)) if code else self._chosen_setup())
        except SapperError as error:
            self._remark(sentence(error), mistake=True)

    def _chosen_setup(self) -> Setup:
        width, height, mine_total = map(self._number, _SIZES)
        wrap = self._choice("edges").value == "wrap"
        board = Board(Grid(width, height, self._choice("stencil").value, wrap), mine_total)
        rule = FirstClick(self._choice("rule").value)
        dealing, chosen = self._choice("dealing").value, self._choice("level").value
        level = Level(chosen) if chosen in _LEVELS else None
        setup = Setup(board, dealing == "no-guess", rule, level=level, fair=dealing == "fair")
        setup.check()  # A board too dense for no-guess is met in the game, with a way on.
        return setup

    def _number(self, name: str) -> int:
        text = self._input(name).value.strip()
        if (number := whole_number(text)) is None:
            raise InputError(f"{name}: {quoted(text)} is not a whole number")
        return number

    def _remark(self, text: str | None, *, mistake: bool = False) -> None:
        remark = self.query_one("#remark", Static)
        remark.update(text or "")
        remark.set_class(mistake, "mistake")

    def _choice(self, name: str) -> Choice:
        return self.query_one(f"#{name}", Choice)

    def _input(self, name: str) -> Input:
        return self.query_one(f"#{name}", Input)


def _shared(text: str) -> Layout:
    """Read a share code; or a game ID or link, which is told from one by its `,` or `=`."""
    from sapper.formats.reading import read_layout

    return read_layout(text.encode()) if {",", "="} & set(text) else read_code(text)


def _row(
    title: str, *widgets: Widget, classes: str = "", row_id: str | None = None
) -> HorizontalGroup:
    title_label = Label(title, classes="title")
    return HorizontalGroup(title_label, *widgets, classes=f"row {classes}", id=row_id)


def _sizes(board: Board) -> list[str]:
    return [str(number) for number in (board.grid.width, board.grid.height, board.mine_total)]


def _size_inputs(board: Board) -> Iterator[Widget]:
    for name, number, after in zip(_SIZES, _sizes(board), ("wide", "high", "mines"), strict=True):
        yield Input(number, id=name, max_length=8, compact=True, classes="number")
        yield Label(after, classes="unit")
