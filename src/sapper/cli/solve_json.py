"""The JSON of `sapper solve --json`: questions in, one to a line, and answers out."""

import codecs
import json
import re
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from math import isfinite
from typing import Any

from sapper.cli.output import as_flags
from sapper.core.errors import FormatError
from sapper.core.grid import parse_cell
from sapper.core.words import expect
from sapper.formats.document import Document, Given
from sapper.formats.files import file_name, read_bytes
from sapper.formats.json_board import position_keys
from sapper.play.question import Answer, Question
from sapper.solver.analysis import Analysis
from sapper.solver.hints import Hint

_LONGEST_LINE = 1 << 26
_FIRST_LINES = 100  # How far to look for a line of JSON, past any bad lines before it.
# An object that does not run on to the next line, as the first line of indented JSON does.
_OBJECT = re.compile(rb"\{\s*+[^\d{'-](.*[^\s\[{,:])?\s*")
# A whole board, as text or as rows. A list of single signs is only one row of a board.
_BOARD = re.compile(rb'(\[\s*\[.*\]\s*\]|\[\s*"[^"]{2,}+"\s*[,\]].*(?<=\])|"[^"]*\\n[^"]*")\s*')


def lines_or_document(given: Given) -> Iterator[bytes] | Document:
    """Read standard input until it is clear whether it is JSON lines.

    If so, return its lines, which are read as they arrive. Otherwise return all of it.
    """
    lines = iter(partial(sys.stdin.buffer.readline, _LONGEST_LINE), b"")
    seen: list[bytes] = []
    for line in islice(lines, _FIRST_LINES):
        first = not any(map(bytes.strip, seen))
        seen.append(line if seen else line.removeprefix(codecs.BOM_UTF8))
        if _is_question(seen[-1], first=first):
            return chain(seen, lines)
        if not line.endswith(b"\n"):
            break
    # Read on only if there may be more: a terminal would wait for a second Ctrl-D.
    if len(seen) == _FIRST_LINES or (seen and len(seen[-1] + codecs.BOM_UTF8) >= _LONGEST_LINE):
        seen.append(read_bytes(None))
    return Document(b"".join(seen), file_name(None), given)


def lines_in(document: Document) -> Iterator[bytes] | None:
    """Return a document's lines if it is JSON lines, in whatever encoding; or else None."""
    if not document.is_text:
        return None
    lines = document.text.encode().split(b"\n")
    filled = islice(filter(bytes.strip, lines), _FIRST_LINES)
    found = any(_is_question(line, first=number == 0) for number, line in enumerate(filled))
    return iter(lines) if found else None


def _is_question(line: bytes, *, first: bool) -> bool:
    """Return whether a line shows that the input is JSON lines. The `first` may be a bare board."""
    if first:
        line = line.lstrip()
        return bool(_OBJECT.fullmatch(line) or (_BOARD.fullmatch(line) and _is_json(line)))
    return line.startswith(b'{"') and line.rstrip().endswith(b"}")


def _is_json(line: bytes) -> bool:
    """Return whether a line is JSON. Lists that Python printed may have `None` or `'`."""
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def parse_line(line: bytes) -> tuple[bytes, dict[str, Any]]:
    """Return the bytes to read a line's position from, and its keys if it is an object."""
    try:
        value = json.loads(line.decode(), parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        cause = error.msg[:1].lower() + error.msg[1:].removesuffix(" at")
        raise FormatError(f"this is not JSON: {cause} at column {error.pos + 1}") from None
    except UnicodeDecodeError:
        raise FormatError("this is not UTF-8") from None
    except (ValueError, RecursionError):
        raise FormatError("this JSON has a number too long, or lists nested too deep") from None
    if isinstance(value, str):
        return value.encode(errors="backslashreplace"), {}
    if isinstance(value, list):
        return b'{"position": %b}' % line.strip(), {}
    if not isinstance(value, dict):
        raise FormatError('expected a position, such as {"position": ["1-", "--"]}')
    return line, value


def _finite(text: str) -> float | None:
    """Read a number. An `id` is sent back, and JSON has no way to write NaN or infinity."""
    return number if isfinite(number := float(text)) else None


def with_keys(question: Question, keys: dict[str, Any]) -> Question:
    """Return a question with a line's own `why` and `trust_flags`, where no option gave them."""
    why, trust_flags = keys.get("why"), keys.get("trust_flags")
    expect(trust_flags, bool | None, "true or false for trust_flags")
    if question.why is None and why is not None:
        grid = question.position.grid
        index = grid.index(parse_cell(why) if isinstance(why, str) else why)
        question = question._replace(why=grid.cell(index))
    return question._replace(trust_flags=question.trust_flags or bool(trust_flags))


def as_json(answer: Answer, notes: Sequence[str] = ()) -> dict[str, object]:
    """Return an answer's keys. Those after `position` are there only where they apply."""
    question, proved = answer.question, answer.proved
    layouts = proved.layouts if isinstance(proved, Analysis) else None
    keys: dict[str, object] = {
        "complete": isinstance(proved, Analysis),
        # str() of an int stops at 4,300 digits.
        "layouts": None if layouts is None else str(Decimal(layouts)),
        "safe": sorted(proved.safe),
        "mines": sorted(proved.mines),
        "probabilities": answer.analysis and answer.analysis.risks,
        "hint": answer.hint and _hint_as_json(answer.hint, answer),
        "wrong_flags": sorted(answer.wrong_flags),
        "conflict": _conflict_as_json(answer),
        **position_keys(question.position),
    }
    if question.doubtful:
        keys["doubtful"] = sorted(question.doubtful)
    if notes:
        keys["notes"] = list(map(as_flags, notes))
    return keys


def _conflict_as_json(answer: Answer) -> dict[str, object] | None:
    if answer.conflict is None:
        return None
    return {
        "numbers": sorted(answer.conflict.numbers),
        "with_total": answer.conflict.with_total,
        "text": as_flags(answer.conflict_text),
        "cut": answer.fitting_cut or None,
    }


def _hint_as_json(hint: Hint, answer: Answer) -> dict[str, object]:
    steps = [
        {
            "text": step.text,
            "numbers": sorted(step.numbers),
            "cells": sorted(step.cells),
            "mines": sorted(step.mines),
            "safe": sorted(step.safe),
            "supposed": step.supposed,
            "plus": sorted(step.plus),
            "minus": sorted(step.minus),
            "total": step.total,
        }
        for step in hint.steps
    ]
    keys = {key: getattr(hint, key) for key in ("cell", "risk", "text", "level", "pattern")}
    if hint.risk is None and answer.why_no_risks and not answer.question.position.cut:
        keys["text"] = f"{hint.text} {as_flags(answer.why_no_risks)}"
    return keys | {"steps": steps}
