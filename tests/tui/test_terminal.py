"""The real program, through a pseudo-terminal."""

import io
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from sapper.drawing.characters import lacks_unicode
from sapper.formats import rawvf
from sapper.formats.share_code import write_code
from sapper.store.statistics import read_statistics
from tests.store.records import record, stored
from tests.tui.players import FIELD, PATIENCE, Terminal

termios = pytest.importorskip("termios")

CODE = write_code(FIELD)


def assert_restored(terminal):
    """The screen, cursor, mouse and paste modes are as they were, and so is the line editor."""
    modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", terminal.output))
    assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}
    flags = termios.tcgetattr(terminal.child.child_fd)[3]
    assert flags & termios.ECHO
    assert flags & termios.ICANON
    assert b"Traceback" not in terminal.output


def alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(true):
    deadline = time.monotonic() + PATIENCE
    while not true():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.trace_children
def test_a_whole_game_in_one_burst_of_clicks_and_keys_then_resizes_and_its_replay():
    with Terminal("--layout", CODE) as terminal:
        terminal.until("q quit")
        click = terminal.click
        both = "".join(
            terminal.button("B4", *each) for each in zip((0, 2, 2, 0), "MMmm", strict=True)
        )
        terminal.send(click("A1") + click("B5", 2) + both + "Lf" + click("A5", 1) + "u")
        terminal.until("Mines 1")
        for size in ((1, 1), (200, 60), (80, 24)):
            terminal.resize(*size)
        terminal.send("u" + "K L" + "KL " + "J h " + "Lk ")
        terminal.until("You won!")
        terminal.send("cq")
        assert terminal.exit_code() == 0
        assert b"\x1b]52;c;" in terminal.output
        assert_restored(terminal)
    moves = [str(move) for _, move in stored().events[:6]]
    assert moves == ["open A1", "flag B5", "chord B4", "flag B7", "chord A5", "None"]
    with Terminal("replay") as terminal:
        terminal.until("Replay ended")
        terminal.send("q")
        assert terminal.exit_code() == 0


@pytest.mark.parametrize(
    ("ending", "code"), [("\x03", 130), ("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)]
)
@pytest.mark.trace_children
def test_however_it_ends_the_terminal_is_restored_and_the_game_saved(ending, code):
    with Terminal("expert") as terminal:
        terminal.until("q quit")
        terminal.send("f")
        terminal.until("Mines 98")
        if ending.startswith("SIG"):
            terminal.child.kill(getattr(signal, ending))
        else:
            terminal.send(ending)
        assert terminal.exit_code() == code
        assert_restored(terminal)
    assert stored().resumable


@pytest.mark.trace_children
@pytest.mark.trace_children
@pytest.mark.parametrize(
    ("shell", "unread_keys"),
    [(None, 0), (None, 200), ('trap "" HUP; "$@"; exit', 0)],
    ids=["at rest", "in the middle of a write", "with no signal"],
)
def test_a_closed_terminal_ends_the_game_and_keeps_it(shell, unread_keys):
    with Terminal("--layout", CODE, shell=shell) as terminal:
        terminal.until("q quit")
        terminal.send("f")
        terminal.until("Mines 2")
        for _ in range(unread_keys):
            terminal.send("lh?\x1b[27u")
            time.sleep(0.01)
        terminal.child.ptyproc.fileobj.close()
        eventually(lambda: not terminal.child.isalive())
        assert terminal.child.exitstatus == 128 + signal.SIGHUP
    assert stored().resumable


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_after_kill_9_no_worker_is_left_and_the_game_is_resumed_once():
    with Terminal("300x300/40500", "--no-guess") as first:
        first.until("q quit")
        first.send("fl ")
        first.until("Dealing...")
        tasks = Path(f"/proc/{first.child.pid}/task")
        [worker] = [pid for path in tasks.glob("*/children") for pid in path.read_text().split()]
        with Terminal() as second:
            second.until("Mines 40500")
        os.kill(first.child.pid, signal.SIGKILL)
        eventually(lambda: not alive(worker) and not first.child.isalive())
    with Terminal() as third:
        third.until("Resumed.")
        assert "Mines 40499" in third.text
    assert read_statistics(9).total == 1


@pytest.mark.parametrize(
    ("environment", "allowed"),
    [
        ({"NO_COLOR": "1"}, r"[0-9]|[34]9"),
        ({"TERM": "xterm", "COLORTERM": ""}, r"[0-9]|([349]|10)[0-79]"),
    ],
)
def test_a_poor_terminal_gets_no_code_that_it_lacks(environment, allowed):
    with Terminal("--layout", CODE, LC_ALL="C", **environment) as terminal:
        terminal.until("q quit")
        terminal.send("h o")
        terminal.until("2 +")
        terminal.send("m")
        terminal.until("Esc cancel")
        assert terminal.output.isascii()
        codes = b";".join(re.findall(rb"\x1b\[([\d;]+)m", terminal.output)).decode().split(";")
        assert [code for code in set(codes) if not re.fullmatch(allowed, code)] == []


@pytest.mark.trace_children
def test_a_layout_or_a_replay_can_be_piped_in(tmp_path):
    with Terminal("--layout", "-", shell=f'echo {CODE} | "$@"') as terminal:
        terminal.until("7x4/3")
        terminal.send("q")
        assert terminal.exit_code() == 0
    path = tmp_path / "game.rawvf"
    path.write_text(rawvf.write(record("open B1", "open A4").replay))
    with Terminal("replay", "-", shell=f'cat {path} | "$@"') as terminal:
        terminal.until("A4 was a")
        terminal.send("q")
        assert terminal.exit_code() == 0


def test_a_dumb_terminal_is_pointed_to_classic():
    with Terminal(TERM="dumb") as terminal:
        assert terminal.exit_code() == 2
        assert "'sapper classic'" in terminal.text


def test_the_first_frame_loads_neither_the_solver_nor_numpy():
    script = "import sys, sapper.cli.commands.play, sapper.tui.launch; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if re.match(r"numpy|sapper\.(solver|formats)\.?", name)] == [
        "sapper.solver",
        "sapper.solver.dealer",
    ]


@pytest.mark.parametrize(
    ("encoding", "term", "lacks"),
    [("utf-8", "xterm", False), ("latin-1", "xterm", True), ("utf-8", "linux", True)],
)
def test_where_unicode_is_lacking(monkeypatch, encoding, term, lacks):
    monkeypatch.setenv("TERM", term)
    assert lacks_unicode(io.TextIOWrapper(io.BytesIO(), encoding)) is lacks


@pytest.mark.parametrize(
    "noise",
    [
        b"\xe9",
        b"\xe6\xff",
        b"\x1b[M \x84(",
        b"\x1b[M \xca\x84",
        b"\x1b[<128;26;8M\x1b[<128;26;8m",
        b"\x1b[99999999999u",
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_input_that_is_no_key_is_ignored_and_swallows_nothing(noise, at_once):
    from sapper.tui.driver import InputDecoder

    decoder, data = InputDecoder(), noise + "fé".encode()
    pieces = [data] if at_once else [data[:3], *(bytes([byte]) for byte in data[3:])]
    assert [event.character for piece in pieces for event in decoder.feed(piece)] == ["f", "é"]


@pytest.mark.trace_children
def test_a_game_that_is_continued_in_the_background_waits_for_fg():
    script = 'set -m; "$@"; bg; wait %1; echo asleep; read go; fg'
    with Terminal("--layout", CODE, shell=script) as terminal:
        terminal.until("q quit")
        os.kill(os.tcgetpgrp(terminal.child.child_fd), signal.SIGTSTP)
        terminal.until("asleep")
        terminal.screen.reset()
        terminal.send("\n")
        terminal.until("q quit")


def test_a_stopped_game_comes_back_drawn_and_its_clock_has_not_run():
    with Terminal("--layout", CODE) as terminal:
        terminal.until("q quit")
        began = time.monotonic()
        terminal.send(b"\xe9f")
        for stop in (signal.SIGTSTP, signal.SIGSTOP):
            terminal.until("Mines 2")
            terminal.child.kill(stop)
            terminal.until(lambda: os.waitpid(terminal.child.pid, os.WUNTRACED | os.WNOHANG)[0])
            time.sleep(0.3)
            terminal.drain()
            terminal.screen.reset()
            terminal.child.kill(signal.SIGCONT)
            terminal.until("q quit")
        terminal.send("f")
        terminal.until("Mines 3")
        awake = time.monotonic() - began - 0.6
        terminal.send("q")
        assert terminal.exit_code() == 0
        assert_restored(terminal)
    assert stored().events[1].seconds <= awake


@pytest.mark.parametrize(
    ("fault", "typed"),
    [
        ("import sapper.tui.driver as m; m.InputDecoder.feed = lambda *_: 1 / 0", ""),
        ("import sapper.play.session as m; m.HostedAttempt.undo = lambda _: 1 / 0", "u"),
        (
            "import sapper.play.jobs as m, functools; m.advise = functools.partial(divmod, 1, 0)",
            "i",
        ),
    ],
    ids=["input", "screen", "worker"],
)
@pytest.mark.trace_children
def test_a_crash_shows_its_traceback_and_never_exits_with_0(fault, typed):
    program = f"{fault}; import sapper.cli.main as m; raise SystemExit(m.main())"
    with Terminal("--layout", CODE, shell=f'exec "$1" -c "{program}" "$4" "$5"') as terminal:
        if typed:
            terminal.until("q quit")
            terminal.send(typed)
        if typed == "i":
            terminal.until("The solver crashed")
            terminal.send("q")
        assert terminal.exit_code() == 1
        assert b"Traceback" in terminal.output
        assert re.search(rb"ZeroDivisionError|divmod", terminal.output)
