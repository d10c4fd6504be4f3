"""What passes between a front end and an activity: commands in, and views out.

A view is plain data, so `json.dumps(dataclasses.asdict(view))` works on any. It names no key, no
colour and no place on a screen.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from sapper.core.grid import Cell
from sapper.core.pointer import Spot
from sapper.drawing.scene import Scene

#: How words are meant. `key` is for what matters most, and `faint` for what matters least.
Tone: TypeAlias = Literal["", "bold", "key", "good", "bad", "faint"]
HighlightKind: TypeAlias = Literal["blunder", "needless guess", "forced guess", "pause"]


class Command(NamedTuple):
    """Something that a person asks for, such as `hint`, or `open` at a cell.

    Without a cell, a command acts at the cursor. `play/help.py` says what each one does.
    An `open` at a cell is the left button's; with the value `chord` it is a key's or a finger's,
    which chords a number whatever the preferences say.
    """

    name: str
    cell: Cell | None = None
    value: str = ""
    #: When it was given, by the host's clock, so that a delay costs no time. None is now.
    at: float | None = None
    spot: Spot | None = None  #: With `point`: just where the pointer is, for the game's path.


class Field(NamedTuple):
    """Something that has a few values to choose from, in the menu or among the preferences."""

    title: str
    meanings: dict[str, str]  #: By value, in the order in which they are offered.


@dataclass(frozen=True)
class Option:
    """A command that is on offer, with a word or two for its button."""

    command: str
    label: str


@dataclass(frozen=True)
class Label:
    """A few words that are not broken between lines; with a `name`, a figure such as `3BV 31`."""

    text: str
    name: str = ""
    tone: Tone = "bold"
    command: str = ""  #: What a click on it asks for.


@dataclass(frozen=True)
class Notice:
    """A paragraph for the player. Its tone is that of its title, or else of its text."""

    text: str = ""
    title: str = ""
    tone: Tone = ""
    stress: str = ""  #: Words of the text that have the tone.
    #: A sentence that names commands, as `Press {hint} for each step.` A front end puts the key,
    #: or a button, in their place.
    tip: str = ""
    labels: tuple[Label, ...] = ()
    #: A front end explains its own controls, and its own signs for the risks, in this place.
    #: With `onward`, it says how to go on to what the text names.
    legend: Literal["", "controls", "risks", "onward"] = ""
    busy: bool = False  #: Whether it tells of slow work, which the command `back` gives up.
    aside: bool = False  #: Whether to show it only where there is room beside the board.


CONTROLS, RISK_LEGEND = Notice(legend="controls"), Notice(legend="risks")


@dataclass(frozen=True)
class Highlight:
    """A mistake, a guess or a pause in a replay. A `seek` to its place shows it."""

    place: int
    kind: HighlightKind
    text: str


@dataclass(frozen=True)
class Timeline:
    """How far a replay has got: `place` of its `length` events."""

    place: int
    length: int
    speed: float
    marks: tuple[Highlight, ...] = ()  #: In the order of their places.


@dataclass(frozen=True)
class Status:
    """What is being played, and its counters. One that does not apply is None."""

    labels: tuple[Label, ...]
    mines_left: int | None = None
    seconds: int | None = None
    figures: tuple[Label, ...] = ()
    timeline: Timeline | None = None
    tenths: int | None = None  #: The digit after `seconds`, if the player wants it.


@dataclass(frozen=True)
class Dialog:
    """A question. Its answer is the command of one of its options, or else `cancel`."""

    title: str
    text: str
    options: tuple[Option, ...]
    entry: str | None = None  #: A line for the person to edit. It is the answer's `value`.
    error: str = ""  #: What was wrong with the last answer.


@dataclass(frozen=True)
class View:
    """All that an activity shows at one moment."""

    board: int  #: It changes when another board is put up, which is the time to fit it afresh.
    scene: Scene
    cursor: Cell | None
    focus: tuple[Cell, ...]  #: The cells to scroll to when these change, and above all the first.
    status: Status
    notices: tuple[Notice, ...]
    #: The commands that move on from these notices, the main one first. A front end that shows
    #: notices in pages lets them turn the pages first. If `open` is one, any click stands for it.
    onward: tuple[str, ...]
    options: tuple[Option, ...]
    dialog: Dialog | None = None
    trail: tuple[Spot, ...] = ()  #: Where a replay's pointer has just been. It is at the last.


def working(text: str) -> Notice:
    """Return the notice for slow work that is under way."""
    return Notice(text, tone="faint", busy=True)


def options(**labels: str) -> tuple[Option, ...]:
    """Return an option for each command, as in `options(overlay="risk")`."""
    return tuple(Option(command, label) for command, label in labels.items())
