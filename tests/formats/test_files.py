import errno
import io
import os
import stat
import sys
from pathlib import Path

import pytest

from sapper.core.errors import FileError
from sapper.formats.files import read_bytes, write_atomically, write_output

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


@pytest.mark.parametrize("data", [b"", b"..*", bytes(3 << 20)], ids=len)
def test_a_file_or_standard_input_is_read_whole(tmp_path, monkeypatch, data):
    write_atomically(tmp_path / "f", data)
    assert read_bytes(tmp_path / "f") == data
    for name in ("-", None):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        assert read_bytes(name) == data


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gone\x1b", r"cannot read gone\\x1b: there is no such file"),
        ("", "cannot read '': there is no such file"),
        (".", "cannot read .: it is a folder"),
        ("a\0b", "embedded null"),
        ("n" * 5000, r"cannot read n{200}\.\.\.: "),
    ],
    ids=["missing", "unnamed", "folder", "null", "long"],
)
def test_what_cannot_be_read_gets_one_line(name, message):
    with pytest.raises(FileError, match=message):
        read_bytes(name)


def test_a_file_or_stream_beyond_any_board_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(bytes(2 << 20))))
    (tmp_path / "f").write_bytes(bytes(1_000_001))
    for source in (tmp_path / "f", "-"):
        with pytest.raises(FileError, match="over the limit of 1 MB"):
            read_bytes(source, most=1_000_000)


def test_output_that_is_taken_in_parts_is_written_whole(monkeypatch):
    class Narrow(io.BytesIO):
        def write(self, data):
            return super().write(data[:2])

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Narrow()))
    write_output(b"12345")
    assert sys.stdout.buffer.getvalue() == b"12345"


def test_a_full_disk_leaves_the_old_file_and_no_other(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "f").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match=r"cannot write .*f: no space left on device"):
        write_atomically(tmp_path / "f", b"new")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"f": b"old"}


def test_a_folder_a_missing_folder_and_a_read_only_file_are_refused(tmp_path, monkeypatch):
    with pytest.raises(FileError, match="it is a folder"):
        write_atomically(tmp_path, b"")
    with pytest.raises(FileError, match="its folder does not exist"):
        write_atomically(tmp_path / "gone" / "f", b"")
    (tmp_path / "f").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Nothing is read-only to root.
    with pytest.raises(FileError, match="it is read-only"):
        write_atomically(tmp_path / "f", b"new")
    assert (tmp_path / "f").read_bytes() == b"old"


@posix_only
def test_a_link_stays_a_link_and_a_mode_is_kept(tmp_path):
    target, link = tmp_path / "target", tmp_path / "link"
    target.write_bytes(b"old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert (target.read_bytes(), stat.S_IMODE(target.stat().st_mode)) == (b"new", 0o600)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = Path(tmp_path, "pipe")
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, b"through")
        assert reader.read() == b"through"
    assert pipe.is_fifo()


def test_the_drafts_of_killed_writers_are_cleared_but_not_one_in_use(tmp_path):
    stale, in_use = tmp_path / ".sapper-1+0.tmp", tmp_path / ".sapper-2+0.tmp"
    stale.touch()
    in_use.touch()
    os.utime(stale, (0, 0))
    write_atomically(tmp_path / "a", b"", locked=True)
    assert (stale.exists(), in_use.exists()) == (False, True)


def test_a_file_that_windows_holds_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "Access is denied")] * 2, os.replace

    def busy(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr("sapper.formats.files.SHARING_SECONDS", 60)
    monkeypatch.setattr(os, "replace", busy)
    write_atomically(tmp_path / "a", b"new")
    assert read_bytes(tmp_path / "a") == b"new"
