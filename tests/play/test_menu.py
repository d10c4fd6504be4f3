"""Choosing a game: the form, the first game, and the player's level."""

from contextlib import closing
from dataclasses import replace

import pytest

from sapper import Board, FirstClick, Layout, Level, SapperError
from sapper.core.board import PRESETS
from sapper.core.grid import STENCILS
from sapper.core.setup import Setup
from sapper.formats.share_code import write_code
from sapper.play.host import Host, Saver
from sapper.play.menu import CHOICES, GameForm, at_players_level, first_game
from sapper.play.record import Result
from sapper.play.session import Session
from sapper.store.autosave import Autosave
from tests.play.hosts import FIELD, do
from tests.store.records import record, store

BEGINNER = Setup.usual(Board.parse("beginner"))


def filled(**fields):
    form = GameForm.of(BEGINNER)
    for field, value in fields.items():
        form = form.changed(field, value)
    return form


def test_the_form_offers_every_preset_level_rule_and_stencil():
    offered = [list(CHOICES[name].meanings) for name in ("board", "level", "rule", "stencil")]
    assert offered == [[*PRESETS, "custom"], ["any", *Level], [*FirstClick], [*STENCILS]]


@pytest.mark.parametrize(
    ("fields", "board", "label"),
    [
        ({"board": "expert"}, "30x16/99", "no-guess"),
        ({"width": "16", "height": "16", "mines": "40"}, "16x16/40", "no-guess"),
        ({"width": "12", "stencil": "knight", "edges": "wrap"}, "12x9/10 knight wrap", "no-guess"),
        ({"level": "hard", "rule": "safe"}, "9x9/10", "ordinary, safe"),
        ({"rule": "unsafe", "level": "hard"}, "9x9/10", "no-guess, hard"),
        ({"level": "easy", "dealing": "fair"}, "9x9/10", "fair"),
    ],
)
def test_the_last_choice_wins_and_the_others_follow(fields, board, label):
    form = filled(**fields)
    setup = form.setup()
    assert (str(setup.board), setup.label, GameForm.of(setup)) == (board, label, form)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"width": "x"}, "width: 'x' is not a whole number"),
        ({"mines": "81"}, "9x9/81 is impossible"),
        ({"height": "99999999"}, "the limit for"),
        ({"level": "grim"}, "level: 'grim' is not on offer"),
        ({"code": "-"}, "'-' is not a share code"),
        ({"code": write_code(FIELD)[:-1]}, "mistyped or cut short"),
    ],
)
def test_a_mistake_in_the_form_is_named(fields, words):
    with pytest.raises(SapperError, match=words):
        filled(**fields).setup()


def test_a_share_code_or_a_game_id_overrules_the_other_fields():
    started = Layout.from_mask(FIELD.grid, FIELD.mask, (0, 0))
    for code in (f" {write_code(started)}\n", "7x4:0,0,u0010140"):
        assert filled(width="x", code=code).setup().layout == started


def label_after(setup, *commands, resume=False):
    with closing(Autosave()) as saver:
        first = first_game(at_players_level(setup, saver), saver, resume=resume)
        session = Session(first, Host(saver=saver))
        return do(session, *commands).status.labels[1].text


def test_a_first_time_player_begins_with_easy_and_keeps_the_level_reached():
    assert label_after(BEGINNER, resume=True) == "no-guess, easy"
    assert label_after(BEGINNER, "next_level", resume=True) == "no-guess, medium"
    assert label_after(BEGINNER) == "no-guess, medium"
    assert label_after(Setup.usual(Board.parse("expert")), "next_level") == "no-guess"


def test_a_player_with_a_history_is_not_sent_back_to_easy():
    store(record("open B1", result=Result.WON))
    assert label_after(BEGINNER, resume=True) == "no-guess"
    assert label_after(replace(BEGINNER, no_guess=False)) == "ordinary"


def test_where_nothing_is_saved_every_player_is_new():
    assert first_game(at_players_level(BEGINNER, Saver()), Saver(), resume=True).level == "easy"
