"""The programs in `examples/` do what they say."""

import io
import runpy
import sys
from pathlib import Path

import numpy as np
import pytest

from sapper import cell_name, deal_no_guess

ROOT = Path(__file__).parents[1]


@pytest.fixture
def run(monkeypatch, capsys, untraced):
    def run(name, *args, stdin=""):
        monkeypatch.setattr(sys, "argv", [name, *map(str, args)])
        monkeypatch.setattr(sys, "stdin", io.StringIO(stdin))
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_the_tour_draws_its_pictures_and_those_of_the_manual(run, tmp_path):
    run("tour.py", tmp_path)
    assert (tmp_path / "tour.html").read_text("utf-8").count("<svg") == 10
    for name in ("risks.svg", "hint.svg"):
        shown, drawn = ((folder / name).read_text("utf-8") for folder in (ROOT / "docs", tmp_path))
        assert shown == drawn, f"run examples/tour.py, and copy its {name} to docs/"


def test_the_data_sets_risks_agree_with_its_mines(run, tmp_path):
    assert "from 4 games" in run("data_set.py", 4, tmp_path / "set.npz")
    with np.load(tmp_path / "set.npz") as data:
        positions, risks, mines = data["positions"], data["risks"], data["mines"]
        assert set(data["games"]) == {0, 1, 2, 3}
    assert (np.isnan(risks) == (positions >= 0)).all()
    assert np.allclose(np.nansum(risks, axis=(1, 2)), 10)
    assert (mines[risks == 1].all(), mines[risks == 0].any()) == (True, False)
    with pytest.raises(SystemExit):
        run("data_set.py", 0)


def test_the_front_end_plays_a_whole_game(run):
    layout = deal_no_guess("5x5/4", (0, 0), seed="a")
    safe = [f"open {cell_name(cell)}" for cell in layout.grid if not layout.is_mine(cell)]
    typed = ["open A1", "dance", "hint", f"open {cell_name(max(layout.mines))}", "undo", *safe]
    said = run("front_end.py", "5x5/4", "a", stdin="\n".join(typed))
    for words in ("'dance' is not a move", "safe.", "Lost. ", "That changes nothing."):
        assert words in said
    assert said.endswith(" s, as practice.\n")
    with pytest.raises(SystemExit, match="'huge' is not a board"):
        run("front_end.py", "huge")
