"""How long `sapper classic` takes from its start to its first prompt, beside a bare Python."""

import shutil
import subprocess
import sys
import time
from pathlib import Path

from benchmarks.measure import report

RUNS = 40
TARGET = 6
PROMPT = b"Row and column:"


def seconds_until(command: list[str], wanted: bytes | None) -> float:
    """From starting a command until it prints a line that begins so, or else until it ends."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if wanted is None:
            process.wait()
        elif not any(line.startswith(wanted) for line in process.stdout):
            sys.exit(f"{' '.join(command)} never printed {wanted.decode()}")
        return time.perf_counter() - start


def main() -> None:
    """Run the two in turn, so that a busy moment slows both, and compare the best of each."""
    script = shutil.which("sapper", path=Path(sys.executable).parent)
    classic = [script, "classic"] if script else [sys.executable, "-m", "sapper", "classic"]
    pairs = [
        (seconds_until([sys.executable, "-c", "pass"], None), seconds_until(classic, PROMPT))
        for _ in range(RUNS)
    ]
    bare, game = map(min, zip(*pairs, strict=True))
    report("python -c pass", f"{bare * 1000:.1f} ms")
    report(
        "sapper classic, start to first prompt",
        f"{game * 1000:.1f} ms, {game / bare:.1f}x",
        f"within {TARGET}x",
        game <= TARGET * bare,
    )
