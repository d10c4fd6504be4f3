"""A game's figures as text, the same on every screen."""

from collections.abc import Iterable

from sapper.core.figures import Figures
from sapper.core.words import exact_time


def scorecard(figures: Figures) -> list[tuple[str, str]]:
    """Return each figure that is known with its label, the most telling first."""
    whole = figures.bbbv_solved == figures.bbbv
    heading_for = None if whole else figures.estimated_seconds
    entries = (
        ("Time", exact_time(figures.seconds)),
        ("Heading for", heading_for and exact_time(heading_for)),
        ("3BV", figures.bbbv if whole else f"{figures.bbbv_solved}/{figures.bbbv}"),
        ("3BV/s", _formatted(figures.bbbv_per_second, ".2f")),
        ("Clicks", figures.clicks),
        ("Left", figures.left),
        ("Right", figures.right),
        ("Chords", figures.chords),
        ("IOE", _formatted(figures.ioe, ".2f")),
        ("Correctness", _formatted(figures.correctness, ".2f")),
        ("Throughput", _formatted(figures.throughput, ".2f")),
        ("RQP", _formatted(figures.rqp, ".2f")),
        ("STNB", _formatted(figures.stnb, ".2f")),
        ("ZiNi", figures.zini),
        ("Openings", figures.openings),
        ("Islands", figures.islands),
    )
    return [(label, str(value)) for label, value in entries if value is not None]


def pack(entries: Iterable[str], width: int) -> list[str]:
    """Put entries side by side, in as few lines as fit the width, without breaking any."""
    lines: list[str] = []
    for entry in entries:
        if lines and len(lines[-1]) + 2 + len(entry) <= width:
            lines[-1] += f"  {entry}"
        else:
            lines.append(entry)
    return lines


def _formatted(value: float | None, form: str) -> str | None:
    return None if value is None else format(value, form)
