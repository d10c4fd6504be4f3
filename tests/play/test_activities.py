"""Every activity, driven with no front end at all. Each view is turned into JSON on the way.

This file also runs under Pyodide, so it uses no pytest and no other file of the tests.
"""

import json
from dataclasses import asdict

from sapper import Board, Event, Layout, Move, Replay, parse_cell, solve
from sapper.core.position import Position
from sapper.core.setup import Setup
from sapper.play.editor import Editor
from sapper.play.host import Clock, Host
from sapper.play.menu import CHOICES
from sapper.play.playback import Playback
from sapper.play.question import Question
from sapper.play.session import Session
from sapper.play.training.drill import Drill
from sapper.play.training.lessons import course
from sapper.play.training.study import Study, course_list
from sapper.play.view import Command

#: Opening A1 floods the left. B5 is then provably a mine, and so A5 is safe.
FIELD = Layout.parse(".......\n....*..\n.....*.\n*......")


class StillClock(Clock):
    """It moves only when `now` is set."""

    def __init__(self):
        super().__init__(lambda: self.now)
        self.now = 0.0


def send(activity, name=None, cell=None, value=""):
    """Give a command, and return the view as a page would get it."""
    if name:
        activity.do(Command(name, parse_cell(cell) if isinstance(cell, str) else cell, value))
    activity.tick()
    return json.loads(json.dumps(asdict(activity.view())))


def titles(view):
    return [notice["title"] for notice in view["notices"]]


def proved(view):
    """The safe cells and the unflagged mines of a view's board, from the view alone."""
    position = Position.parse(view["scene"]["rows"])
    left = view["status"]["mines_left"]
    total = None if left is None else left + len(position.flags)
    analysis = solve(Position(position.grid, position.signs, total), trust_flags=True)
    return sorted(analysis.safe), sorted(analysis.mines - position.flags)


def test_a_game_is_played_paused_and_won():
    clock = StillClock()
    session = Session(Setup(Board.parse("beginner"), no_guess=True), Host(clock))
    before = send(session, "open")
    paused = send(session, "pause")
    clock.now += 100
    assert (paused["scene"]["rows"], titles(paused)) == ([], ["Paused."])
    assert send(session, "flag", "A1") == paused
    view, moves = send(session, "pause"), 0
    assert view == before
    while not view["scene"]["won"]:
        assert "*" not in json.dumps(view)
        clock.now, moves = clock.now + 1, moves + 1
        view = send(session, "open", proved(view)[0][0])
    assert (titles(view)[0], view["status"]["seconds"]) == ("You won!", moves)
    assert "".join(view["scene"]["mines"]).count("*") == 10


def test_a_game_is_chosen_from_the_menu():
    session = Session(Setup.of_layout(FIELD), Host())
    page = json.loads(json.dumps([CHOICES, asdict(session.form), session.help]))
    assert (page[0]["level"][0], page[1]["width"], page[2][2]["open"]) == (
        "Level",
        "7",
        "open or chord",
    )
    session.begin(session.form.changed("board", "beginner").changed("level", "medium").setup())
    labels = send(session, "open")["status"]["labels"]
    assert [label["text"] for label in labels] == ["Beginner", "no-guess, medium"]


def test_a_proof_is_stepped_through():
    session = Session(Setup.of_layout(FIELD), Host())
    send(session, "open", "A1")
    views = [send(session, name) for name in ("hint", "hint", "hint", "more", "more", "step_back")]
    assert [titles(view)[0] for view in views] == [
        *("Hint 1/3.", "Hint 2/3.", "Hint 3/3."),
        *("Step 1/2.", "Step 2/2.", "Step 1/2."),
    ]
    assert views[3]["scene"]["marks"] == [[[2, 3], "cited"], [[1, 4], "mine"]]
    assert [[0, 4], "safe"] in views[4]["scene"]["marks"]
    send(session, "back")
    assert [[2, 5], 0.5] in send(session, "overlay")["scene"]["risks"]["near"]


def test_a_sum_is_shown():
    editor = Editor(Question(Position.parse("oo--\n*32-\n----\no24-\noo--")), Host(), read=None)
    marks = dict(editor.view().scene.marks)
    assert [marks[parse_cell(it)] for it in ("B2", "B3", "C1")] == ["blue", "orange", "cancelled"]


def test_a_lesson_is_taken():
    first, *_ = json.loads(json.dumps(course_list(course(), Host().saver.log)))
    assert (first[0], first[-1]) == ("rules", True)
    study = Study(course()[0], Host())
    view = send(study)
    assert titles(view)[0] == "The rules."
    for _ in range(100):
        safe, mines = proved(view)
        if "open" in view["onward"]:
            view = send(study, "open")
        else:
            view = send(study, "flag", mines[0]) if mines else send(study, "open", safe[0])
        if "Lesson complete!" in titles(view):
            break
    send(study, "open")
    assert study.take_requests() == [Command("close")]


def test_a_drill_is_answered():
    clock = StillClock()
    drill = Drill(Host(clock), pattern="1-2-2-1", seed=1)
    first = send(drill)
    safe, mines = proved(first)
    clock.now += 2.5
    assert titles(send(drill, "open", safe[0]))[0] == "Right, in 2.5 s."
    assert titles(send(drill, "why", mines[0]))[0] == "Why."
    second = send(drill, "open")
    assert second["board"] != first["board"]
    safe, mines = proved(second)
    view = send(drill, "open", mines[0])
    assert (titles(view)[0], view["status"]["figures"][1]["text"]) == ("That is a mine.", "1/2")


def test_a_position_is_edited():
    editor = Editor(Question(Position.parse("---\n---")), Host(), read=None)
    for sign in "121":
        view = send(editor, "type", value=sign)
    assert view["scene"]["rows"] == ["121", "---"]
    assert [[1, 1], "safe"] in view["scene"]["marks"]
    assert send(editor, "total")["dialog"]["title"] == "Mine total"
    assert titles(send(editor, "set_total", value="3"))[0] == "No layout fits."
    assert titles(send(editor, "undo"))[0] == "Hint."


def test_a_replay_is_scrubbed():
    moves = ("open A1", "open A5", "flag A7", "open B5")
    replay = Replay(FIELD, tuple(Event(2.0 * at, Move.parse(it)) for at, it in enumerate(moves)))
    clock = StillClock()
    playback = Playback(replay, Host(clock))
    send(playback)
    clock.now += 3
    line = send(playback)["status"]["timeline"]
    assert (line["place"], line["length"], line["marks"][-1]["kind"]) == (2, 4, "blunder")
    for place in (4, 0, 3, 1):
        view = send(playback, "seek", value=str(place))
        assert view["scene"]["rows"] == replay.game(place).position.rows
    assert send(playback, "next")["notices"][0]["text"].startswith("B5 was a blunder")
