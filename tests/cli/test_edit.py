import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from sapper import InputError
from sapper.cli.commands import edit
from sapper.formats.document import Given


@pytest.fixture
def readers():
    """What the editor would be lent to read pasted text."""
    return []


@pytest.fixture
def opened(monkeypatch, tmp_path, readers):
    """What the editor would be opened on. Its work is then interrupted, unsaved."""
    calls = []

    @contextmanager
    def editor_app(question, _settings, *, path, read, rescue, **_):
        readers.append(read)
        calls.append((str(question.position).split("\n")[0], question.position.cut, path))
        yield SimpleNamespace(run_to_the_end=lambda: 130)
        rescue("1-\n")

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(edit, "require_terminal", lambda *_: None)
    monkeypatch.setattr(edit, "take_keyboard_back", lambda: None)
    monkeypatch.setattr("sapper.tui.editor.editor_app", editor_app)
    monkeypatch.setattr("sapper.formats.clipboard.read_clipboard", lambda: b"1---")
    return calls


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ([], ("9x9/10", (), None)),
        (["Expert", "--mines", 80], ("30x16/80", (), None)),
        (["8x6", "--cut", "left,top", "--wrap"], ("8x6 wrap", ("top", "left"), None)),
        (["beginner"], ("2x1", (), "beginner")),
        (["-", "--signs", "covered=x"], ("3x1", (), None)),
        (["--clipboard"], ("4x1", (), None)),
    ],
)
def test_it_opens_a_board_a_file_or_the_clipboard(sapper, opened, tmp_path, words, expected):
    (tmp_path / "beginner").write_text("1-")
    code, out, err = sapper("edit", *words, stdin="1xx")
    assert (code, opened, out, "not saved" in err) == (130, [expected], "1-\n", True)


@pytest.mark.usefixtures("opened")
def test_a_paste_is_refused_in_the_words_of_the_command_line(sapper, readers):
    sapper("edit")
    assert readers[0]("1-", Given()).position.rows == ["1-"]
    with pytest.raises(InputError, match="--signs"):
        readers[0]("1-\n-&%", Given())


def test_what_is_piped_in_is_edited(sapper, opened, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    sapper("edit", stdin="1-\n--")
    assert opened == [("2x2", (), None)]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["expert"], "the editor needs a full-screen terminal: 'sapper solve' works without"),
        (["missing.txt"], "cannot read missing.txt: there is no such file"),
        (["2000x2000"], "the limit for the solver"),
        (["expert", "--clipboard"], "give only one of them"),
        (["--cut", "up"], "--cut: 'up' is not an edge"),
    ],
)
def test_a_mistake_gets_one_line(sapper, words, message):
    code, out, err = sapper("edit", *words)
    assert (code, out, message in err, err.count("\n")) == (2, "", True, 1)
