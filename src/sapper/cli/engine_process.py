"""An engine's process: a line in, a line out, a deadline, and an end that leaves nothing behind."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import FileIO
from select import select
from threading import Thread, Timer
from time import monotonic, sleep
from typing import IO, Any

START_SECONDS = 10.0  #: How long a new process may take to begin reading, off the clock.
END_SECONDS = 2.0  #: How long it may take to end once its input has.

_LONGEST_WAIT = 1e6  # Seconds. The system refuses a far longer one.
_CHUNK = 1 << 16
_LONGEST_LINE = 1 << 25  # Room for every cell of the largest board.
_LAST_BYTES, _LAST_LINES = 4000, 25

# The guard is a second process, which is told the engine's id. When its input closes it kills the
# engine and all that the engine started. So that happens even if Sapper is killed outright.
_KILL = "os.system(f'taskkill /F /T /PID {pid} >NUL')" if os.name == "nt" else "os.killpg(pid, 9)"
_GUARD = (sys.executable, "-ISc", f"import os, sys; pid = int(sys.stdin.read()); {_KILL}")


def _start(command: Sequence[str], **streams: Any) -> "subprocess.Popen[bytes]":
    """Start a process out of reach of the terminal's Ctrl-C, which would look like a forfeit."""
    flags = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)
    return subprocess.Popen(command, start_new_session=True, creationflags=flags, **streams)


class EngineProcess:
    """A running command that answers each line with one line."""

    def __init__(self, command: Sequence[str], move_time: float) -> None:
        """Start the command, or raise OSError."""
        self.turns = 0  #: The lines that it has been sent.
        self._move_time = min(move_time, _LONGEST_WAIT)
        self._heard = bytearray()
        self._said = b""
        self._guard = _start(_GUARD, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0)
        read_end, write_end = os.pipe()
        # The engine's own end of its input is kept until it starts, to see when it does.
        self._unread, self._input = FileIO(read_end), FileIO(write_end, "w")
        try:
            self._process = _start(
                command, stdin=read_end, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
            )
        except OSError:
            with self._guard, self._unread, self._input:
                raise
        assert self._guard.stdin
        assert self._process.stdout
        self._guard.stdin.write(b"%d" % self._process.pid)
        self._output = self._process.stdout
        self._listener = Thread(target=self._listen, daemon=True)
        self._listener.start()

    def ask(self, line: bytes) -> bytes:
        """Send a line, and return the next that is not blank. Raise TimeoutError or EOFError."""
        self.turns += 1
        if sys.platform == "win32":
            # Its pipes cannot be waited for, so a timer ends the wait by ending the engine.
            self._unread.close()
            seconds = self._move_time + (START_SECONDS if self.turns == 1 else 0)
            due, timer = monotonic() + seconds, Timer(seconds, self._guard.communicate)
            timer.start()
            try:
                self._input.write(line)
                return self._receive(due)
            except (OSError, EOFError):
                raise (EOFError if monotonic() < due else TimeoutError) from None
            finally:
                timer.cancel()
        else:
            if self.turns == 1:
                os.set_blocking(self._input.fileno(), False)
                line = line[self._input.write(line) :]
                self._await_start()
            due = monotonic() + self._move_time
            try:
                while line := line[self._input.write(line) or 0 :]:
                    if not _ready([], [self._input], due):
                        raise TimeoutError
            except BrokenPipeError:
                raise EOFError from None
            return self._receive(due)

    def wait(self) -> int | None:
        """Close its input, and return its exit code; None if it does not end in time."""
        self._input.close()
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(END_SECONDS)
        return self._process.returncode

    def kill(self) -> str:
        """End it and all that it started. Return the last lines of its standard error."""
        with self._guard:  # Leaving it closes the guard's input, and waits for its work.
            pass
        self._process.kill()
        self._process.wait()
        self._listener.join(END_SECONDS)
        for pipe in (self._unread, self._input, self._output):
            pipe.close()
        return "\n".join(self._said.decode(errors="replace").strip().splitlines()[-_LAST_LINES:])

    def _await_start(self) -> None:
        """Wait until the process has read what it was sent."""
        end = monotonic() + START_SECONDS
        with self._unread:
            while select([self._unread], [], [], 0)[0] and monotonic() < end:
                if self._process.poll() is not None:
                    break
                sleep(0.002)

    def _receive(self, due: float) -> bytes:
        chunk = bytes(self._heard)
        while b"\n" not in chunk and len(self._heard) < _LONGEST_LINE:
            overdue, ready = monotonic() > due, _ready([self._output], [], due)
            chunk = self._output.read(_CHUNK) if ready else b""
            if not ready or (overdue and chunk.isspace()):  # Blank lines may come without end.
                raise TimeoutError
            if not chunk:
                raise EOFError
            chunk = chunk if self._heard else chunk.lstrip()
            self._heard += chunk
        line, _, rest = self._heard.partition(b"\n")
        self._heard = rest.lstrip()
        return bytes(line)

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as errors:
            while chunk := errors.read(_CHUNK):
                self._said = (self._said + chunk)[-_LAST_BYTES:]


def _ready(to_read: list[IO[bytes]], to_write: list[IO[bytes]], due: float) -> bool:
    """Wait until a pipe is ready or the time is up. On Windows, the read itself waits."""
    return os.name == "nt" or any(select(to_read, to_write, [], max(due - monotonic(), 0)))
