"""Lessons beyond the course: the files in the user's folder of lessons, or any that is named."""

from contextlib import suppress
from pathlib import Path

from sapper.core.errors import InputError, SapperError
from sapper.core.words import quoted, whole_number
from sapper.formats.document import decode, names_a_file
from sapper.formats.files import FilePath, file_name, read_bytes
from sapper.play.training.lessons import Lesson, check_lesson, course, read_lesson
from sapper.store.folders import settings_folder


def all_lessons() -> tuple[list[Lesson], list[SapperError]]:
    """Return the course and then the user's own lessons; and the faults of any left out.

    A lesson with the name of one in the course takes its place.
    """
    lessons, faults = {lesson.name: lesson for lesson in course()}, []
    paths: list[Path] = []
    with suppress(OSError):
        paths = sorted((settings_folder() / "lessons").iterdir())
    for path in paths:
        if path.suffix.lower() == ".toml":
            try:
                lesson = _lesson_in(path)
            except SapperError as error:
                faults.append(error)
            else:
                lessons[lesson.name] = lesson
    return list(lessons.values()), faults


def find_lesson(text: str) -> Lesson:
    """Return the lesson with this name, title or number in the list; or else the one in a file."""
    from difflib import get_close_matches

    lessons = all_lessons()[0]
    for number, lesson in enumerate(lessons, 1):
        if text.lower() in (lesson.name, lesson.title.lower()) or whole_number(text) == number:
            return lesson
    if names_a_file(text) or text.lower().endswith(".toml"):
        return _lesson_in(text)
    close = get_close_matches(text.lower(), [lesson.name for lesson in lessons], n=1)
    advice = (
        f"did you mean {quoted(close[0])}?"
        if close
        else f"give its name, or its number from 1 to {len(lessons)}"
    )
    raise InputError(f"{quoted(text)} is not a lesson: {advice}")


def _lesson_in(path: FilePath) -> Lesson:
    name = file_name(path)
    return check_lesson(read_lesson(decode(read_bytes(path), name), name), name)
