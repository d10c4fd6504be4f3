"""What `sapper solve --json` writes: an answer as a JSON object."""

from collections.abc import Sequence
from decimal import Decimal

from sapper.cli.output import as_flags
from sapper.formats.json_board import position_keys
from sapper.play.question import Answer
from sapper.solver.analysis import Analysis
from sapper.solver.hints import Hint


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
