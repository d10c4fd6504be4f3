"""Choosing a game: the one to begin with, the menu's form, and the player's level."""

from dataclasses import dataclass, replace
from typing import Self

from sapper.core.board import PRESETS, Board
from sapper.core.dealing import BbbvRange, FirstClick, Level
from sapper.core.errors import InputError
from sapper.core.grid import NEIGHBOURS, WRAPPED, Grid
from sapper.core.layout import Layout
from sapper.core.setup import FAIR_RULE, Setup, day_of
from sapper.core.words import quoted, whole_number
from sapper.play.host import Saver
from sapper.play.record import Record
from sapper.play.training.daily import daily_game
from sapper.play.view import Field

_WINS_BEFORE_AN_OFFER = 3


CHOICES = {
    "board": Field(
        "Board",
        {
            "beginner": "A few minutes, and the place to learn.",
            "intermediate": "Larger, and a little denser.",
            "expert": "The board that records are set on.",
            "custom": "Any size: one that is larger than the window scrolls.",
        },
    ),
    "dealing": Field(
        "Layout",
        {
            "no-guess": "Logic alone can clear it. It begins with an opening.",
            "fair": FAIR_RULE,
            "ordinary": "The mines fall anywhere, so you may have to guess.",
        },
    ),
    "level": Field(
        "Level",
        {
            "any": "No level is asked for, so luck decides how hard it is.",
            "easy": "One number at a time is enough.",
            "medium": "At least once, it takes two numbers together.",
            "hard": "At least once, it takes three or four numbers together.",
            "evil": "It takes five numbers or more, or counting the mines.",
        },
    ),
    "rule": Field(
        "First click",
        {
            "opening": "The first cell is a zero, and opens an area.",
            "safe": "The first cell is no mine.",
            "unsafe": "The first cell may be a mine.",
        },
    ),
    "stencil": Field("Neighbours", NEIGHBOURS),
    "edges": Field("Edges", {"plain": "The board ends at its edges.", "wrap": WRAPPED}),
}
#: The fields that take a number, each with its unit.
SIZES = {"width": "wide", "height": "high", "mines": "mines"}
BBBV_MEANING = "A range of 3BV, such as 30-50, or empty for any. Each range has its own records."
CODE_MEANING = "Paste a friend's code to play that very layout."
#: The menu's other commands, with their meanings.
TRAINING = {
    "learn": "Short lessons on the board, from the rules to evil boards.",
    "drill": "One puzzle after another, your own mistakes first.",
    "sprint": "As many puzzles as you can solve in three minutes.",
    "survival": "Harder and harder puzzles, until your first mistake.",
    "daily": "Today's layout, the same for everyone. The first try counts.",
    "archive": "A calendar of the daily puzzles, to play any earlier one.",
    "progress": "How you are doing, and what to practise next.",
}


@dataclass(frozen=True)
class GameForm:
    """The choices for a new game, each as the text that the player sees or types."""

    board: str
    width: str
    height: str
    mines: str
    dealing: str
    level: str
    rule: str
    stencil: str
    edges: str
    seed: str = ""  #: Any text. The same seed and first cell deal the same layout.
    code: str = ""  #: A share code, game ID or link. It overrules all the rest.
    bbbv: str = ""  #: A range such as `30-50`; empty for any.

    @classmethod
    def of(cls, setup: Setup) -> Self:
        """Return the form that asks for a game like this one."""
        return cls(
            board=setup.board.preset or "custom",
            **_sizes(setup.board),
            dealing="no-guess" if setup.no_guess else "fair" if setup.fair else "ordinary",
            level=str(setup.level or "any"),
            rule=setup.rule.value,
            stencil=setup.board.grid.stencil,
            edges="wrap" if setup.board.grid.wrap else "plain",
            bbbv=str(setup.bbbv or ""),
        )

    def changed(self, field: str, value: str) -> Self:
        """Return the form with one field set, and any other that would disagree with it."""
        form = replace(self, **{field: value})
        if field == "board" and value in PRESETS:
            return replace(form, **_sizes(Board.parse(value)))
        if field in SIZES:
            typed = {name: getattr(form, name) for name in SIZES}
            same = (name for name in PRESETS if _sizes(Board.parse(name)) == typed)
            return replace(form, board=next(same, "custom"))
        if field == "rule" and value != FirstClick.OPENING:
            form = replace(form, dealing="ordinary")
        if field == "level" and value != "any":
            form = replace(form, dealing="no-guess")
        return replace(
            form,
            rule=form.rule if form.dealing == "ordinary" else FirstClick.OPENING.value,
            level=form.level if form.dealing == "no-guess" else "any",
        )

    def setup(self) -> Setup:
        """Return the game that is asked for, or raise a SapperError that says what is wrong."""
        if code := self.code.strip():
            return Setup.of_layout(_shared(code))
        for name, (_, values) in CHOICES.items():
            if getattr(self, name) not in values:
                raise InputError(f"{name}: {quoted(getattr(self, name))} is not on offer")
        width, height, mine_total = map(self._number, SIZES)
        setup = Setup(
            Board(Grid(width, height, self.stencil, self.edges == "wrap"), mine_total),
            self.dealing == "no-guess",
            FirstClick(self.rule),
            seed=self.seed.strip() or None,
            level=None if self.level == "any" else Level(self.level),
            fair=self.dealing == "fair",
            bbbv=BbbvRange.parse(self.bbbv) if self.bbbv.strip() else None,
        )
        setup.check()  # If it is too dense for no-guess, the game offers an ordinary layout.
        return setup

    def _number(self, name: str) -> int:
        text = getattr(self, name).strip()
        if (number := whole_number(text)) is None:
            raise InputError(f"{name}: {quoted(text)} is not a whole number")
        return number


def _sizes(board: Board) -> dict[str, str]:
    numbers = board.grid.width, board.grid.height, board.mine_total
    return dict(zip(SIZES, map(str, numbers), strict=True))


def _shared(text: str) -> Layout:
    """Read a share code; or a game ID or link, which has a `,` or `=` as no share code does."""
    from sapper.formats.share_code import read_code

    return Layout.parse(text) if {",", "="} & set(text) else read_code(text)


def first_game(
    setup: Setup, saver: Saver, *, resume: bool, fixed_kind: bool = False
) -> Setup | Record:
    """Return the game to begin with. A daily puzzle's setup stands for the first try at it.

    Without `resume` it is `setup`, which is remembered as the player's choice. With it, it is an
    unfinished game; or else the kind last chosen, unless the settings give a `fixed_kind`.
    """
    if day := day_of(setup):
        return daily_game(saver, day)
    if not resume:
        saver.choose_setup(setup)
        return setup
    last_setup = None if fixed_kind else saver.last_setup
    if setup.level and saver.first_time:
        saver.choose_setup(setup)
    return saver.resume() or last_setup or setup


def at_players_level(setup: Setup, saver: Saver) -> Setup:
    """Give a no-guess setup a level, if it has none.

    A first Beginner game is easy. Any other has the level of the last game, if that was on the
    same board.
    """
    if setup.level or not setup.no_guess:
        return setup
    if saver.first_time and setup.board == Board.parse("beginner"):
        return replace(setup, level=Level.EASY)
    last = saver.last_setup
    return replace(setup, level=last.level if last and last.board == setup.board else None)


def at_next_level(setup: Setup) -> Setup | None:
    """Return a setup one level harder; None if it has no level, or the highest."""
    if setup.level is None or setup.level is Level.EVIL:
        return None
    return replace(setup, level=list(Level)[setup.level.rank + 1])


def asking_less(setup: Setup) -> Setup:
    """Drop the first of these that a setup has: its range of 3BV, its level, or no-guess."""
    if setup.bbbv:
        return replace(setup, bbbv=None)
    if setup.level:
        return replace(setup, level=None)
    return replace(setup, no_guess=False, first_click=None)


def level_on_offer(setup: Setup, saver: Saver) -> Level | None:
    """Return the next level if the player has a few wins at this one, and none yet at that."""
    harder = at_next_level(setup)
    if harder and saver.has_won(setup, _WINS_BEFORE_AN_OFFER) and not saver.has_won(harder, 1):
        return harder.level
    return None
