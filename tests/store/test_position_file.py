import json

import pytest

from sapper import Position, SapperError
from sapper.formats.document import Given
from sapper.formats.reading import read_pasted
from sapper.play.question import Question
from sapper.store.position_file import PositionFile

POSITION = Position.parse("1-")


@pytest.mark.parametrize("name", ["a.txt", "a.JSON", "a"])
def test_a_saved_file_holds_everything(tmp_path, name):
    position = Position.parse("3x3/4 cross wrap\n1Fo\n*--\n---", cut="top")
    PositionFile(POSITION, None).save(position, str(path := tmp_path / name))
    assert Question.of(read_pasted(str(path), Given())).position == position
    assert name != "a.JSON" or json.loads(path.read_text())["cut"] == ["top"]


@pytest.mark.parametrize(
    ("path", "message"), [(" ", "give the file a name"), ("shot.PNG", "not saved as .png")]
)
def test_an_impossible_name_is_refused(path, message):
    with pytest.raises(SapperError, match=message):
        PositionFile(POSITION, None).save(POSITION, path)


def test_only_what_the_editor_would_not_lose_is_replaced_unasked(tmp_path):
    plain, annotated = tmp_path / "plain.txt", tmp_path / "annotated.txt"
    plain.write_bytes(b"2x1\n1-\n")
    annotated.write_bytes(b"Stuck here\n1-\n")
    file = PositionFile(POSITION, str(tmp_path / "shot.png"))
    assert file.suggested_path == str(tmp_path / "shot.txt")
    paths = plain, annotated, tmp_path / "new.txt"
    assert [file.would_overwrite(str(path)) for path in paths] == [False, True, False]
    file.save(Position.parse("0-"), str(annotated))
    assert [file.would_overwrite(str(path)) for path in paths] == [True, False, False]
    assert file.suggested_path == str(annotated)


def test_a_file_that_cannot_be_read_is_not_replaced_unasked(tmp_path):
    with (path := tmp_path / "large.txt").open("wb") as file:
        file.truncate(300_000_000)
    assert PositionFile(POSITION, None).would_overwrite(str(path))
