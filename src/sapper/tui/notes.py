"""A view's words as styled text: the top line, and the note under or beside the board."""

from collections.abc import Iterable
from string import Formatter
from typing import TypeAlias

from rich.text import Text

from sapper.core.grid import cell_name
from sapper.core.words import clock_face, percent
from sapper.drawing.scene import GRADES, Risks, grade_of
from sapper.drawing.tables import Line
from sapper.play.view import Label, Notice, View
from sapper.store.keymap import Keymap
from sapper.tui.arrangement import Arrangement
from sapper.tui.board.tiles import RISK_SIGNS, TileSize, risk_text

#: Prose, or short pieces that are never broken between lines.
Paragraph: TypeAlias = Text | list[Text]
Note: TypeAlias = list[Paragraph]


def top_line(view: View) -> tuple[list[Text], Text, Text]:
    """Return what is being played, its counters, and the cursor or the place in a replay."""
    status, cursor = view.status, view.cursor
    counters = []
    if status.mines_left is not None:
        counters.append(Label(f"{status.mines_left:<{1 if status.figures else 2}}", "Mines"))
    if status.seconds is not None:
        tenths = "" if status.tenths is None else f".{status.tenths}"
        counters.append(Label(clock_face(status.seconds) + tenths, "Time"))
    middle = Text("  " if status.figures else "   ").join(map(label, (*counters, *status.figures)))
    right = []
    if cursor and (risk := view.scene.risk(cursor)) is not None:
        # A tenth of a percent, unless that would make it look certain.
        right.append(Label(f"{risk:.1%}" if 0.001 <= risk <= 0.999 else percent(risk), "Risk"))
    if line := status.timeline:
        right += Label(f"{line.place}/{line.length}", "Move"), Label(f"{line.speed:g}x", "", "key")
    elif cursor:
        right.append(Label(f"{cell_name(cursor):>3}", tone="key"))
    return list(map(label, status.labels)), middle, Text("  ").join(map(label, right))


def note(view: View, keys: Keymap, places: Arrangement) -> Note:
    """Return a paragraph for each notice that has a place in this arrangement."""
    paragraphs: Note = []
    for notice in view.notices:
        if notice.aside and not places.beside:
            continue
        if notice.legend == "risks":
            paragraphs.append(risk_legend(view.scene.risks, places.size))
        elif notice.legend == "onward":
            paragraphs.append(_tip(Notice(tip=f"{{open}} or click: {notice.text}"), keys))
        else:
            paragraphs.append(_controls(keys) if notice.legend else paragraph(notice, keys))
    return paragraphs


def paragraph(notice: Notice, keys: Keymap) -> Paragraph:
    """Return a notice's words, and then any labels."""
    text = Text(notice.text, "" if notice.title or notice.stress else notice.tone)
    if notice.stress:
        text.highlight_words([notice.stress], notice.tone)
    words = Text(" ").join(
        filter(None, (Text(notice.title, notice.tone), text, _tip(notice, keys)))
    )
    if not notice.labels:
        return words
    return [*filter(None, [words]), *(label(it, "\t") for it in notice.labels)]


def label(it: Label, gap: str = " ") -> Text:
    """Return a label after its name. With a tab as the gap, labels line up when stacked."""
    text = Text.assemble((it.name and it.name + gap, "faint"), (it.text, it.tone))
    if it.command:
        text.apply_meta({"command": it.command})
    return text


def table(lines: Iterable[Line]) -> Text:
    """Return lines that are already laid out. They are cut off, and never wrapped."""
    text = Text("\n", no_wrap=True, overflow="crop")
    return text.join(Text.assemble(*line) for line in lines)


def risk_legend(risks: Risks | None, size: TileSize) -> list[Text]:
    """Say what the overlay's signs mean. Large tiles show figures, except away from the numbers."""
    names = ["safe", *(f"to {percent(limit)}" for limit in GRADES[1:-2]), "higher", "mine"]
    signs = [
        Text.assemble((f"{sign} ", f"heat{grade}"), " ", name)
        for grade, (sign, name) in enumerate(zip(RISK_SIGNS, names, strict=True))
    ]
    if size.height > 1:
        signs = [signs[0], signs[-1]]
        if risks and risks.remote and risks.remote < 1:
            dot = "· ", f"heat{grade_of(risks.remote)}"
            signs.append(Text.assemble(dot, f" {risk_text(risks.remote)}, away from numbers"))
    return [Text("Risk", "key"), *signs]


def _tip(notice: Notice, keys: Keymap) -> Text:
    """Return a notice's tip, with the player's own key for each command that it names."""
    tip = Text()
    for words, command, _, _ in Formatter().parse(notice.tip):
        tip.append(words, "faint")
        if command:
            in_the_menu = command in ("learn", "drill") and not keys.keys(command)
            tip.append(keys["menu" if in_the_menu else command], "key")
    return tip


def _controls(keys: Keymap) -> list[Text]:
    controls = {
        "Open": f"click or {keys['open']}",
        "Flag": f"right click or {keys['flag']}",
        "Move": " ".join(keys[way] for way in ("left", "up", "down", "right")),
    }
    return [label(Label(how, name, ""), "\t") for name, how in controls.items()]
