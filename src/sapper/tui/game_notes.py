"""What the game says around the board: the top line, the note and the footer."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.text import Text

from sapper.core.grid import Cell
from sapper.core.position import DIGITS
from sapper.core.words import percent
from sapper.play.coach import Coach, Guide, Notice
from sapper.tui import notes
from sapper.tui.board.scene import Scene
from sapper.tui.board.tiles import TileSize
from sapper.tui.keys import Keymap

#: Prose, or short pieces that are never broken between lines.
Paragraph: TypeAlias = Text | list[Text]
Note: TypeAlias = list[Paragraph]

_IN_A_PROOF = (("step_back", "step back"), ("more", "step on"), ("back", "close"))


def headed(title: str, style: str, *rest: str | Text | tuple[str, str]) -> Text:
    """A paragraph that begins with a few words in a style."""
    return Text.assemble((title, style), " ", *rest)


def notice(told: Notice, keys: Keymap) -> Text:
    """A notice as a paragraph."""
    more = f" Press {keys['hint']} for {told.next_stage}." if told.next_stage else ""
    if not told.title:
        return Text(told.text, told.tone)
    return headed(told.title, told.tone, told.text, (more, "faint"))


def figure(name: str, value: object, style: str = "bold") -> Text:
    """A value after its name."""
    return Text.assemble((f"{name} ", "faint"), (str(value), style))


def entry(name: str, value: object, style: str = "bold") -> Text:
    """A value after its name, which lines up with others when they are stacked."""
    return Text.assemble((f"{name}\t", "faint"), (str(value), style))


def controls(keys: Keymap) -> list[Text]:
    """How to open, flag and move."""
    return [
        entry("Open", f"click or {keys['open']}", ""),
        entry("Flag", f"right click or {keys['flag']}", ""),
        entry("Move", " ".join(keys[way] for way in ("left", "up", "down", "right")), ""),
    ]


def risk_legend(scene: Scene, size: TileSize) -> Note:
    """What the overlay's signs mean. Large tiles show figures, except away from the numbers."""
    return [notes.risk_legend(scene.drawn().risks, size)]


def risk_at(coach: Coach, cell: Cell) -> Text:
    """A covered cell's risk for the top line, while the overlay is on."""
    risk = coach.analysis.risk(cell) if coach.analysis and coach.game[cell] not in DIGITS else None
    return Text() if risk is None else Text.assemble(figure("Risk", _exactly(risk)), "  ")


def proof_actions(coach: Guide) -> Sequence[tuple[str, str]]:
    """The actions for the footer while a proof is watched."""
    return _IN_A_PROOF if coach.step else ()


def _exactly(risk: float) -> str:
    """A risk to a tenth of a percent, unless that would make it look certain."""
    return f"{risk:.1%}" if 0.001 <= risk <= 0.999 else percent(risk)
