"""Reading the clipboard, with the platform's parts replaced."""

import os
import subprocess
from types import SimpleNamespace

import pytest
from PIL import Image, ImageGrab

from sapper.core.errors import FileError, LimitError
from sapper.formats import clipboard
from sapper.formats.screenshot.picture import open_picture


@pytest.fixture
def desktop(monkeypatch):
    """Set up a platform: what Pillow finds or raises, and what each installed tool prints."""

    def set_up(platform="linux", variable="DISPLAY", held=None, tools=None):
        tools = {"xclip": b""} if tools is None else tools

        def grab():
            if isinstance(held, Exception):
                raise held
            return held

        def run(command, **_):
            if tools[command[0]] is None:
                raise subprocess.CalledProcessError(1, command)
            return SimpleNamespace(stdout=tools[command[0]])

        monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(clipboard, "os", SimpleNamespace(environ={variable: "1"}, path=os.path))
        monkeypatch.setattr(clipboard.shutil, "which", tools.__contains__)
        monkeypatch.setattr(clipboard.subprocess, "run", run)
        monkeypatch.setattr(ImageGrab, "grabclipboard", grab)

    return set_up


def test_a_picture_comes_before_text(desktop):
    desktop(held=Image.new("RGB", (3, 2), "red"), tools={"xclip": b"its address"})
    assert open_picture(clipboard.read_clipboard()).getcolors() == [(6, (255, 0, 0))]


def test_a_copied_file_is_read(desktop, tmp_path):
    (tmp_path / "board.txt").write_bytes(b"1-")
    desktop("win32", held=[str(tmp_path / "board.txt")])
    assert clipboard.read_clipboard() == b"1-"
    desktop("win32", held=[str(tmp_path / "gone.png")])
    with pytest.raises(FileError, match=r"cannot read .*gone\.png"):
        clipboard.read_clipboard()


def test_a_file_that_a_file_manager_copied_as_text_is_read(desktop, tmp_path):
    (path := tmp_path / "my böard.txt").write_bytes(b"1-")
    for text in (str(path), f"{path.as_uri()}\r\n"):
        desktop(tools={"xclip": text.encode()})
        assert clipboard.read_clipboard() == b"1-"


@pytest.mark.parametrize(
    ("platform", "variable", "tools"),
    [
        ("darwin", "", {"pbpaste": b"1-"}),
        ("win32", "", {"powershell.exe": b"1-"}),
        ("linux", "WSL_DISTRO_NAME", {"powershell.exe": b"1-"}),
        ("linux", "WAYLAND_DISPLAY", {"wl-paste": b"1-", "xclip": b"stale"}),
        ("linux", "DISPLAY", {"xclip": None, "xsel": b"1-"}),
    ],
)
def test_text_comes_from_the_platforms_tool(desktop, platform, variable, tools):
    desktop(platform, variable, NotImplementedError(), tools)
    assert clipboard.read_clipboard() == b"1-"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"variable": "SSH_TTY"}, "there is no clipboard without a desktop"),
        ({"tools": {}}, "needs wl-clipboard or xclip"),
        ({"tools": {"xclip": b" \n"}}, "holds no picture and no text"),
    ],
)
def test_nothing_to_read_is_explained(desktop, state, message):
    desktop(**state)
    with pytest.raises(FileError, match=message):
        clipboard.read_clipboard()


def test_a_huge_picture_is_refused(desktop):
    for held in (Image.new("1", (8000, 7000)), Image.DecompressionBombError()):
        desktop(held=held)
        with pytest.raises(LimitError, match="over 50 million pixels"):
            clipboard.read_clipboard()
