"""Reading the clipboard, with small scripts in the place of the platform's tools."""

import os
import sys
from shlex import quote
from types import SimpleNamespace

import pytest
from PIL import Image, ImageGrab

from sapper.core.errors import FileError, LimitError
from sapper.formats import clipboard
from sapper.formats.screenshot.decoding import open_picture

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the tools are shell scripts")

RED = Image.new("RGB", (3, 2), "red")


def prints(text):
    return f"printf %s {quote(text)}"


def fails(complaint):
    return f"{prints(complaint)} >&2; exit 1"


def tool(text, picture=None):
    """A script that answers as xclip and wl-paste do, by the type that is asked for."""
    picture = picture or fails("Error: target image/png not available")
    return f'case "$*" in *image*) {picture};; *) {text};; esac'


@pytest.fixture
def desktop(monkeypatch, tmp_path_factory):
    """Set up a platform: what Pillow finds or raises, and the script of each installed tool."""

    def set_up(platform="linux", variable="DISPLAY", held=None, **tools):
        def grab():
            if isinstance(held, Exception):
                raise held
            return held

        folder = tmp_path_factory.mktemp("bin")
        for name, script in tools.items():
            path = folder / {"wl": "wl-paste", "powershell": "powershell.exe"}.get(name, name)
            path.write_text(f"#!/bin/sh\nPATH={quote(os.defpath)}\n{script}\n", encoding="utf-8")
            path.chmod(0o755)
        for name in ("DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME"):
            monkeypatch.setenv(name, "1" if name == variable else "")
        monkeypatch.setenv("PATH", str(folder))
        monkeypatch.setattr(clipboard, "sys", SimpleNamespace(platform=platform))
        monkeypatch.setattr(ImageGrab, "grabclipboard", grab)

    return set_up


def test_a_picture_comes_before_text(desktop, tmp_path):
    RED.save(path := tmp_path / "red.png")
    both = tool(prints("its address"), f"cat {quote(str(path))}")
    for state in (
        {"xclip": both},
        {"variable": "WAYLAND_DISPLAY", "wl": both},
        {"platform": "darwin", "held": RED, "osascript": "", "pbpaste": prints("its address")},
    ):
        desktop(**state)
        assert open_picture(clipboard.read_clipboard()).getcolors() == [(6, (255, 0, 0))]


def test_a_copied_file_is_read(desktop, tmp_path):
    (tmp_path / "board.txt").write_bytes(b"1-")
    desktop("win32", held=[str(tmp_path / "board.txt")])
    assert clipboard.read_clipboard() == b"1-"
    desktop("win32", held=[str(tmp_path / "gone.png")])
    with pytest.raises(FileError, match=r"cannot read .*gone\.png"):
        clipboard.read_clipboard()


def test_a_file_that_was_copied_in_the_finder_is_read_and_not_its_icon(desktop, tmp_path):
    (path := tmp_path / "my böard.txt").write_bytes(b"1-")
    desktop("darwin", held=RED, osascript=prints(f"{path}\n"), pbpaste=prints(path.name))
    assert clipboard.read_clipboard() == b"1-"


def test_a_file_that_a_file_manager_copied_as_text_is_read(desktop, tmp_path):
    (path := tmp_path / "my böard.txt").write_bytes(b"1-")
    for text in (str(path), f"{path.as_uri()}\r\n"):
        desktop(xclip=tool(prints(text)))
        assert clipboard.read_clipboard() == b"1-"


@pytest.mark.parametrize(
    ("platform", "variable", "tools"),
    [
        ("darwin", "", {"osascript": prints("\n"), "pbpaste": prints("1-")}),
        ("win32", "", {"powershell": prints("1-")}),
        ("linux", "WSL_DISTRO_NAME", {"powershell": prints("1-")}),
        ("linux", "WAYLAND_DISPLAY", {"wl": tool(prints("1-")), "xclip": prints("stale")}),
        ("linux", "DISPLAY", {"xclip": fails("broken"), "xsel": prints("1-")}),
    ],
)
def test_text_comes_from_the_platforms_tool(desktop, platform, variable, tools):
    desktop(platform, variable, **tools)
    assert clipboard.read_clipboard() == b"1-"


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"variable": "SSH_TTY"}, "there is no clipboard without a desktop"),
        ({}, "needs wl-clipboard or xclip"),
        ({"xclip": prints(" \n")}, "holds no picture and no text"),
        ({"xclip": tool(fails("Error: target STRING not available"))}, "holds no picture"),
        ({"variable": "WAYLAND_DISPLAY", "wl": fails("Nothing is copied")}, "holds no picture"),
        ({"xclip": fails("Error: Can't open display: :9\n")}, "xclip failed: Error: Can't .* :9$"),
        ({"xsel": "exit 3"}, "xsel failed: exit code 3"),
        ({"platform": "win32"}, "powershell.exe failed: No such file"),
        ({"platform": "win32", "held": OSError("it is busy")}, "clipboard: it is busy"),
    ],
)
def test_nothing_to_read_is_explained(desktop, state, message):
    desktop(**state)
    with pytest.raises(FileError, match=message):
        clipboard.read_clipboard()


def test_a_tool_that_hangs_is_given_up(desktop, monkeypatch):
    monkeypatch.setattr(clipboard, "TOOL_SECONDS", 0.1)
    desktop(xclip="exec sleep 600")
    with pytest.raises(FileError, match=r"xclip gave no answer in 0\.1 seconds"):
        clipboard.read_clipboard()


def test_a_huge_picture_is_refused(desktop):
    for held in (Image.new("1", (8000, 7000)), Image.DecompressionBombError()):
        desktop("win32", held=held)
        with pytest.raises(LimitError, match="over 50 million pixels"):
            clipboard.read_clipboard()


def test_a_copied_file_is_not_written_over(desktop, sapper, tmp_path):
    (path := tmp_path / "board.svg").write_bytes(b"1-")
    desktop(xclip=tool(prints(str(path))))
    assert "would replace the file" in sapper("solve", "--clipboard", "-o", path).err
    assert path.read_bytes() == b"1-"
    desktop(xclip=tool(prints("1-")))
    assert sapper("solve", "--clipboard", "-o", path).code == 0
