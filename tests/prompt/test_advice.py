from types import SimpleNamespace

from sapper.core.grid import cell_name
from sapper.core.layout import Layout
from sapper.core.setup import Setup
from sapper.play.attempt import Attempt
from sapper.prompt.advice import advise


def test_a_hint_is_told_in_the_words_of_its_game(monkeypatch):
    text = "Flags determine no mine. Unflag the flagged cell; mines stay unflagged."
    found = SimpleNamespace(cell=(0, 2), text=text, numbers={(0, 0)}, mines={(0, 1)})
    monkeypatch.setattr("sapper.solver.hints.hint", lambda *_, **__: found)
    advice = advise(
        Attempt.begin(Setup.of_layout(Layout.parse(".*.."))), cell_name, flag="mark", mine="trap"
    )
    assert advice.text == (
        "Hint: Marks determine no trap. Unmark the marked cell; traps stay unmarked."
    )
    assert advice.lit.keys() == {(0, 0), (0, 1), (0, 2)}
    assert advice.lit[0, 0] != advice.lit[0, 2]
