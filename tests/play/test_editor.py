import json
from functools import partial

import pytest

from sapper import Position, SapperError
from sapper.core.errors import FileError, GaveUp, LimitError
from sapper.core.grid import Grid
from sapper.drawing.scene import Mark
from sapper.formats.content import Content
from sapper.formats.document import Given
from sapper.formats.pasting import read_pasted
from sapper.formats.screenshot import Geometry, Reading
from sapper.play import editor as editor_module
from sapper.play import question as question_module
from sapper.play.editor import Editor
from sapper.play.question import Question
from tests.play.hosts import SlowWorker, new_host


def editing(rows, total=None, host=None, path=None, cut=None, **more):
    position = Position.parse(rows.split("/"), total, cut=cut)
    return Editor(Question(position, **more), host or new_host(), path)


def rows_of(editor):
    return "/".join(editor.row(row) for row in range(editor.grid.height))


def said(editor):
    notices = [*editor.notices, editor.live.notice]
    return " ".join(f"{notice.title} {notice.text}".strip() for notice in notices)


def type_in(editor, signs):
    for sign in signs:
        editor.enter() if sign == "\n" else editor.type_sign(sign)


def test_typing_runs_along_the_rows_and_the_answer_follows():
    editor = editing("---/---/---", 2)
    type_in(editor, "11o\n")
    assert (rows_of(editor), editor.cursor) == ("11o/---/---", (1, 0))
    assert said(editor).startswith("Hint. The 1 at A1 has its mine in B1 or B2.")
    assert [editor.live.shading((1, col)) for col in range(3)] == [0.5, 0.5, 0]
    type_in(editor, "F\n222")
    assert (rows_of(editor), editor.cursor) == ("11o/F--/222", (2, 2))
    editor.backspace()
    assert (rows_of(editor), editor.cursor) == ("11o/F--/2-2", (2, 1))


def test_clicks_count_up_to_the_most_that_a_cell_can_show():
    editor, seen = Editor(Question(Position.parse("2x1 cross\nF-")), new_host()), ""
    for _ in range(8):
        editor.count_up()
        seen += editor.sign
    assert seen == "-01234-0"
    for sign in "-F-":
        editor.toggle_flag()
        assert editor.sign == sign


def test_every_kind_of_edit_can_be_undone_and_redone():
    editor = editing("1-/--", 1)
    states = [editor.question]
    for edit in (
        lambda: editor.type_sign("2"),
        lambda: editor.set_total(""),
        lambda: editor.toggle_cut("left"),
        lambda: editor.move_edge("top", 1),
        lambda: editor.set_board("Beginner cross"),
        lambda: editor.paste(partial(read_pasted, "11o\n---")),
        editor.clear,
    ):
        edit()
        assert editor.question not in states
        states.append(editor.question)
    for travel, expected in ((editor.undo, states[-2::-1]), (editor.redo, states[1:])):
        for state in expected:
            travel()
            assert editor.question == editor.live.answer.question == state
        travel()
        assert said(editor).startswith(f"There is nothing to {travel.__name__}.")


def test_undo_goes_to_the_cell_and_a_new_edit_ends_redo(monkeypatch):
    monkeypatch.setattr(editor_module, "_UNDO_CELLS", 8)
    editor = editing("----")
    type_in(editor, "123")
    editor.undo()
    assert (rows_of(editor), editor.cursor) == ("12--", (0, 2))
    editor.type_sign("F")
    editor.redo()
    assert rows_of(editor) == "12F-"
    for _ in range(3):
        editor.undo()
    assert rows_of(editor) == "1---"  # The oldest edit no longer had room.


@pytest.mark.parametrize(
    ("edge", "lines", "rows", "doubtful"),
    [
        ("top", 1, "--/12/34", {(1, 1)}),
        ("left", 1, "-12/-34", {(0, 2)}),
        ("right", 1, "12-/34-", {(0, 1)}),
        ("bottom", 1, "12/34/--", {(0, 1)}),
        ("top", -1, "34", set()),
        ("left", -1, "2/4", {(0, 0)}),
        ("right", -1, "1/3", set()),
        ("bottom", -1, "12", {(0, 1)}),
    ],
)
def test_an_edge_moves_and_the_cells_keep_their_doubts(edge, lines, rows, doubtful):
    editor = editing("12/34", 7, doubtful=frozenset([(0, 1)]))
    editor.move_edge(edge, lines)
    assert (rows_of(editor), editor.question.doubtful) == (rows, doubtful)
    assert editor.question.position.mine_total == 7
    assert editor.cursor in (doubtful or editor.grid)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda editor: editor.move_edge("top", -1), "the last row must stay"),
        (lambda editor: editor.set_total("-3"), "'-3' is not a whole number"),
        (lambda editor: editor.set_board("large"), "'large' is not a board"),
        (lambda editor: editor.set_board("2000x2000"), "the limit for the solver"),
        (lambda editor: editor.set_board("2x2 wrap"), "too small to wrap"),
        (lambda editor: editor.save(" "), "give the file a name"),
        (lambda editor: editor.save("shot.PNG"), "not saved as .png"),
    ],
)
def test_an_impossible_edit_is_refused_and_changes_nothing(edit, message):
    editor = editing("1-")
    with pytest.raises(SapperError, match=message):
        edit(editor)
    assert not editor.unsaved


def test_a_board_too_large_for_the_solver_is_refused():
    huge, editor = Position(Grid(1001, 1000), "-" * 1_001_000), editing("1-")
    with pytest.raises(LimitError):
        Editor(Question(huge), new_host())
    editor.paste(lambda _: Content(position=huge))
    assert (rows_of(editor), "the limit for the solver" in said(editor)) == ("1-", True)


def test_a_contradiction_lights_its_numbers_until_it_is_mended():
    editor = editing("o1-0")
    assert editor.live.marks == {(0, 1): Mark.CLASH, (0, 3): Mark.CLASH}
    assert said(editor) == (
        "No layout fits. The 1 at A2 and the 0 at A4 contradict each other. "
        "It fits if the board goes on beyond the top edge."
    )
    visited = []
    for way in (1, 1, 1, -1):
        editor.go_to_next(way)
        visited.append(editor.cursor[1])
    assert visited == [1, 3, 1, 3]
    editor.toggle_cut("top")
    assert editor.live.hint.cell == (0, 2)
    editor.toggle_cut("all")
    assert len(editor.question.position.cut) == 4
    editor.toggle_cut("all")
    assert editor.live.answer.conflict


def test_doubtful_cells_are_visited_in_turn_and_prove_nothing_until_then():
    editor = editing("11o/---", doubtful=frozenset([(0, 0), (0, 2)]))
    assert editor.live.marks[0, 0] == editor.live.marks[0, 2] == Mark.DOUBTFUL
    assert "No cell is provably safe without the doubtful cells" in said(editor)
    editor.live.ask_why((0, 0))
    assert said(editor) == "Why. A1 may have been misread: check it first."
    editor.enter()
    assert (editor.cursor, editor.live.answer.proved.safe) == ((0, 2), {(1, 2)})
    editor.type_sign("1")
    assert (rows_of(editor), editor.question.doubtful) == ("111/---", set())
    assert "doubtful" not in said(editor)


def test_a_doubtful_cell_that_looks_covered_is_not_proved_until_it_is_accepted():
    editor = editing("11o/---/---", doubtful=frozenset([(1, 2)]))
    assert (editor.live.answer.proved.safe, editor.live.shading((1, 2))) == (set(), None)
    editor.agree_to_all()
    assert editor.live.marks[1, 2] == Mark.SAFE


def test_the_next_cell_is_the_hint_and_then_the_other_safe_ones():
    editor = editing("-o0/oo-/-0o")
    editor.cursor, visited = (1, 1), []
    for _ in range(3):
        editor.go_to_next(1)
        visited.append(editor.cursor)
    assert visited[0] == editor.live.hint.cell == visited[2]
    assert set(visited) == {(1, 2), (2, 0)}


def test_a_proof_is_stepped_through_and_any_cell_can_be_asked_about():
    editor = editing("11o/---")
    live = editor.live
    live.next_stage()
    assert (said(editor), live.shading) == ("Step 1/2. The 1 at A1 has its mine in B1 or B2.", None)
    live.back_to_hint()
    live.ask_why((1, 0))
    assert said(editor).startswith("Why. Nothing proves B1 either way: its risk depends on")
    live.back_to_hint()
    live.ask_why((0, 2))
    assert said(editor) == "No answer. A3 is open: ask about a covered cell."
    live.back_to_hint()
    assert said(editor).startswith("Hint.")
    assert said(editing("1-")) == "No cell is left to open."


def test_typing_never_waits_and_old_advice_goes_within_a_blink():
    host = new_host(worker := SlowWorker())
    editor = editing("11o/---", host=host)
    editor.go_to_next(1)
    assert (said(editor), editor.cursor) == ("Thinking...", (0, 0))
    worker.finish()
    type_in(editor, "-2")
    assert (editor.live.shading((1, 2)), editor.live.shading((0, 0))) == (0, None)
    host.clock.now += 1
    assert (said(editor), editor.live.shading, editor.live.marks) == ("Thinking...", None, {})
    worker.finish()
    assert editor.live.answer.question.position.rows == ["-2o", "---"]
    editor.move_edge("left", 1)
    assert editor.live.shading is None


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (GaveUp("too hard"), "The solver gave up before it found a hint."),
        (FileError("its process stopped"), "No answer. Its process stopped."),
    ],
)
def test_a_solver_that_fails_says_so(monkeypatch, error, told):
    def solve(*_):
        raise error

    monkeypatch.setattr(question_module, "solve", solve)
    assert said(editing("1--")) == told


def test_text_a_dropped_file_and_the_clipboard_can_be_pasted(tmp_path, monkeypatch):
    editor = Editor(Question(Position.parse("2x2/1 cross\n--\n--")), new_host())
    editor.paste(partial(read_pasted, "1-\n--"))
    assert str(editor.question.position) == "2x2/1 cross\n1-\n--"
    (path := tmp_path / "my board").write_text("2--")
    editor.paste(partial(read_pasted, f"'{path}' "))
    assert str(editor.question.position) == "3x1 cross\n2--"
    monkeypatch.setattr("sapper.formats.clipboard.read_clipboard", lambda: b"-1-")
    editor.paste(partial(read_pasted, None))
    editor.paste(partial(read_pasted, "some words"))
    assert (rows_of(editor), said(editor).startswith("Not pasted.")) == ("-1-", True)


@pytest.mark.parametrize(
    ("text", "cut"), [("1--", ("top",)), ("1--\ncut: left", ("left",)), ("3x1/1\n1--", ())]
)
def test_the_cut_outlasts_a_paste_that_may_be_a_part_too(text, cut):
    editor = editing("--/--", cut=("top",))
    editor.paste(partial(read_pasted, text))
    assert (rows_of(editor), editor.question.position.cut) == ("1--", cut)


def test_a_pictures_doubts_that_the_board_cannot_show_are_told():
    editor, position = editing("--"), Position.parse("1-")
    picture = Reading(position, Geometry(0, 0, 9, 9), cut_note="at the edge", several_boards=True)
    editor.paste(lambda _: Content(position=position, picture=picture))
    assert said(editor).startswith("The picture has several boards")
    assert "cut it if it goes on" in said(editor)


def test_a_doubtful_cell_is_saved_as_covered(tmp_path):
    editor = editing("1-", doubtful=frozenset([(0, 0)]))
    editor.save(str(tmp_path / "a.txt"))
    assert "It has 1 doubtful cell as covered" in said(editor)
    assert (tmp_path / "a.txt").read_text() == "2x1\n--\n"


@pytest.mark.parametrize("name", ["a.txt", "a.JSON", "a"])
def test_a_saved_file_holds_everything(tmp_path, name):
    editor = editing("1Fo/*--/---")
    editor.set_board("3x3/4 cross wrap")
    editor.toggle_cut("top")
    assert editor.unsaved
    editor.save(str(path := tmp_path / name))
    assert (editor.unsaved, said(editor).startswith("Saved as ")) == (False, True)
    assert Question.of(read_pasted(str(path), Given())) == editor.question
    assert name != "a.JSON" or json.loads(path.read_text())["cut"] == ["top"]


def test_only_what_the_editor_would_not_lose_is_replaced_unasked(tmp_path):
    plain, annotated = tmp_path / "plain.txt", tmp_path / "annotated.txt"
    plain.write_bytes(b"2x1\n1-\n")
    annotated.write_bytes(b"Stuck here\n1-\n")
    editor = editing("1-", path=str(tmp_path / "shot.png"))
    assert editor.file.suggested_path == str(tmp_path / "shot.txt")
    editor.type_sign("0")
    paths = plain, annotated, tmp_path / "new.txt"
    assert [editor.file.would_overwrite(str(path)) for path in paths] == [False, True, False]
    editor.save(str(annotated))
    editor.type_sign("0")
    assert [editor.file.would_overwrite(str(path)) for path in paths] == [True, False, False]
    assert editor.file.suggested_path == str(annotated)


def test_a_file_that_cannot_be_read_is_not_replaced_unasked(tmp_path, monkeypatch):
    (path := tmp_path / "large.txt").write_bytes(b"2x1\n1-\n")
    monkeypatch.setattr("sapper.formats.files.LARGEST_FILE", 1)
    assert editing("1-").file.would_overwrite(str(path))
