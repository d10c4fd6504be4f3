"""`test_activities.py` again under Pyodide, which has no threads, processes, NumPy or Pillow."""

import shutil
import subprocess
from pathlib import Path

import fsrs
import typing_extensions

from tests.play import test_activities

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
PROGRAM = """
import sys
import test_activities

print(sys.platform)
for name, test in vars(test_activities).items():
    if name.startswith("test_"):
        test()
        print(name)
"""


def test_every_activity_runs_under_pyodide(tmp_path):
    # The scheduler of drills, and what it imports, are the only libraries that Pyodide is given.
    shutil.copytree(Path(fsrs.__file__).parent, tmp_path / "fsrs")
    shutil.copy(typing_extensions.__file__, tmp_path)
    command = ["node", HERE / "pyodide.mjs", PROGRAM, ROOT / "src", HERE, tmp_path]
    ran = subprocess.run(command, capture_output=True, text=True, check=False)
    tests = [name for name in vars(test_activities) if name.startswith("test_")]
    assert (ran.returncode, ran.stdout.split()) == (0, ["emscripten", *tests]), ran.stderr
