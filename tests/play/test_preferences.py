from contextlib import closing

import pytest

from sapper import InputError
from sapper.drawing.scene import Mark
from sapper.play.view import Command
from sapper.store.autosave import Autosave
from sapper.store.folders import settings_path
from sapper.store.settings import load_settings
from tests.play.hosts import FIELD, do, marks, moves, session_on


@pytest.mark.parametrize(
    "command", [Command("chord", (0, 3)), Command("open", (0, 3), "chord"), Command("open")]
)
def test_without_left_chords_a_click_on_a_number_is_wasted_and_other_chords_work(command):
    session = session_on(FIELD, "open A1", "flag B5")
    session.host.preferences.set("left_chords", "off")
    session.do(Command("point", (0, 3), "open"))
    assert Mark.PRESSED not in marks(session).values()
    do(session, "open A4")
    assert [it.action for it in session.attempt.record.wasted] == ["open"]
    session.do(command)
    assert moves(session)[2:] == ["chord A4"]


def test_tenths_and_clicks_show_by_choice():
    session = session_on(FIELD, "open A1", "open A1", "flag B5")
    session.host.clock.now = 61.399
    status = do(session).status
    assert (status.seconds, status.tenths, status.figures) == (61, None, ())
    for name in ("tenths", "show_clicks"):
        session.host.preferences.set(name, "on")
    status = do(session).status
    assert (status.seconds, status.tenths, status.figures[0].text) == (61, 3, "3")


def test_the_settings_overrule_what_was_chosen_and_a_change_is_remembered():
    def start():
        return load_settings().preferences(saver.choices, saver.choose)

    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text("left-chords = no\n")
    with closing(Autosave()) as saver:
        saver.choose("show_clicks", "perhaps")
        preferences = start()
        assert "next start" not in preferences.meaning("left_chords")
        for name in ("left_chords", "tenths"):
            preferences.set(name, "on")
        assert preferences["left_chords"]
        assert "turns it off again at the next start" in preferences.meaning("left_chords")
        for name, value in (("tenths", "maybe"), ("colour", "on")):
            with pytest.raises(InputError, match="is not"):
                preferences.set(name, value)
    with closing(Autosave()) as saver:
        assert [name for name, value in start().values.items() if value == "on"] == ["tenths"]
