"""Ways to play the line games and to read what they draw."""

import os
import re
import subprocess
import sys

import pytest

from sapper.core.game import Game
from sapper.core.grid import cell_name


def lines(*answers):
    """Answers as a script for standard input."""
    return b"".join(
        (each if isinstance(each, bytes) else each.encode()) + b"\n" for each in answers
    )


def tables(text):
    """Each board in a transcript, read by what stands under the column numbers."""
    found = []
    for header, body in re.findall(r"^( +1(?: +\d+)*) *\n((?:.+\n)+)", text, re.MULTILINE):
        places = [number.end() - 1 for number in re.finditer(r"\d+", header)]
        rows = [row.ljust(len(header)) for row in body.splitlines()]
        found.append(["".join(row[place] for place in places) for row in rows])
    return found


def winning_fields(layout, first):
    """Fields that win, of which none is left over to be taken for a name."""
    game = Game(layout, [])
    cells = [first, *(cell for cell in layout.grid if cell not in layout.mines)]
    return [cell_name(cell) for cell in cells if game.open(cell)]


def modules_loaded(*args, stdin):
    """What a fresh interpreter has imported by the end of a command."""
    program = "import sys; from sapper.cli.main import main; main(); print(*sys.modules)"
    done = subprocess.run(
        [sys.executable, "-c", program, *args], input=stdin, capture_output=True, check=True
    )
    return set(done.stdout.decode().splitlines()[-1].split())


class Seat:
    """A game on a pseudo-terminal, and what its screen shows."""

    def __init__(self, *args, columns=80, lines=24, **env):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals")
        import pexpect
        import pyte

        self.screen = pyte.Screen(columns or 80, lines or 24)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.child = pexpect.spawn(
            sys.executable,
            ["-m", "sapper", *map(str, args)],
            dimensions=(lines, columns),
            env={**os.environ, "TERM": "xterm", "PYTHONUTF8": "1", **env},
            timeout=60,
        )
        self.child.delaybeforesend = None
        self._end = pexpect.EOF

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.child.close(force=True)

    @property
    def text(self):
        return "".join(line.rstrip() + "\n" for line in self.screen.display)

    def wait(self, prompt):
        """Wait for a prompt, and return the screen."""
        self.child.expect_exact(prompt)
        self._take(self.child.before + self.child.after)
        return self.text

    def type(self, line, prompt):
        return self.press(line + "\n", prompt)

    def press(self, keys, prompt):
        self.child.send(keys)
        return self.wait(prompt)

    def resize(self, columns, lines):
        self.child.setwinsize(lines, columns)
        self.screen.resize(lines, columns)

    def leave(self, keys):
        """Press keys that end the program, and return its exit code."""
        self.child.send(keys)
        self.child.expect(self._end)
        self._take(self.child.before)
        return self.child.wait()

    def cells(self, char):
        """Each place that shows a character, with its colours."""
        rows = (self.screen.buffer[line] for line in range(self.screen.lines))
        return [cell for row in rows for _, cell in sorted(row.items()) if cell.data == char]

    def _take(self, output):
        self.raw += output
        self._stream.feed(output)
