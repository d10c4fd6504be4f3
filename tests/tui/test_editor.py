"""The editor's screen. What its edits do is tested in `tests/play/test_editor.py`."""

from contextlib import asynccontextmanager
from pickle import dumps, loads

import pytest
from textual import events

from sapper import Position
from sapper.formats.reading import read_pasted
from sapper.play.host import Worker
from sapper.play.question import Question
from sapper.store.settings import Settings
from sapper.tui.editor import editor_app
from tests.tui.players import in_loop, watching


class _AtOnce(Worker):
    tracebacks = ()

    def __init__(self, _deliver):
        pass

    def run(self, work, done, **_):
        """As the second process does, it takes the work and gives the answer pickled."""
        return super().run(lambda: loads(dumps(loads(dumps(work))())), done)

    def close(self):
        pass


@pytest.fixture(autouse=True)
def _quick(monkeypatch, tmp_path):
    monkeypatch.setattr("sapper.tui.app.ProcessWorker", _AtOnce)
    monkeypatch.chdir(tmp_path)


@asynccontextmanager
async def editing(text, size=(80, 24), rescue=pytest.fail, path=None, **more):
    question, settings = Question(Position.parse(text), **more), Settings(large_cells=False)
    with editor_app(
        question, settings, path=path, notes=["a note"], read=read_pasted, rescue=rescue
    ) as app:
        async with watching(app, size) as player:
            yield player


async def leave(player, *keys, code=0):
    player.send(*keys)
    await player.until(lambda: player.app.return_code == code)


@in_loop
async def test_keys_and_clicks_set_cells_and_the_answer_follows():
    rescued = []
    async with editing("---\n---", rescue=rescued.append) as player:
        assert "A note. Type the board" in player.note
        player.send(*"11o")
        await player.press("tab")
        assert player.board == "11_\n··✓"
        assert "so B3 is safe" in player.note
        assert "Risk 0% B3" in player.text
        await player.press("i")
        assert (player.board, player.note[:9]) == ("11_\naa·", "Step 1/2.")
        await player.press("escape", "r", "up", "delete")
        await player.click("B1", button=3)
        await player.click("B2", "B2", "B2")
        await player.click("B3", player.find("8 -"), (0, 10))
        assert "No layout fits. The 8 at B3 has room for 1 mine." in player.note
        assert "8✗" in player.text
        await player.press("u")
        player.app.post_message(events.Paste("1-\n--"))
        await player.settle()
        await player.press("T", "z", "?")
        assert "prove this cell" in player.text
        await leave(player, "enter", "u", "ctrl+c", code=130)
    assert rescued == ["3x2\n11-\nF1-\n"]


@in_loop
async def test_edges_the_total_and_the_size(monkeypatch):
    monkeypatch.setattr("sapper.formats.clipboard.read_clipboard", lambda: b"-2-")
    async with editing("1--", doubtful=frozenset([(0, 0)])) as player:
        assert ("1 doubtful (~)" in player.note, "1~" in player.text) == (True, True)
        await player.press("enter", "+", "down", "c", "c")
        assert ("Cut all" in player.text, player.text.count("↓"), "→" in player.text) == (1, 3, 1)
        await player.click(player.find("Cut all"))
        await player.press("c", "m", "x", "enter")
        assert "'x' is not a whole number." in player.text
        await player.press("backspace", "2")
        await player.click(player.find("OK"))
        assert "Mines 2" in player.text
        await player.press("b", *"9x9", "enter", "p")
        assert player.board == "!2!"
        await leave(player, "q", "d")


@in_loop
async def test_nothing_is_replaced_or_left_behind_unasked(tmp_path):
    (path := tmp_path / "a.txt").write_text("my notes")
    async with editing("1-\n--", path="a.png", doubtful=frozenset([(1, 1), (1, 0)])) as player:
        await player.press("f", "q")
        assert "s save · d discard" in player.text
        await player.click(player.find("Cancel"))
        await player.press("ctrl+s")
        assert "1 doubtful cell will be saved as covered" in " ".join(
            player.text.replace("│", "").split()
        )
        await player.press("enter", "escape")
        assert path.read_text() == "my notes"
        await player.press("ctrl+s", "enter")
        path.unlink()
        path.mkdir()
        await player.press("r")
        assert "Cannot write a.txt" in player.text
        await player.press("escape")
        (tmp_path / "b").write_text("old")
        await player.press("q", "s", "b", "enter")
        await leave(player, "r")
    assert (tmp_path / "b").read_text() == "2x2\n1-\nF-\n"


@in_loop
async def test_a_step_out_of_sight_is_scrolled_to_but_a_hint_is_not():
    async with editing("-" * 60 + "o11\n" + "-" * 63) as player:
        columns = player.viewport.cols
        assert (columns.first, "B61 is safe" in player.note) == (0, True)
        await player.press("i")
        assert 62 in columns.range
        await leave(player, "q")


@in_loop
async def test_the_history_is_never_saved_over(home):
    async with editing("1-\n--", path=str(home / "history.db")) as player:
        await player.press("ctrl+s", "enter")
        assert str(player.app.screen.query_one("#remark").content).endswith("replace the history.")
        await leave(player, "escape", "q")
