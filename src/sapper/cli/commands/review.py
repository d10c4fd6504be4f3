"""Judge each move of a past game, and show its figures and its longest pauses.

examples:
  sapper review              the latest game
  sapper review 12           game 12 in 'sapper stats'
  sapper review game.avf     a game played in another program
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import fill

from sapper.cli.options import add_json, add_past_game, chosen_replay
from sapper.cli.output import make_console
from sapper.core.figures import FIGURE_NAMES, measure, scorecard
from sapper.core.grid import cell_name
from sapper.core.replay import Replay, Verdict
from sapper.drawing.tables import pack
from sapper.solver.explaining.wording import Words
from sapper.solver.pauses import Pause
from sapper.solver.review import Review, review
from sapper.solver.verdicts import Judgement, with_proof

_MOST_PROOFS = 10
_WIDTH = 78
_INDENT = " " * 17  # The text of a move begins after its number and its time.
_ABOUT_PAUSES = """\
Each is named for the move that ended it. In 'sapper replay', Shift+P shows it.
Without the pointer's path, travel is estimated from the distance."""
_TIMES = ("seconds", "travel", "thought", "finding", "deducing")
_STYLES = {
    Verdict.SAFE: "green",
    Verdict.FORCED_GUESS: "cyan",
    Verdict.NEEDLESS_GUESS: "yellow",
    Verdict.BLUNDER: "bold red",
    Verdict.UNKNOWN: "dim",
}


def add_arguments(parser: ArgumentParser) -> None:
    """Add the game, and --json."""
    add_past_game(parser)
    add_json(parser)


def run(args: Namespace) -> None:
    """Review a game."""
    replay = chosen_replay(args)
    found = review(replay)
    if args.json:
        print(json.dumps(_as_json(replay, found)))
    else:
        _show(replay, found)


def _as_json(replay: Replay, found: Review) -> dict[str, object]:
    figures = measure(replay)
    return {
        "board": str(replay.layout.board),
        "result": replay.game().result,
        "seconds": replay.seconds,
        "bbbv": replay.layout.bbbv,
        "bbbv_solved": figures.bbbv_solved,
        "estimated_seconds": figures.estimated_seconds,
        "figures": {name: getattr(figures, name) for name in FIGURE_NAMES},
        "moves": [
            {
                "cell": judgement.cell,
                "verdict": judgement.verdict,
                "risk": judgement.risk,
                "best_cell": judgement.best_cell,
                "best_risk": judgement.best_risk,
                "action": judgement.move.action,
                "move": place + 1,
            }
            for place, judgement in found.judgements.items()
        ],
        "pauses": [
            {**pause._asdict(), "thought": pause.thought, "deducing": pause.deducing}
            for pause in found.pauses
        ],
        "lessons": found.lessons,
    }


def _show(replay: Replay, found: Review) -> None:
    console = make_console(soft_wrap=True)

    def wrapped(text: str, indent: str = "") -> str:
        if not console.is_terminal:  # A pipe gets whole lines.
            return text
        return fill(text, console.width - 1, subsequent_indent=indent, break_on_hyphens=False)

    console.print(
        f"{replay.layout.board}: {replay.game().result} in {replay.seconds:.2f} s, "
        f"3BV {replay.bbbv_solved}/{replay.layout.bbbv}\n",
        style="bold",
    )
    if counts := Counter(judgement.verdict for judgement in found.judgements.values()):
        console.print(f"{'move':>7} {'time':>7}", style="dim")
        for line, style in _table(replay, found):
            console.print(wrapped(line, _INDENT), style=style)
        tally = ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict if counts[verdict])
        console.print(f"\n{tally.capitalize()}.", style="bold")
    for lesson in found.lessons:
        console.print(wrapped(lesson))
    console.print("\nFigures", style="bold")
    for line in pack(map(" ".join, scorecard(measure(replay))), min(console.width, _WIDTH)):
        console.print(line)
    if found.pauses:
        console.print("\nLongest pauses", style="bold")
        head, *rows = _pause_table(found.pauses)
        console.print(head, style="dim")
        console.print("\n".join(rows))
        console.print(_ABOUT_PAUSES, style="dim")


def _pause_table(pauses: Sequence[Pause]) -> Iterator[str]:
    """Yield the titles, and a line for each pause. Finding and deducing take the pointer's path."""
    columns = [name for name in _TIMES if any(getattr(it, name) is not None for it in pauses)]
    yield " ".join([f"{'move':>7}", *(f"{title:>8}" for title in ("pause", *columns[1:]))])
    for pause in pauses:
        times = (getattr(pause, name) for name in columns)
        cells = " ".join(f"{'-':>8}" if it is None else f"{it:8.2f}" for it in times)
        proves = pause.cell and f"{pause.name}, which proves {cell_name(pause.cell)}"
        yield f"{pause.move:7} {cells}  {proves or pause.text}"


def _table(replay: Replay, found: Review) -> Iterator[tuple[str, str]]:
    """Yield each line of the table of moves, with its style."""
    proofs = _proofs(replay, found)
    for verdict, alike in groupby(found.judgements.items(), lambda item: item[1].verdict):
        for numbers, place, text in _rows(verdict, list(alike)):
            first, *steps = proofs.get(place, [text])
            yield f"{numbers:>7} {replay.events[place].seconds:7.1f}  {first}", _STYLES[verdict]
            yield from ((_INDENT + step, "none") for step in steps)


def _proofs(replay: Replay, found: Review) -> dict[int, list[str]]:
    """Return the verdict and the overlooked proof of each of the first mistakes, by its place."""
    mistakes = [(place, judged) for place, judged in found.judgements.items() if judged.mistake]
    proofs, shown = {}, dict[tuple[str, ...], int]()
    for place, mistake in mistakes[:_MOST_PROOFS]:
        judged, proof = with_proof(mistake, replay.game(place).position, Words())
        if proof:
            steps = tuple(step.text for step in proof.steps)
            kind = f"Pattern: {proof.pattern}. Level: {proof.level}."
            first = shown.setdefault(steps, place)
            lines = [*steps, kind] if first == place else [f"The proof is as for move {first + 1}."]
            proofs[place] = [judged.text, *lines]
    return proofs


def _rows(verdict: Verdict, moves: list[tuple[int, Judgement]]) -> list[tuple[str, int, str]]:
    """Return the number, place and text of each move. A run of safe moves shares one row."""
    (first, _), (last, _) = moves[0], moves[-1]
    if verdict is Verdict.SAFE and last > first:
        what = "moves" if len(moves) == last - first + 1 else "opens and chords"
        return [(f"{first + 1}-{last + 1}", first, f"{len(moves):,} {what} were safe.")]
    return [(str(place + 1), place, judgement.text) for place, judgement in moves]
