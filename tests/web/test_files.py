"""Asking, importing, exporting and backing up, through the page's protocol."""

from base64 import b64encode
from dataclasses import replace

import pytest

from sapper import past_games, read_replay, to_bytes
from tests.formats.screenshot.painter import paint, saved
from tests.formats.screenshot.test_reader import BEGINNER
from tests.play.hosts import SlowWorker
from tests.web.visitor import FIELD_ADDRESS, win


def test_pasted_text_is_answered_corrected_and_kept_in_the_address(visit):
    page = visit().send("ask", text="1-1--\n-1---")
    assert (page.cells["B3"], "B3 is safe" in page.text) == ("covered, proved safe", True)
    assert page.do("total", "set_total=2").cells["A4"] == "covered, risk 25%"
    assert page.do("set A5=F", "edge=right").screen["cut"] == ["right"]
    assert page.do("save", "quit").download == b"5x2/2\n1-1-F\n-1---\ncut: right\n"
    assert visit(page.address).cells == page.cells


def test_text_with_two_readings_gets_a_button_for_each(visit):
    page = visit("/ask").send("ask", text="?1..\n11..")
    notice = page.screen["notices"][0]
    assert notice["text"] == "This can be read in several ways."
    assert [it["text"] for it in notice["labels"]] == [
        "'.' as covered, '?' as flag",
        "'?' as covered, '.' as zero",
    ]
    assert page.do("signs=covered=. flag=?").cells["A1"].startswith("flag")


def test_a_cut_is_explained_and_mended_with_one_button(visit):
    page = visit("/ask")
    assert page.text.startswith("Choose a screenshot")
    page.send("ask", text="5x2/2\n1-1--\n-1---\ncut: all")
    assert "the risks are unknown" in page.text
    assert "left" not in (cut := page.do("cut", "edge=left").screen["cut"])
    assert len(cut) == 3
    page.do(page.screen["notices"][-1]["labels"][0]["command"])
    assert (page.cells["A4"], "unknown" in page.text) == ("covered, risk 25%", False)


@pytest.mark.parametrize("pasted", ["{code}\n", "Try {code}!", "https://example.org/#{address}"])
def test_a_pasted_share_code_is_played(visit, pasted):
    text = pasted.format(code=FIELD_ADDRESS.partition("=")[2], address=FIELD_ADDRESS)
    page = visit("/help").send("ask", text=text)
    assert (page.address, page.cells) == ("/play", visit(FIELD_ADDRESS).cells)


def test_pasted_text_never_names_a_file(visit, tmp_path):
    (path := tmp_path / "private.txt").write_text("1-\n--\n")
    page = visit("/ask").send("ask", text=str(path)).do(f"paste={path}", "paste")
    assert (len(page.cells), "Not pasted" in page.text) == (81, True)


def test_a_screenshot_comes_with_its_place_in_the_picture(visit):
    page = visit("/ask").send("ask", data=b64encode(saved(paint(BEGINNER))).decode())
    assert [round(length) for length in page.screen["geometry"]] == pytest.approx(
        [30, 70, 24, 24], abs=1
    )
    assert page.cells["A5"].startswith("flag")
    assert page.do("board", "set_board=5x5").screen["geometry"] is None


def test_a_dropped_file_that_is_no_replay_is_asked_about(visit):
    page = visit().drop(board_txt=b"1-\r\n1-\r\n")
    assert (page.address.startswith("/ask?"), len(page.cells)) == (True, 4)


@pytest.fixture
def replay(visit, home, monkeypatch):
    """A won game from another history."""
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("SAPPER_HOME", str(home.with_name("elsewhere")))
        return read_replay(win(visit(FIELD_ADDRESS)).do("replay", "export_json").download)


def of_player(replay, number, player="<i>Ann</i>"):
    origin = replay.origin._replace(
        started=1.7e9 + number * 1e6,
        player=player,
        program="Arbiter",
        practice=frozenset(),
        counted=None,
    )
    return to_bytes(replace(replay, origin=origin), "json")


def test_an_export_names_what_it_leaves_out(visit):
    page = visit(FIELD_ADDRESS).do("open A1", "flag B5", "undo")
    win(page).do("replay", "export_rawvf")
    assert page.toast.startswith("RAWVF leaves out ")


def test_wins_within_one_month_are_plotted_one_by_one(visit, replay):
    games = {f"game{it}_json": of_player(replay, it / 100, "") for it in range(3)}
    assert "Seconds, by win" in visit().drop(**games).text


def test_an_import_under_the_players_own_name_asks_nothing(visit, replay):
    page = visit("/settings").set(names="Ann").drop(game_json=of_player(replay, 0, "Ann"))
    assert page.toast == "Imported 1 game."


def test_replays_are_imported_once_and_a_lone_one_is_shown(visit, replay):
    page = visit().drop(game_json=of_player(replay, 0))
    whose = "If '<i>Ann</i>' is you, put that name in the settings."
    assert (page.toast, page.address) == (f"Imported 1 game. {whose}", "/replay/1")
    files = {f"game{number}_json": of_player(replay, number) for number in range(11)}
    page.drop(**files, notes_txt=b"Dear diary", broken_avf=b"\0\1")
    said = "Imported 10 games, 1 already in the history, 1 skipped, 1 not a replay. broken.avf: "
    assert (page.toast.startswith(said), page.address, len(past_games())) == (True, "/stats", 11)
    assert "You are taken to be '<i>Ann</i>'" in page.toast
    assert all(it in page.text for it in ("Your records", "Seconds, by month", "Average of 5"))
    assert "Other players" in page.go("/settings").set(names="Bo, Cy").go("/stats/1").text
    assert "Bo, Cy" in page.go("/settings").text


def test_an_import_into_a_history_that_cannot_be_written_says_so(visit, replay, home):
    (home / "history.db").mkdir(parents=True)
    page = visit().drop(game_json=of_player(replay, 0))
    assert page.toast.startswith("Imported 0 games, 1 skipped.")
    assert "The history cannot be read" in page.go("/stats").text


def test_an_export_is_chosen_in_a_dialog_and_can_be_cancelled(visit):
    page = win(visit(FIELD_ADDRESS, worker=(worker := SlowWorker()))).do("replay", "export")
    assert len(page.screen["dialog"]["options"]) == 5
    assert "Exporting..." in page.do("export_gif").text
    page.do("back", "export_rawvf")
    worker.finish()
    assert [it["name"] for it in page.log if it["type"] == "download"] == ["sapper-1.rawvf"]
    assert read_replay(page.download).game().won
    on_the_site = visit("/replay", in_browser=True).do("export").screen["dialog"]["options"]
    assert [it["label"] for it in on_the_site] == ["Sapper (JSON)", "RAWVF", "SVG"]


def test_the_pauses_of_a_replay_move_no_button_when_they_are_found(visit):
    page = win(visit(FIELD_ADDRESS, worker=(worker := SlowWorker()))).do("replay")
    before = page.buttons
    worker.finish()
    assert page.buttons == [*before, "Next pause"]


def test_a_format_that_cannot_hold_the_game_says_so(visit):
    page = visit("/play?stencil=knight&dealing=ordinary&seed=a").do("open E5", "new")
    assert "cannot hold the variant" in page.go("/replay/1").do("export_rawvf").toast


@pytest.mark.parametrize("in_browser", [False, True])
def test_a_backup_is_that_of_the_command_and_restoring_keeps_the_old(
    visit, sapper, tmp_path, in_browser
):
    page = win(visit(FIELD_ADDRESS, in_browser=in_browser))
    backup = page.go("/settings").do("backup").download
    assert sapper("backup", tmp_path / "copy.db").code == 0
    assert backup == (tmp_path / "copy.db").read_bytes()
    win(page.go(FIELD_ADDRESS)).drop(copy_db=backup).do("nothing")
    assert ("Restore 1 game?" in page.text, len(past_games())) == (True, 2)
    assert (page.do("restore").toast[:16], len(past_games())) == ("Restored 1 game.", 1)
    assert ".backup.db" in (page.last("download")["name"] if in_browser else page.toast)
    assert win(page.go(FIELD_ADDRESS)).screen["game"] > 1


def test_a_damaged_backup_or_an_open_game_stops_a_restore(visit):
    page = win(visit(FIELD_ADDRESS))
    backup = page.go("/settings").do("backup").download
    assert "that file is damaged" in page.drop(copy_db=backup[:5000]).toast
    visit(FIELD_ADDRESS).do("open A1")
    assert "A game is open" in page.drop(copy_db=backup).do("restore").toast
    assert (page.screen["title"], len(past_games())) == ("Settings", 2)
