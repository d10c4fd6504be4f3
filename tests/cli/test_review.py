import json
import re

import pytest

from tests.support import picture, samples

AS_RISKY = "The bot would have tried A5: as risky, but at least as good for the moves that follow."


@pytest.fixture
def game(tmp_path):
    clicks = [0, 2, 3, 6, 7, 8]
    events = "".join(
        f"{n}.0 lc ({16 * c} 0)\n{n}.5 lr ({16 * c} 0)\n" for n, c in enumerate(clicks)
    )
    path = tmp_path / "game.rawvf"
    path.write_text(f"Width: 10\nHeight: 1\nMines: 3\nBoard:\n0*000*00*0\nEvents:\n{events}")
    return path


def test_json_has_an_entry_for_each_open_after_the_first(sapper, game):
    answer = json.loads(sapper("review", game, "--json").out)
    assert [(move["cell"], move["verdict"]) for move in answer["moves"]] == [
        ([0, 2], "forced guess"),
        ([0, 3], "safe"),
        ([0, 6], "forced guess"),
        ([0, 7], "safe"),
        ([0, 8], "blunder"),
    ]
    assert (answer["board"], answer["result"]) == ("10x1/3", "lost")


def test_a_terminal_gets_lines_that_fit_it(sapper, game, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "80")
    lines = re.sub(r"\x1b\[.*?m", "", sapper("review", game).out).splitlines()
    assert max(map(len, lines)) < 80
    assert lines[4].startswith(" " * 17 + "as risky, but")


def test_a_proof_that_was_overlooked_twice_is_given_once(sapper, tmp_path):
    events = "".join(f"{at} lc {col} 1\n{at} lr {col} 1\n" for at, col in enumerate([1, 3, 7, 10]))
    path = tmp_path / "game.rawvf"
    path.write_text(f"Board:\n0*000*00*00*0\nEvents:\n{events}")
    out = sapper("review", path).out
    assert (out.count("so A4 is safe."), "The proof is as for move 3." in out) == (1, True)


def test_people_get_a_table_and_lessons(sapper, game):
    code, out, _ = sapper("review", game)
    assert code == 0
    assert out.startswith(picture(f"""
        10x1/3: lost in 5.00 s, 3BV 4/5

           move    time
              2     1.0  A3 was a forced guess (risk 25%). {AS_RISKY}
              3     2.0  A4 was safe.
              4     3.0  A7 was a forced guess (risk 25%). It was the best one.
              5     4.0  A8 was safe.
              6     5.0  A9 was a blunder (a provable mine). A10 was safe.
                         The 1 at A8 has just 1 covered neighbour, so A9 is a mine.
                         Pattern: all-mines. Level: easy.

        Safe: 2, forced guess: 2, blunder: 1.
        1 move opened a provable mine.
    """))  # fmt: skip


@pytest.mark.parametrize(("path", "case"), samples("replays"))
@pytest.mark.usefixtures("untraced")
def test_outside_replays(sapper, path, case):
    answer = json.loads(sapper("review", path, "--json").out)
    for key in ("result", "bbbv", "bbbv_solved"):
        assert answer[key] == case[key]
    assert answer["seconds"] == pytest.approx(case["seconds"], abs=1e-3)


def test_safe_moves_in_a_row_share_a_line(sapper):
    clicks = "".join(
        f"{n} lc ({x} {y})\n{n} lr ({x} {y})\n"
        for n, (x, y) in enumerate([(0, 0), (48, 0), (48, 32)])
    )
    text = f"Width: 4\nHeight: 3\nMines: 1\nBoard:\n0000\n000*\n0000\nEvents:\n{clicks}"
    assert "2-3     1.0  2 moves were safe." in sapper("review", "-", stdin=text).out


def test_moves_are_numbered_as_in_the_replay_and_pauses_are_listed(sapper):
    text = picture("""
        0*000*00*0
        0.0 lr 1 1
        0.2 rc 2 1
        0.2 rr 2 1
        0.4 lr 4 1
        0.6 rc 6 1
        0.6 rr 6 1
        0.8 lr 7 1
        0.9 lr 7 1
        9.8 lr 8 1
    """)
    answer = json.loads(sapper("review", "-", "--json", stdin=text).out)
    assert [move["move"] for move in answer["moves"]] == [3, 5, 6]
    [pause] = answer["pauses"]
    assert (pause["move"], pause["seconds"], pause["pattern"]) == (6, 9, "all-safe")
    assert (answer["figures"]["left"], answer["figures"]["right"]) == (4, 2)
    out = sapper("review", "-", stdin=text).out
    for words in ("      6     9.8  A8 was safe.", "Clicks 6", "all-safe, which proves A8"):
        assert words in out
    assert "1 pause took 9.0 s of 9.8 s. It came before move 6." in out
    assert "Well played" not in out
