"""A record is earned: no look at a live game, one first try, and each player's games apart."""

import json
from dataclasses import replace
from datetime import date

import pytest

from sapper import (
    Board,
    Event,
    InputError,
    Layout,
    Move,
    Origin,
    Replay,
    deal,
    past_games,
    to_bytes,
)
from sapper.core.figures import measure
from sapper.core.game import Action
from sapper.core.replay import Practice
from sapper.core.setup import Setup, daily_setup
from sapper.play.attempt import HostedAttempt
from sapper.play.record import Record, Result
from sapper.play.training.cards import search_briefly
from sapper.play.training.daily import daily_game, read_daily
from tests.formats.recordings import avf, winning_clicks
from tests.store.records import LAYOUT, record, store, stored
from tests.support import DATA, needs_data
from tests.training.pupils import saving

MONDAY = date(2027, 1, 4)
WIN = "open B1", "open B4", "open A5"
LOOKS = [
    ("review", "1"),
    ("replay", "1"),
    ("puzzles", "--game", "1"),
    *(("export", "1", "-o", f"game.{end}") for end in ("json", "rawvf", "png", "svg", "gif")),
    ("export", "-o", "game.json"),
]


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def stats(sapper):
    return json.loads(sapper("stats", "--json").out)


def timed(*moves, layout=LAYOUT, **origin):
    events = [Event(float(at), move and Move.parse(move)) for at, move in enumerate(moves)]
    return Replay(layout, tuple(events), origin=Origin(**origin))


@pytest.mark.parametrize("look", LOOKS, ids=" ".join)
def test_no_command_shows_a_live_game(sapper, tmp_path, look):
    store(record("open B1"))
    code, out, err = sapper(*look)
    assert (code, out, list(tmp_path.glob("game.*"))) == (2, "", [])
    assert "game 1 is still being played" in err


def test_a_live_game_has_no_figures_no_replay_and_no_puzzles(sapper):
    game = record("open B1", "open A5")  # That was a needless guess.
    game.figures = measure(game.replay)  # As an earlier release stored them.
    store(game)
    [listed], [past] = stats(sapper)["games"], past_games()
    assert {listed[key] for key in ("bbbv", "zini", "openings", "islands")} == {None}
    assert (past.figures, past.replay()) == (None, None)
    with saving() as host:
        assert host.saver.log.unsearched(9) == []
        HostedAttempt(host.saver.resume(), host).leave()
    assert (stats(sapper)["games"][0]["bbbv"], past.replay().layout) == (3, LAYOUT)


def test_practice_can_be_looked_at_unless_it_is_the_dailys_first_try(sapper):
    helped = {Practice.SEED, Practice.HINT}
    daily = daily_setup(MONDAY)
    layout = deal(daily.board, daily.start)
    store(record("open B1", practice=helped))
    store(record("open I9", layout=layout, setup=daily, practice=helped))
    assert (sapper("review", 1).code, sapper("review", 2).code) == (0, 2)


def test_the_default_game_is_the_latest_that_may_be_shown(sapper):
    store(record(*WIN, result=Result.WON), record("open A1"))
    code, out, err = sapper("review")
    assert (code, out) == (0, sapper("review", 1).out)
    assert err == "sapper: note: game 2 is still being played, so this is game 1\n"


@pytest.mark.parametrize("command", ["review", "import"])
def test_a_file_with_the_layout_of_a_live_game_is_refused(sapper, tmp_path, command):
    (tmp_path / "friend.json").write_bytes(to_bytes(timed(*WIN, started=1e9), "json"))
    store(game := record("open B1"))
    code, _, err = sapper(command, "friend.json")
    assert (code, "this is the layout of game 1" in err, "damaged" in err) == (2, True, False)
    game.end(Result.ABANDONED)
    store(game)
    assert sapper(command, "friend.json").code == 0


@pytest.mark.parametrize("command", ["generate", "play", "classic"])
def test_the_seed_of_a_live_daily_puzzle_deals_nothing(sapper, command):
    daily = daily_setup(MONDAY)
    layout = deal(daily.board, daily.start)
    store(game := record("open I9", layout=layout, setup=daily, practice={Practice.SEED}))
    board = [] if command == "classic" else ["intermediate"]
    code, out, err = sapper(command, *board, "--level", "easy", "--seed", daily.seed)
    assert (code, out, "this is the seed of game 1" in err) == (2, "", True)
    assert sapper("generate", "beginner", "--seed", "daily 2027-01-05").code == 0
    game.end(Result.ABANDONED)
    store(game)
    assert sapper("generate", "beginner", "--seed", daily.seed).code == 0


def begun(host):
    return HostedAttempt.begin(daily_game(host.saver, MONDAY), host)


def open_a_mine(attempt):
    attempt.play(Move(Action.OPEN, min(attempt.layout.mines)))


def test_two_windows_cannot_both_begin_the_daily():
    with saving() as second:
        with saving() as first:
            attempt = begun(first)
            with pytest.raises(InputError, match="open in another window"):
                begun(second)
            open_a_mine(attempt)
            with pytest.raises(InputError, match="open in another window"):
                begun(second)
        assert daily_game(second.saver, MONDAY).result == "lost"


def test_a_window_that_leaves_the_daily_before_it_is_dealt_lets_another_have_it():
    with saving() as first, saving() as second:
        daily_game(first.saver, MONDAY)
        first.saver.save(record("open B1"))
        assert daily_game(second.saver, MONDAY) == daily_setup(MONDAY)


def test_a_retry_before_the_first_move_gives_the_daily_up():
    with saving() as host:
        begun(host).leave()
        assert read_daily(host.saver.log, MONDAY).outcome == "given up"


def test_the_first_try_is_the_first_that_was_played_here():
    def tried(result, **fields):
        return record(result=result, layout=None, setup=daily_setup(MONDAY), **fields)

    store(tried(Result.WON, imported=True, started=100))
    store(tried(Result.LOST, started=300), tried(Result.WON, started=200))
    with saving() as host:
        assert read_daily(host.saver.log, MONDAY).first_try.number == 2


@pytest.mark.parametrize("kind", ["json", "rawvf"])
@pytest.mark.parametrize(
    ("replay", "counts"),
    [
        (timed(*WIN), True),
        *((timed(*WIN, practice=frozenset([word])), False) for word in [*Practice, "new word"]),
        (timed(*WIN, practice=frozenset(["hint"]), counted=True), False),
        (timed(*WIN, hints=1), False),
        (timed(*WIN, setup=Setup(LAYOUT.board, seed="a")), False),
        (timed(*WIN, counted=False), False),
        (timed("open B1", "open A4", None, *WIN[1:]), False),
    ],
)
def test_no_file_turns_practice_into_a_record(sapper, tmp_path, kind, replay, counts):
    (tmp_path / "game").write_bytes(to_bytes(replay, kind))
    assert sapper("import", "game").code == 0
    assert (stored().result, stored().counted) == ("won", counts)


def test_a_win_that_the_clicks_do_not_show_does_not_count(sapper, tmp_path):
    text = to_bytes(timed("open B1", started=1e9), "rawvf").replace(
        b"Board:", b"Status: won\nBoard:"
    )
    (tmp_path / "claim.rawvf").write_bytes(text)
    code, _, err = sapper("import", "claim.rawvf")
    assert (code, err.endswith("so it does not count\n")) == (0, True)
    assert [game["counted"] for game in stats(sapper)["games"]] == [False]


def test_an_imported_loss_counts_though_it_was_undone():
    replay = timed("open B1", "open A4", None, *WIN[1:], result="lost", counted=True)
    game = Record.of_replay(replay, 0)
    assert (game.result, game.counted, game.practice) == ("lost", True, {"undo"})


@needs_data
@pytest.mark.parametrize(
    ("name", "practice"), [("standard", []), ("not-fair", ["aid"]), ("recursive-chords", ["rules"])]
)
def test_what_an_evf_file_says_of_its_win(sapper, name, practice):
    sapper("import", DATA / "recorded" / f"{name}.evf")
    [game] = stats(sapper)["games"]
    assert (game["result"], game["practice"], game["counted"]) == ("won", practice, not practice)


@pytest.fixture
def replays(tmp_path):
    """Write so many wins of a player into a folder, and return their paths."""

    def write(player, count, folder="games"):
        (tmp_path / folder).mkdir(exist_ok=True)
        paths = [tmp_path / folder / f"{player} {number}.avf" for number in range(count)]
        for path in paths:
            layout = deal(Board.parse("6x5/5"), (2, 2), f"{folder}/{path.name}")
            path.write_bytes(avf(layout, winning_clicks(layout), player=player.encode()))
        return paths

    return write


def players(sapper):
    return {kind["player"]: (kind["won"], kind["own"]) for kind in stats(sapper)["kinds"]}


def test_ones_own_folder_is_ones_own_but_a_champions_game_in_it_is_not(sapper, replays):
    replays("Ann", 3), replays("Champion", 1)
    out = sapper("import", "games").out
    assert "You are taken to be 'Ann'" in out
    assert "Kept apart as other players: 'Champion' (1 game)." in out
    replays("Champion", 12, "downloads")
    sapper("import", "downloads")
    assert players(sapper) == {"Ann": (3, True), "Champion": (13, False)}
    mine, others = sapper("stats").out.split("Other players")
    assert ("Ann: won 3 of 3" in mine, "Champion" in mine, "Champion" in others) == (1, 0, 1)


@pytest.mark.parametrize(("count", "own"), [(1, False), (9, False), (10, True)])
def test_a_few_files_are_not_taken_for_ones_own(sapper, replays, count, own):
    sapper("import", *replays("Kim", count))
    assert players(sapper) == {"Kim": (count, own)}


def test_names_can_be_made_ones_own_and_given_up_again(sapper, replays):
    replays("Ann", 1), replays("ann", 2), replays("Bo", 4)
    out = sapper("import", "games", "--me", "Ann", "--me", "ann").out
    assert "You are 'ann' (2 games) and 'Ann' (1 game).\nOther players: 'Bo' (4 games)." in out
    assert players(sapper) == {"Ann": (3, True), "Bo": (4, False)}
    assert sapper("import", "--me", "").out.startswith("No name is yours.")
    replays("Bo", 9)
    sapper("import", "games")
    assert players(sapper) == {"Ann": (1, False), "ann": (2, False), "Bo": (9, False)}
    assert sapper("import").code == 2


def test_only_ones_own_mistakes_feed_the_drills(sapper, tmp_path):
    field = Layout.parse(".......\n....*..\n.....*.\n*......")
    blunder = timed("open A1", "open B5", layout=field, player="Kim")
    (tmp_path / "game.json").write_bytes(to_bytes(blunder, "json"))

    def due_after(*args):
        sapper("import", *args)
        with saving() as host:
            search_briefly(host.saver.log, host.clock, lambda: False)
        return stats(sapper)["training"]["due"]

    assert [due_after("game.json"), due_after("--me", "Kim"), due_after("--me", "Ann")] == [0, 1, 0]


def test_a_name_stays_text_in_a_terminal(sapper, tmp_path):
    for number, name in enumerate(["\x1b[2J[bold]", *"abcdef"]):
        replay = replace(timed(*WIN), origin=Origin(1e9 + number, player=name))
        (tmp_path / f"{number}.json").write_bytes(to_bytes(replay, "json"))
    shown = sapper("import", ".").out + sapper("stats").out
    assert ("\x1b" in shown, shown.count("\\x1b[2J[bold]"), "and 2 more" in shown) == (0, 3, 1)
