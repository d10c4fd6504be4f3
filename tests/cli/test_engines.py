import json
import os
import select
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from sapper import Board, Game, Trial, deal, run_bot
from sapper.cli import engine_process

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")

EXAMPLE = Path(__file__).parents[2] / "examples" / "engine.js"
ENGINE = """
import json, os, sys, time
{before}
for line in sys.stdin:
    turn = json.loads(line)
    rows = turn["position"]
    covered = [[r, c] for r, row in enumerate(rows) for c, sign in enumerate(row) if sign == "-"]
    answer = dict(id=turn["id"], open=covered[:1])
    {each}
    print(json.dumps(answer), flush=True)
{after}
"""
BOARD = Board.parse("5x4/2")


def first(position):
    return min(position.covered)


@pytest.fixture
def written(tmp_path, monkeypatch):
    """Write an engine that opens the first covered cell, with more code, and return its name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(each="", before="", after=""):
        Path("an engine.py").write_text(ENGINE.format(before=before, each=each, after=after))
        return f"exec:{shlex.quote(sys.executable)} -IS 'an engine.py'"

    return write


@pytest.fixture
def bot(sapper):
    def run(strategy, *more, board=BOARD, games=12, jobs=1):
        words = ["--strategy", strategy, "--games", games, "--jobs", jobs, "--json", *more]
        code, out, err = sapper("bot", board, *words)
        assert code == 0, err
        return json.loads(out)

    return run


@pytest.fixture
def holders(tmp_path):
    """A pipe that engines and their children hold open. It ends only when all of them have."""
    os.mkfifo(tmp_path / "held")
    held = os.open(tmp_path / "held", os.O_RDONLY | os.O_NONBLOCK)

    def read():
        assert select.select([held], [], [], 30)[0]
        return os.read(held, 1)

    yield read
    os.close(held)


HOLD = "held = os.open('held', os.O_WRONLY); os.fork() or time.sleep(100); os.write(held, b'x')"


@pytest.mark.parametrize("jobs", [1, 2])
def test_an_engine_wins_the_games_that_its_function_wins(bot, written, jobs):
    name = written(before="open('starts', 'a').write('x')", after="open('ends', 'a').write('x')")
    Path("mine.py").write_text("def first(position): return min(position.covered)")
    found = bot("mine:first", "--against", name, games=150, jobs=jobs)
    against = found["against"]
    assert (against["strategy"], against["forfeits"], found["split"]) == (name, 0, 0)
    assert 0 < against["wins"] == found["wins"] < 150
    assert Path("ends").read_text() == Path("starts").read_text() in ("x", "x" * jobs)


@pytest.mark.parametrize("variant", [{}, {"stencil": "cross", "wrap": True}])
def test_a_turn_is_a_question_that_solve_answers(bot, written, sapper, variant):
    words = ["--stencil", "cross", "--wrap"] if variant else []
    bot(written("open('turns', 'a').write(line)"), *words, board="9x9/10", games=1)
    line = Path("turns").read_text().splitlines()[0]
    rows = Game(deal(Board.parse("9x9/10", **variant), (0, 0), "bot", "safe")).position.rows
    assert json.loads(line) == {"id": 1, "position": rows, "mine_total": 10, **variant}
    assert json.loads(sapper("solve", "--json", stdin=line).out)["id"] == 1


def test_an_answer_may_open_many_cells_and_be_untidy(bot, written):
    untidy = r"answer.update(open=covered[:1] + covered, why='hm'); print('\r\n\ufeff', end='')"
    found = bot(written(untidy, "sys.stdout.reconfigure(encoding='utf-8')"), games=100)
    assert (found["wins"], found["forfeits"]) == (run_bot(Trial(BOARD, first), 100).results.wins, 0)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("time.sleep(100)", "it gave no answer in 0.5 s"),
        ("[print() for _ in iter(int, 1)]", "it gave no answer in 0.5 s"),
        ("sys.exit(3)", "it exited with code 3"),
        ("os.kill(os.getpid(), 9)", "it was killed by signal 9"),
        ("os.close(1); time.sleep(100)", "it closed its input or its output"),
        ("print('thinking')", "its answer is not JSON: 'thinking'"),
        (r"os.write(1, b'\xff\x1b\n')", "its answer is not JSON: '\ufffd\\x1b'"),
        ("print('[' * 100_000)", "its answer is not JSON: '[[["),
        ("sys.stdout.write('x' * 2**26)", "its answer is not JSON: 'xxx"),
        ("answer['id'] -= 1", 'its answer lacks "id": '),
        ("answer = covered", 'its answer lacks "id": '),
        ("answer['open'] = []", 'its answer lacks "open"'),
        ("answer['open'] = covered[0]", 'its answer lacks "open"'),
        ("answer['open'] = [[True, 1.0]]", 'its answer lacks "open"'),
        ("answer['open'] += [[-1, 0]]", "it chose '[-1, 0]', which is off the board"),
        ("answer['open'] += [[0, 5]]", "it chose '[0, 5]', which is off the board"),
        ("answer['open'] += [[0, 0]]", "it chose [0, 0], but A1 is open"),
    ],
)
def test_a_fault_forfeits_its_game_and_no_other(bot, written, monkeypatch, fault, reason):
    monkeypatch.setattr(engine_process, "END_SECONDS", 0.5)
    games = []
    for seed in ["bot", *(f"bot/{number}" for number in range(2, 31))]:
        game, seen = Game(deal(BOARD, (0, 0), seed, "safe")), []
        while not game.over:
            seen.append(game.position.rows)
            game.open(first(game.position))
        games.append((game.won, seen))
    number, seen = next((n, seen) for n, (won, seen) in enumerate(games, 1) if won and seen)
    assert sum(seen[-1] in others for _, others in games) == 1

    name = written(f"if rows == {seen[-1]}: print('oh no', file=sys.stderr); {fault}")
    found = bot(name, "--move-time", 0.5 if "0.5" in reason else 10, games=30)
    assert (found["wins"], found["forfeits"]) == (sum(won for won, _ in games) - 1, 1)
    assert found["first_forfeit"].pop("reason").startswith(reason)
    assert found["first_forfeit"] == {"game": number, "last_words": "oh no"}


def test_the_report_shows_the_first_forfeit_with_the_last_words(sapper, written):
    name = written(before=r"print(*range(99_999), '\x1b[2J', sep='\n', file=sys.stderr); 1 / 0")
    code, out, err = sapper("bot", "expert", "--games", 4, "--jobs", 2, "--strategy", name)
    lines = out.splitlines()
    assert (code, err.count("is forfeited: it exited with code 1")) == (0, 1)
    assert lines[2].endswith(" ms a game, by the clock")
    assert lines[3] == "  4 forfeits, first in game 1 (seed bot): it exited with code 1"
    assert (len(lines), lines[-1]) == (30, "    ZeroDivisionError: division by zero")
    assert r"    \x1b[2J" in lines


def test_an_engine_that_stops_reading_forfeits(bot, written):
    found = bot(written("os.close(0)", "sys.tracebacklimit = 0"), board="expert", games=6)
    assert found["first_forfeit"]["reason"] == "it exited with code 1"


def test_starting_up_is_off_the_clock(bot, written):
    assert bot(written(before="time.sleep(0.8)"), "--move-time", 0.5)["forfeits"] == 0


@pytest.mark.parametrize(
    ("deaf", "reason"),
    [("time.sleep(100)", "no answer in 0.1 s; does it flush"), ("sys.exit()", "with code 0")],
)
def test_an_engine_that_never_reads_cannot_block_a_long_turn(
    bot, written, monkeypatch, deaf, reason
):
    monkeypatch.setattr(engine_process, "START_SECONDS", 0.1 if "sleep" in deaf else 10)
    found = bot(written(before=deaf), "--move-time", 0.1, board="400x400/90000", games=1)
    assert reason in found["first_forfeit"]["reason"]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("exec:", "exec: needs a command"),
        ("exec:node 'a", "no closing quotation"),
        ("exec:true;true", "cannot run 'true;true': there is no such program"),
        ("exec:text", "give its interpreter first"),
        ("exec:./text", "cannot run './text': Exec format error"),
    ],
)
def test_a_command_that_cannot_run_gets_one_line(sapper, written, name, message):
    Path("text").write_text("no program")
    Path("text").chmod(0o755)
    code, out, err = sapper("bot", "expert", "--jobs", 1, "--strategy", name)
    assert (code, out, err.count("\n"), message in err) == (2, "", 1, True)


def test_no_shell_reads_the_command(bot, written):
    name = written(before="open('words', 'w').write(json.dumps(sys.argv[1:]))")
    bot(f"{name} $HOME * #1 > out")
    assert json.loads(Path("words").read_text()) == ["$HOME", "*", "#1", ">", "out"]


def test_an_engine_that_stays_is_killed_with_its_child(bot, written, holders, monkeypatch):
    monkeypatch.setattr(engine_process, "END_SECONDS", 0.05)
    assert bot(written(before=HOLD, after="time.sleep(100)"))["forfeits"] == 0
    assert (holders(), holders()) == (b"x", b"")


def test_an_interrupt_in_a_game_kills_the_engine(sapper, written, holders):
    name = written("os.kill(os.getppid(), 2); time.sleep(100)", HOLD)
    assert sapper("bot", "expert", "--jobs", 1, "--strategy", name).code == 130
    assert (holders(), holders()) == (b"x", b"")


@pytest.mark.parametrize("number", [signal.SIGINT, 9], ids=["ctrl-c", "kill"])
def test_no_engine_outlives_a_pool(written, holders, number):
    command = [sys.executable, "-m", "sapper", "bot", "expert", "--jobs", "2", "--move-time", "99"]
    command += ["--strategy", written(f"{HOLD}; time.sleep(100)")]
    with subprocess.Popen(command, start_new_session=True, stderr=subprocess.PIPE) as running:
        assert holders() + holders() == b"xx"
        os.killpg(running.pid, number)
        assert b"Traceback" not in running.communicate(timeout=60)[1]
    assert holders() == b""


@pytest.mark.skipif(not (os.environ.get("SAPPER_CI") or shutil.which("node")), reason="needs Node")
def test_the_example_engine_clears_every_easy_layout_of_a_series(bot):
    name = f"exec:node {shlex.quote(str(EXAMPLE))}"
    found = bot(name, "--level", "easy", board="beginner", games=20)
    assert (found["wins"], found["forfeits"]) == (20, 0)
