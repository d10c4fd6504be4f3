"""What the editor says around the board: the top line, the note and the footer."""

from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap

from rich.style import Style
from rich.text import Text

from sapper.core.board import Header, usual_board
from sapper.core.cut import cut_text
from sapper.core.grid import cell_name
from sapper.core.position import COVERED, FLAG
from sapper.core.words import percent, plural, printable
from sapper.drawing.scene import Mark
from sapper.play.editor import Editor
from sapper.solver.analysis import has_risks
from sapper.tui import game_notes as notes
from sapper.tui.arrangement import Arrangement
from sapper.tui.board.scene import Scene
from sapper.tui.editor.keys import SIGNS
from sapper.tui.game_notes import Note, figure, headed
from sapper.tui.keys import Keymap

#: The footer's actions, each with its name there.
_MAIN_ACTIONS = {
    "total": "mines",
    "cut": "cut",
    "board": "size",
    "why": "why",
    "undo": "undo",
    "save": "save",
    "paste": "paste",
    "overlay": "risk",
    "help": "help",
    "quit": "quit",
}
_LEGEND_LINES = 7  # Beside the board, each grade of risk has a line.
#: The edge that each of the cursor's moves stands for.
EDGE_OF = {"up": "top", "right": "right", "down": "bottom", "left": "left"}
_EDGE_QUESTIONS = {
    "cut": "Beyond which edge does the board go on? An edge that is cut is mended.",
    "grow": "At which edge shall a row or column be added?",
    "shrink": "At which edge shall a row or column be taken away?",
}


def top_line(editor: Editor) -> tuple[list[Text], Text, Text]:
    """Return the file, size, total and cut; the signs; and the cursor. Most can be clicked."""
    question, cursor = editor.question, editor.cursor
    labels = []
    if path := editor.file.path:
        name = printable(Path(path).name)
        labels.append(Text(f"{name}*" if editor.unsaved else name, "faint"))
    labels.append(_clickable(Text(str(Header(editor.grid)), "bold"), "board"))
    if question.position.cut:
        labels.append(_clickable(figure("Cut", cut_text(question.position.cut), "key"), "cut"))
    else:
        total = question.position.mine_total
        labels.append(_clickable(figure("Mines", "?" if total is None else total), "total"))
    signs = (
        _clickable(Text(f"{sign} ", "key" if sign == editor.sign else ""), f"set{sign}")
        for sign in SIGNS
    )
    answer, right = editor.live.answer, Text(f"{cell_name(cursor):>3}", "key")
    risk = answer.scene.risk(cursor) if answer and editor.sign in COVERED + FLAG else None
    # The width stays the same, so that the signs do not move under the pointer.
    shown = Text(" " * 9) if risk is None else figure("Risk", f"{percent(risk):<4}")
    return labels, Text().join(signs), Text.assemble(shown, " ", right)


def _clickable(text: Text, action: str) -> Text:
    text.stylize(Style(meta={"action": action}))
    return text


def note(editor: Editor, keys: Keymap, edge_action: str, scene: Scene, places: Arrangement) -> Note:
    """Return the question about an edge; or else any notices, the answer, and what to do next."""
    if edge_action:
        return [headed(_EDGE_QUESTIONS[edge_action], "key")]
    question, live = editor.question, editor.live
    news = [notes.notice(told, keys) for told in editor.notices]
    if question.is_blank and not live.asked_why:
        return [*news, *_welcome(keys)]
    answer = notes.notice(live.notice, keys)
    if live.step:
        return [answer]
    paragraphs = [*news, *_doubts(editor, keys), answer, *_advice(editor, keys)]
    shaded = live.overlay and has_risks(question.position) and Mark.CLASH not in live.marks.values()
    fits = _has_room_for_legend(paragraphs, places)
    legend = notes.risk_legend(scene, places.size) if shaded and fits else []
    return [*paragraphs, *legend]


def _has_room_for_legend(paragraphs: list[Text], places: Arrangement) -> bool:
    width, height = places.note.size
    lines = sum(len(wrap(text.plain, width)) for text in paragraphs)
    if places.beside:  # There, an empty line follows each paragraph.
        return lines + len(paragraphs) + _LEGEND_LINES <= height
    return lines < height


def _welcome(keys: Keymap) -> Note:
    return [
        Text(
            "Type the board: a digit for an open cell, - for a covered one, f for a flag. "
            "Or click a cell, and then a sign above."
        ),
        Text(f"{keys['paste']} pastes a screenshot or text.", "faint"),
    ]


def _doubts(editor: Editor, keys: Keymap) -> list[Text]:
    question, paragraphs = editor.question, []
    if question.doubtful:
        fix = f"Type the sign, or agree: {keys['enter']} to one, {keys['agree_to_all']} to all."
        paragraphs.append(headed(f"{len(question.doubtful):,} doubtful (~).", "bad", fix))
    return paragraphs


def _advice(editor: Editor, keys: Keymap) -> list[Text]:
    answer, position = editor.live.answer, editor.question.position
    if answer and answer.conflict:
        remedies = (
            (answer.conflict.numbers, f"{keys['next']} goes to the numbers"),
            (answer.conflict.with_total, f"{keys['total']} sets the total"),
            (answer.fitting_cut, f"{keys['cut']} cuts an edge"),
        )
        return [Text("; ".join(text for applies, text in remedies if applies) + ".", "faint")]
    if position.mine_total is not None or editor.question.position.cut:
        return []
    usual = usual_board(position.grid)
    likely = f", which is usually {plural(usual.mine_total, 'mine')}" if usual else ""
    return [Text(f"The risks need the total{likely}: press {keys['total']}.", "faint")]


def footer(editor: Editor, edge_action: str) -> Sequence[tuple[str, str]]:
    """Return the actions for the footer, each with its name."""
    if edge_action == "cut":
        return (*EDGE_OF.items(), ("cut", "all or none"), ("back", "cancel"))
    if edge_action:
        return (*EDGE_OF.items(), ("back", "cancel"))
    return (*notes.proof_actions(editor.live), *_MAIN_ACTIONS.items())
