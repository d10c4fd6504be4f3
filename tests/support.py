"""What many tests share."""

import json
import os
from pathlib import Path
from textwrap import dedent

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"
THOROUGH = bool(os.environ.get("SAPPER_THOROUGH"))

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the outside sample files are absent")


def picture(text):
    """A board drawn in an indented string."""
    return dedent(text).strip("\n")


def samples(folder, key=None):
    """The outside files of a folder with their right answers, as test parameters."""
    if not DATA.is_dir():
        return []
    listed = json.loads((DATA / folder / "expected.json").read_text(encoding="utf-8"))[
        key or folder
    ]
    return [pytest.param(DATA / folder / case["file"], case, id=case["file"]) for case in listed]
