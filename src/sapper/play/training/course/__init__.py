"""The course: a TOML file for each lesson, in the order of their names. It is light to import."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePath


def course_files() -> dict[str, Traversable]:
    """Return the file of each of Sapper's own lessons, in order, by the lesson's name."""
    found = sorted(files(__name__).iterdir(), key=lambda file: file.name)
    return {lesson_name(file.name): file for file in found if file.name.endswith(".toml")}


def lesson_name(file_name: str) -> str:
    """Return `1-2-1` for `course/09_1-2-1.toml`."""
    return re.sub(r"^\d+_|\.toml$", "", PurePath(file_name).name.lower())
