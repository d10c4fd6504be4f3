"""What the editor says: its status, notices, options and dialogs."""

from sapper.core.board import Header, usual_board
from sapper.core.cut import cut_text, name_edges
from sapper.core.errors import SapperError
from sapper.core.position import Position
from sapper.core.words import capitalised, plural, sentence
from sapper.play.adviser import with_proof
from sapper.play.question import Answer, Question
from sapper.play.view import RISK_LEGEND, Dialog, Label, Notice, Status, options, working

#: The edge that each of the cursor's moves stands for.
EDGE_OF = {"up": "top", "right": "right", "down": "bottom", "left": "left"}
EDGE_QUESTIONS = {
    "cut": "Beyond which edge does the board go on? An edge that is cut is mended.",
    "grow": "At which edge shall a row or column be added?",
    "shrink": "At which edge shall a row or column be taken away?",
}
OPTIONS = (
    *options(total="mines", cut="cut", board="size", why="why", undo="undo", save="save"),
    *options(paste="paste", overlay="risk", help="help", quit="quit"),
)
WELCOME = (
    Notice(
        "Type the board: a digit for an open cell, - for a covered one, f for a flag. "
        "Or choose a cell, and then one of the signs."
    ),
    Notice(tip="{paste} pastes a screenshot or text."),
)
SAVE_FIRST = Dialog(
    "Save first?",
    "The position has changes that are not saved.",
    options(save_and_quit="Save", discard="Discard"),
)


def status(position: Position, name: str) -> Status:
    """Return the file's name if it has one, the size, and the total or else the cut."""
    file = [Label(name, tone="faint")] if name else []
    total = "?" if position.mine_total is None else str(position.mine_total)
    extent = Label(total, "Mines", command="total")
    if position.cut:
        extent = Label(cut_text(position.cut), "Cut", "key", "cut")
    return Status((*file, Label(str(Header(position.grid)), command="board"), extent))


def doubts(question: Question) -> list[Notice]:
    """Return how to settle the doubtful cells, if there are any."""
    if not question.doubtful:
        return []
    tip = "Type the sign, or press {enter} if it is right, or {agree_to_all} if all are."
    return [Notice("", f"{len(question.doubtful):,} doubtful (~).", "bad", tip=tip)]


def tips(question: Question, found: Answer | None, overlay: bool) -> list[Notice]:
    """Return what to do about a clash or about unknown risks; or else the risks' legend."""
    position = question.position
    if found and found.conflict:
        remedies = (
            (found.conflict.numbers, "{next} goes to the numbers"),
            (found.conflict.with_total, "{total} sets the total"),
            (found.fitting_cut, "{cut} cuts an edge"),
        )
        return [Notice(tip="; ".join(text for applies, text in remedies if applies) + ".")]
    if position.cut or question.all_doubtful:
        return []
    if position.mine_total is None:
        usual = usual_board(position.grid)
        likely = f", which is usually {plural(usual.mine_total, 'mine')}" if usual else ""
        return [Notice(tip=f"The risks need the total{likely}: press {{total}}.")]
    return [RISK_LEGEND] if overlay else []


def saved(question: Question, name: str) -> Notice:
    """Return the news that a position was saved."""
    doubtful = len(question.doubtful)
    lost = f" It has {plural(doubtful, 'doubtful cell')} as covered." if doubtful else ""
    return Notice(f"as {name}.{lost}", "Saved", "good")


def answer_notice(found: Answer | None, error: SapperError | None) -> Notice:
    """Return the hint, or why there is none."""
    if error:
        return Notice(sentence(error), "No answer.", "bad")
    if found is None:
        return working("Thinking...")
    if found.conflict:
        reason, cut = capitalised(found.conflict.text.partition(": ")[2]), found.fitting_cut
        fits = f" It fits if the board goes on beyond {name_edges(cut)}." if cut else ""
        return Notice(f"{reason}.{fits}", "No layout fits.", "bad")
    if found.hint:
        return with_proof(Notice("", "Hint.", "key"), found.hint)
    return Notice(found.why_no_hint)


def total_dialog(entry: str, is_cut: bool) -> Dialog:
    """Return the dialog that asks for the mine total."""
    text = "All of the board's mines, flagged or not. Leave it empty if it is not known."
    unused = " With a cut edge it is not used." if is_cut else ""
    return Dialog("Mine total", text + unused, options(set_total="OK"), entry)


def board_dialog(entry: str) -> Dialog:
    """Return the dialog that asks for the size and variant."""
    text = "Such as expert, 12x10, or 12x10/20 knight wrap. Cells stay, from the top left."
    return Dialog("Board", text, options(set_board="OK"), entry)
