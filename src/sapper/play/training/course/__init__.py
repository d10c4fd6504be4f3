"""The course: a TOML file for each lesson, in the order of their names.

Listing them here needs no solver, so the statistics can do it quickly.
"""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


def course_files() -> dict[str, Traversable]:
    """Return the file of each of Sapper's own lessons, in order, by the lesson's name."""
    lessons = (file for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    return {lesson_name(file.name): file for file in sorted(lessons, key=lambda it: it.name)}


def lesson_name(file_name: str) -> str:
    """Return `1-2-1` for `course/09_1-2-1.toml`."""
    return re.sub(r"^\d+_|\.toml$", "", Path(file_name).name.lower())
