import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import sapper as library
from sapper.cli.commands import generate
from sapper.cli.parser import COMMANDS

SAPPER = [sys.executable, "-m", "sapper"]
unix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs a Unix shell")


def test_the_overview_lists_every_command(sapper):
    code, out, _ = sapper("--help")
    assert code == 0
    assert all(f"\n  {name} " in out for name in COMMANDS)
    assert len(out.splitlines()) <= 44
    assert sapper("help").out == out


@pytest.mark.parametrize("command", COMMANDS)
def test_each_help_is_short_and_has_an_example(sapper, command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    code, out, _ = sapper(command, "--help")
    assert code == 0
    assert "example" in out
    assert len(out.splitlines()) <= 50
    assert max(map(len, out.splitlines())) <= 80
    assert sapper("help", command).out == out


def test_version(sapper):
    assert sapper("--version") == (0, f"sapper {library.__version__}\n", "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["slove"], "'slove' is not a command: did you mean 'sapper solve'?"),
        (["exprt"], "did you mean 'sapper export' or 'sapper expert'?"),
        (["zzz\x1b[2J"], r"'zzz\x1b[2J' is not a command: 'sapper --help' lists them"),
        ([__file__], "is a file, and needs a command: try 'sapper solve' for a position"),
        (["generate"], "required: BOARD (see 'sapper generate --help')"),
        (["generate", "expert", "--count", "x"], "--count: 'x' is not a whole number from 0"),
        (["generate", "expert", "--start", "7"], "--start: '7' is not a cell"),
        (["generate", "expert", "--" + "x" * 5000], "xxx... (see"),
        (["classic", "--layout", "x", "--seed", "a"], "so --seed cannot go with it"),
    ],
)
def test_a_mistake_gets_one_line(sapper, words, message):
    code, out, err = sapper(*words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


@pytest.mark.parametrize("words", [[], ["expert"], ["9x9/10"], ["--seed", "a"]])
def test_a_board_or_nothing_means_play(sapper, words):
    assert sapper(*words) == sapper("play", *words)


@pytest.mark.parametrize(
    ("fault", "code", "message"),
    [
        (KeyboardInterrupt, 130, ""),
        (MemoryError, 2, "sapper: there is not enough memory for this\n"),
        (PermissionError(13, "Permission denied", "x"), 2, "sapper: x: Permission denied\n"),
    ],
)
def test_what_goes_wrong_underneath_is_no_traceback(sapper, monkeypatch, fault, code, message):
    def fail(_):
        raise fault

    monkeypatch.setattr(generate, "run", fail)
    assert sapper("generate", "expert") == (code, "", message)


@pytest.mark.trace_children
def test_a_closed_pipe_ends_a_command_quietly():
    command = [*SAPPER, "generate", "expert", "--count", "1000000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"30x16/99")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.trace_children
def test_a_pipe_that_closes_on_drawn_output_is_no_answer_of_no():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*SAPPER, "solve"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"-1-")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.trace_children
def test_a_full_disk_gets_one_line():
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run([*SAPPER, "generate", "expert"], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 2
    assert done.stderr == b"sapper: cannot write the output: No space left on device\n"


@unix_only
@pytest.mark.trace_children
def test_closed_streams_do_no_harm():
    done = subprocess.run(["sh", "-c", '"$@" <&- >&-', "sh", *SAPPER, "generate", "expert"])
    assert done.returncode == 0


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("so", "solve"),
        ("solve --tr", "--trust-flags"),
        ("bot ex", "expert"),
        ("expe", "expert"),
        ("--se", "--seed"),
        ("--v", "--version"),
        ("expert --no", "--no-guess"),
        ("solve --from ra", "rawvf"),
        ("bot --strategy saf", "safest"),
    ],
)
def test_bash_completes(sapper, typed, offered):
    words = ["sapper", *typed.split()]
    script = f"""{sapper("completion", "bash").out}
        COMP_WORDS=({" ".join(words)}) COMP_CWORD={len(words) - 1}
        _shtab_sapper; echo "${{COMPREPLY[@]}}"
    """
    done = subprocess.run(["bash"], input=script, capture_output=True, text=True, env=os.environ)
    assert done.stdout.split() == [offered]


def test_editors_see_the_same_names_that_load():
    stub = ast.parse(Path(library.__file__).with_suffix(".pyi").read_text(encoding="utf-8"))
    imports = [node for node in stub.body if isinstance(node, ast.ImportFrom)]
    homes = {alias.asname: node.module for node in imports for alias in node.names}
    assert sorted(homes) == library.__all__
    assert set(homes) < set(dir(library))
    for name, module in homes.items():
        assert getattr(library, name) is getattr(sys.modules[module], name)
    assert not hasattr(library, "nothing")


def test_every_error_is_a_sapper_error():
    errors = [getattr(library, name) for name in library.__all__ if name.endswith("Error")]
    assert all(issubclass(error, library.SapperError) for error in [*errors, library.GaveUp])


def test_the_library_solves_without_heavy_imports():
    script = (
        "import sapper, sys; sapper.hint(sapper.Position.parse('0-'));"
        "print({'numpy', 'rich', 'textual'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@unix_only
@pytest.mark.trace_children
def test_a_command_that_waits_for_a_typed_board_says_so():
    import pexpect

    with pexpect.spawn(SAPPER[0], [*SAPPER[1:], "solve"], timeout=120, encoding="utf-8") as shell:
        shell.expect("then press Ctrl-D")
        shell.sendline("0-")
        shell.sendeof()
        shell.expect("so A2 is safe")
        shell.expect(pexpect.EOF)
    assert shell.exitstatus == 0
