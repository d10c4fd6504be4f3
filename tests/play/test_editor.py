"""The editor, through its commands and its view."""

import pytest

from sapper import Grid, LimitError, Position
from sapper.core.errors import FileError
from sapper.core.grid import cell_name, parse_cell
from sapper.drawing.scene import Mark
from sapper.formats.content import Content
from sapper.formats.reading import read_pasted
from sapper.play.editor import Editor
from sapper.play.host import Worker, ignore
from sapper.play.question import Question
from sapper.play.view import RISK_LEGEND, Command
from tests.play.hosts import SlowWorker, do, new_host, told


def editing(rows, total=None, host=None, cut=None, doubtful=""):
    position = Position.parse(rows.split("/"), total, cut=cut)
    question = Question(position, frozenset(map(parse_cell, doubtful.split())))
    return Editor(question, host or new_host(), read_pasted)


def give(editor, name, value):
    editor.do(Command(name, value=value))
    return do(editor)


def type_in(editor, signs):
    for sign in signs:
        give(editor, "enter" if sign == "\n" else "type", sign)


def shown(editor, *commands):
    """The rows and the cursor, after some commands."""
    view = do(editor, *commands)
    return "/".join(view.scene.rows), cell_name(view.cursor)


def marks(editor, *commands):
    return {cell_name(cell): mark for cell, mark in do(editor, *commands).scene.marks}


def risks(editor, row):
    return [look.risk for look in do(editor).scene.looks()[row]]


def test_typing_runs_along_the_rows_and_the_answer_follows():
    editor = editing("---/---/---", 2)
    assert (told(editor).startswith("Type the board"), risks(editor, 0)) == (True, [None] * 3)
    type_in(editor, "11o\n")
    assert shown(editor) == ("11o/---/---", "B1")
    assert told(editor).startswith("Hint. The 1 at A1 has its mine in B1 or B2.")
    assert (risks(editor, 1), RISK_LEGEND in do(editor).notices) == ([0.5, 0.5, 0], True)
    assert do(editor, "overlay").scene.risks is None
    type_in(editor, "F\n222")
    assert shown(editor) == ("11o/F--/222", "C3")
    assert shown(editor, "backspace", "up", "up", "cover") == ("1-o/F--/2-2", "A2")


def test_a_click_chooses_a_cell_and_more_count_up_to_the_most_that_it_can_show():
    editor = Editor(Question(Position.parse("2x1 cross\n-F")), new_host(), read_pasted)
    seen = [shown(editor, "point A2", "open A2")[0][1] for _ in range(9)]
    assert "".join(seen) == "F-01234-0"
    assert [shown(editor, "flag A2")[0] for _ in range(3)] == ["--", "-F", "--"]


def test_without_a_total_there_are_no_risks_and_the_usual_one_is_offered():
    editor = editing("1--------" + "/---------" * 8)
    assert set(risks(editor, 1)) == {None}
    assert "at an unknown risk. The risks need the total, which is usually 10 mines" in told(editor)
    dialog = do(editor, "total").dialog
    view = give(editor, dialog.options[0].command, dialog.entry)
    assert (view.dialog, view.status.labels[-1].text, risks(editor, 1)[0]) == (None, "10", 0.33)


def test_every_kind_of_edit_can_be_undone_and_redone():
    editor = editing("1-/--", 1)
    states = [editor.question]
    for edit in (
        lambda: give(editor, "type", "2"),
        lambda: give(editor, "set_total", ""),
        lambda: do(editor, "cut", "left"),
        lambda: do(editor, "grow", "up"),
        lambda: give(editor, "set_board", "Beginner cross"),
        lambda: give(editor, "paste", "11o\n---"),
        lambda: do(editor, "clear"),
    ):
        edit()
        assert editor.question not in states
        states.append(editor.question)
    assert do(editor).scene.cut == ("left",)
    for command, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            assert list(do(editor, command).scene.rows) == state.position.rows
            assert editor.question == state
        assert told(editor, command).startswith(f"There is nothing to {command}.")


def test_undo_goes_to_the_cell_and_a_new_edit_ends_redo():
    editor = editing("----")
    type_in(editor, "123")
    assert shown(editor, "undo") == ("12--", "A3")
    type_in(editor, "F")
    assert shown(editor, "redo")[0] == "12F-"


def test_the_largest_board_keeps_a_hundred_edits_to_undo():
    blank = Question(Position(Grid(1000, 1000), "-" * 1_000_000))
    editor = Editor(blank, new_host(SlowWorker()), read_pasted)
    for command in [Command("type", value="o")] * 102 + [Command("undo")] * 102:
        editor.do(command)
    assert editor.view().scene.rows[0].rstrip("-") == "oo"


@pytest.mark.parametrize(
    ("command", "way", "rows", "doubtful"),
    [
        ("grow", "up", "--/12/34", "B2"),
        ("grow", "left", "-12/-34", "A3"),
        ("grow", "right", "12-/34-", "A2"),
        ("grow", "down", "12/34/--", "A2"),
        ("shrink", "up", "34", None),
        ("shrink", "left", "2/4", "A1"),
        ("shrink", "right", "1/3", None),
        ("shrink", "down", "12", "A2"),
    ],
)
def test_an_edge_moves_and_the_cells_keep_their_doubts(command, way, rows, doubtful):
    editor = editing("12/34", 7, doubtful="A2")
    assert told(editor, command).startswith("At which edge")
    shown_rows, cursor = shown(editor, way)
    doubts = [name for name, mark in marks(editor).items() if mark is Mark.DOUBTFUL]
    assert (shown_rows, doubts) == (rows, [cursor] if doubtful else [])
    assert (editor.question.position.mine_total, doubtful in (None, cursor)) == (7, True)


@pytest.mark.parametrize(
    ("asked", "typed", "message"),
    [
        ("total", "-3", "'-3' is not a whole number"),
        ("board", "large", "'large' is not a board"),
        ("board", "2000x2000", "the limit for the solver"),
        ("board", "2x2 wrap", "too small to wrap"),
    ],
)
def test_a_wrong_answer_to_a_dialog_is_asked_again(asked, typed, message):
    editor = editing("1-")
    dialog = give(editor, do(editor, asked).dialog.options[0].command, typed).dialog
    assert (dialog.entry, message in dialog.error) == (typed, True)
    assert (do(editor, "cancel").dialog, editor.unsaved) == (None, False)


def test_the_last_row_stays():
    assert told(editing("1-"), "shrink", "up").startswith("The last row must stay.")


def test_a_board_too_large_for_the_solver_is_refused():
    huge = Position(Grid(1001, 1000), "-" * 1_001_000)
    with pytest.raises(LimitError):
        Editor(Question(huge), new_host(), read_pasted)
    editor = Editor(Question(Position.parse("1-")), new_host(), lambda *_: Content(position=huge))
    assert ("the limit for the solver" in told(editor, "paste"), editor.unsaved) == (True, False)


def test_a_contradiction_lights_its_numbers_until_it_is_mended():
    editor = editing("o1-0")
    assert marks(editor) == {"A2": Mark.CLASH, "A4": Mark.CLASH}
    assert told(editor) == (
        "No layout fits. The 1 at A2 and the 0 at A4 contradict each other. "
        "It fits if the board goes on beyond the top edge. "
        "{next} goes to the numbers; {cut} cuts an edge."
    )
    visited = [shown(editor, way)[1] for way in ("next", "next", "next", "previous")]
    assert visited == ["A2", "A4", "A2", "A4"]
    assert told(editor, "why A3").startswith("No answer. No layout fits")
    assert marks(editor, "cut", "up")["A3"] is Mark.SAFE
    assert "is not used" in do(editor, "total").dialog.text
    assert [option.label for option in do(editor, "cut").options][-2:] == ["all or none", "cancel"]
    assert do(editor, "cut").status.labels[-1].text == "all"
    assert told(editor, "cut", "cut").startswith("No layout fits")


def test_doubtful_cells_are_visited_in_turn_and_prove_nothing_until_then():
    editor = editing("11o/---", doubtful="A1 A3")
    assert marks(editor)["A1"] is marks(editor)["A3"] is Mark.DOUBTFUL
    assert told(editor).startswith("2 doubtful (~). Type the sign, or press")
    assert "No cell is provably safe without the doubtful cells" in told(editor)
    assert "Why. A1 may have been misread: check it first." in told(editor, "why")
    assert (shown(editor, "enter")[1], risks(editor, 1)) == ("A3", [None, None, 0])
    type_in(editor, "1")
    assert (shown(editor)[0], "doubtful" in told(editor)) == ("111/---", False)


def test_a_picture_that_cannot_be_trusted_gets_no_advice_until_it_is_accepted():
    editor = editing("11o/---", 1, doubtful="A1 A2 A3 B1 B2 B3")
    assert (set(marks(editor).values()), set(risks(editor, 1))) == ({Mark.DOUBTFUL}, {None})
    assert told(editor).endswith("No cell was read for sure, so nothing is proved.")
    assert marks(editor, "agree_to_all")["B3"] is Mark.SAFE


def test_the_next_cell_is_the_hint_and_then_the_other_safe_ones():
    editor = editing("-o0/oo-/-0o")
    visited = [shown(editor, "next")[1] for _ in range(3)]
    assert (visited[0] == visited[2], set(visited)) == (True, {"B3", "C1"})
    assert visited[0] in told(editor)


def test_a_proof_is_stepped_through_and_any_cell_can_be_asked_about():
    editor = editing("11o/---", 1)
    assert do(editor).focus == ()
    assert told(editor, "hint") == "Step 1/2. The 1 at A1 has its mine in B1 or B2."
    assert (do(editor).scene.risks, set(do(editor).focus)) == (None, {(0, 0), (1, 0), (1, 1)})
    assert told(editor, "back", "why B1").startswith("Why. Nothing proves B1 either way")
    assert told(editor, "why A3").startswith("No answer. A3 is open: ask about a covered cell.")
    assert told(editor, "back").startswith("Hint.")
    assert told(editing("1-"), "hint").startswith("No cell is left to open.")


def test_typing_never_waits_and_old_advice_goes_within_a_blink():
    host = new_host(worker := SlowWorker())
    editor = editing("11o/---", 1, host)
    assert (told(editor, "next"), shown(editor)[1]) == ("Thinking...", "A1")
    worker.finish()
    type_in(editor, "-2")
    assert risks(editor, 1)[2] == 0
    host.clock.now += 1
    assert (told(editor), do(editor).scene.risks, marks(editor)) == ("Thinking...", None, {})
    worker.finish()
    assert told(editor).startswith("No layout fits. The mine total is 1")
    assert told(editor, "grow", "left") == "Thinking..."
    editor.close()
    worker.finish()
    assert told(editor) == "Thinking..."


def test_a_solver_that_fails_says_so():
    class Broken(Worker):
        def run(self, _work, done, **_):
            done(FileError("its process stopped"))
            return ignore

    assert told(editing("1--", 1, new_host(Broken()))) == "No answer. Its process stopped."
    hurried = Question(Position.parse("-1--\n--2-"), timeout=-1)
    assert told(Editor(hurried, new_host(), read_pasted)).startswith("The solver gave up")


def test_text_a_dropped_file_and_the_clipboard_can_be_pasted(tmp_path, monkeypatch):
    editor = Editor(Question(Position.parse("2x2/1 cross\n--\n--")), new_host(), read_pasted)
    give(editor, "paste", "1-\n--")
    assert str(editor.question.position) == "2x2/1 cross\n1-\n--"
    (path := tmp_path / "my board").write_text("2--")
    give(editor, "paste", f"'{path}' ")
    assert str(editor.question.position) == "3x1 cross\n2--"
    monkeypatch.setattr("sapper.formats.clipboard.read_clipboard", lambda: b"-1-")
    give(editor, "paste", " ")
    give(editor, "paste", "some words")
    assert (shown(editor)[0], told(editor).startswith("Not pasted.")) == ("-1-", True)


@pytest.mark.parametrize(
    ("text", "cut"), [("1--", ("top",)), ("1--\ncut: left", ("left",)), ("3x1/1\n1--", ())]
)
def test_the_cut_outlasts_a_paste_that_may_be_a_part_too(text, cut):
    scene = give(editing("--/--", cut="top"), "paste", text).scene
    assert (scene.rows, scene.cut) == (("1--",), cut)


def test_leaving_asks_first_while_an_edit_is_not_saved():
    editor = editing("1--", doubtful="A1")
    answers = [option.command for option in do(editor, "flag A2", "quit").dialog.options]
    assert (answers, editor.take_requests()) == (["save_and_quit", "discard"], [])
    assert give(editor, "saved", "a.txt").status.labels[0].text == "a.txt"
    assert told(editor).startswith("Saved as a.txt. It has 1 doubtful cell as covered.")
    assert do(editor, "quit", "undo").status.labels[0].text == "a.txt*"
    do(editor, "quit", "discard")
    assert (editor.take_requests(), editor.unsaved) == ([Command("quit")] * 2, False)
