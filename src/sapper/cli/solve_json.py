"""`sapper solve --json`: an answer as JSON, and questions that come as one line of JSON each."""

import codecs
import json
import re
import sys
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain, islice
from typing import Any

from sapper.core.errors import FormatError
from sapper.core.grid import Cell, Grid, parse_cell
from sapper.core.words import expect
from sapper.formats.document import Document, Given
from sapper.formats.files import file_name, read_bytes
from sapper.play.question import Answer, Question
from sapper.solver.analysis import Analysis
from sapper.solver.hints import Hint

_LONGEST_LINE = 1 << 26
_FIRST_LINES = 100  # How far to look for a line of JSON, past any bad lines before it.
# An object that does not run on to the next line, as the first line of indented JSON does.
_OBJECT = re.compile(rb"\{\s*+[^\d{'-](.*[^\s\[{,:])?\s*")
# A whole board, as text or as rows. A list of single signs is only one row of a board.
_BOARD = re.compile(rb'(\[\s*\[.*\]\s*\]|\[\s*"[^"]{2,}+"\s*[,\]].*(?<=\])|"[^"]*\\n[^"]*")\s*')


def as_json(answer: Answer, notes: Sequence[str] = ()) -> dict[str, object]:
    """Return an answer's keys. Those after `position` are there only where they apply."""
    question, proved, conflict = answer.question, answer.proved, answer.conflict
    layouts = proved.layouts if isinstance(proved, Analysis) else None
    keys: dict[str, object] = {
        "complete": isinstance(proved, Analysis),
        # str() of an int stops at 4,300 digits.
        "layouts": None if layouts is None else str(Decimal(layouts)),
        "safe": sorted(proved.safe),
        "mines": sorted(proved.mines),
        "probabilities": answer.analysis and answer.analysis.risks,
        "hint": answer.hint and _hint_as_json(answer.hint),
        "wrong_flags": sorted(answer.wrong_flags),
        "conflict": conflict
        and {
            "numbers": sorted(conflict.numbers),
            "with_total": conflict.with_total,
            "text": answer.complaint,
            "cut": answer.fitting_cut or None,
        },
        **question.as_json(),
    }
    more = {"doubtful": sorted(question.doubtful), "notes": notes}
    return keys | {key: value for key, value in more.items() if value}


def _hint_as_json(hint: Hint) -> dict[str, object]:
    steps = [
        {"text": step.text}
        | {key: sorted(getattr(step, key)) for key in ("numbers", "cells", "mines", "safe")}
        | {"supposed": step.supposed}
        for step in hint.steps
    ]
    plain = ("cell", "risk", "text", "level", "pattern")
    return {key: getattr(hint, key) for key in plain} | {"steps": steps}


def lines_or_document(given: Given) -> Iterator[bytes] | Document:
    """Return standard input as lines that are read as they arrive, once it shows to be JSON lines.

    Anything else is read to its end.
    """
    lines = iter(partial(sys.stdin.buffer.readline, _LONGEST_LINE), b"")
    first: list[bytes] = []
    for line in islice(lines, _FIRST_LINES):
        first.append(line if first else line.removeprefix(codecs.BOM_UTF8))
        if _is_question(first[-1], first=not any(map(bytes.strip, first[:-1]))):
            return chain(first, lines)
        if not line.endswith(b"\n"):
            break
    # A terminal says only once that its input has ended.
    unfinished = len(first) == _FIRST_LINES or (first and len(first[-1]) >= _LONGEST_LINE - 3)
    return Document(
        b"".join(first) + (read_bytes(None) if unfinished else b""), file_name(None), given
    )


def lines_in(document: Document) -> Iterator[bytes] | None:
    """Return a document's lines if it is JSON lines, in whatever encoding; or else None."""
    if not document.is_text:
        return None
    lines = document.text.encode().split(b"\n")
    filled = islice(filter(bytes.strip, lines), _FIRST_LINES)
    found = any(_is_question(line, first=not place) for place, line in enumerate(filled))
    return iter(lines) if found else None


def _is_question(line: bytes, *, first: bool) -> bool:
    if first:
        line = line.lstrip()
        return bool(_OBJECT.fullmatch(line) or (_BOARD.fullmatch(line) and _is_json(line)))
    return line.startswith(b'{"') and line.rstrip().endswith(b"}")


def _is_json(line: bytes) -> bool:
    """Whether lists are JSON, and not as Python prints them, with `None` or single quotes."""
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


def parse_line(line: bytes) -> tuple[bytes, dict[str, Any]]:
    """Return the bytes to read a line's position from, and its keys if it is an object."""
    try:
        value = json.loads(line.decode(), parse_constant=lambda _: None)  # NaN is not sent back.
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


def with_keys(question: Question, keys: dict[str, Any]) -> Question:
    """Return a question with a line's own `why` and `trust_flags`, where no option gave them."""
    why, trust_flags = keys.get("why"), keys.get("trust_flags")
    expect(trust_flags, bool | None, "true or false for trust_flags")
    return question._replace(
        why=question.why or (None if why is None else _cell(why, question.position.grid)),
        trust_flags=question.trust_flags or bool(trust_flags),
    )


def _cell(why: Any, grid: Grid) -> Cell:
    return grid.cell(grid.index(parse_cell(why) if isinstance(why, str) else why))
