"""Judge each move of a past game from what could be seen then, and draw lessons.

examples:
  sapper review              the latest game
  sapper review 12           game 12 in 'sapper stats'
  sapper review game.avf     a game played in another program
"""

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from sapper.cli import options
from sapper.cli.options import add_game, chosen_replay
from sapper.cli.output import make_console
from sapper.core.replay import Replay, Verdict
from sapper.core.words import plural
from sapper.solver.explaining.wording import Words
from sapper.solver.verdicts import Judgement, Review, review, with_proof

_MOST_PROOFS = 10
_STYLES = {
    Verdict.SAFE: "green",
    Verdict.FORCED_GUESS: "cyan",
    Verdict.NEEDLESS_GUESS: "yellow",
    Verdict.BLUNDER: "bold red",
    Verdict.UNKNOWN: "dim",
}


def add_arguments(parser: ArgumentParser) -> None:
    """The command's arguments."""
    add_game(parser)
    options.add_json(parser)


def run(args: Namespace) -> None:
    """Review a game."""
    replay = chosen_replay(args)
    found = review(replay)
    if args.json:
        print(json.dumps(_as_json(replay, found)))
    else:
        _show(replay, found)


def _as_json(replay: Replay, found: Review) -> dict[str, object]:
    return {
        "board": str(replay.layout.board),
        "result": replay.game().result,
        "seconds": replay.seconds,
        "bbbv": replay.layout.bbbv,
        "bbbv_solved": replay.bbbv_solved,
        "moves": [
            {
                "cell": judgement.cell,
                "verdict": judgement.verdict,
                "risk": judgement.risk,
                "best_cell": judgement.best_cell,
                "best_risk": judgement.best_risk,
                "action": judgement.move.action,
            }
            for judgement in found.judgements.values()
        ],
        "lessons": found.lessons,
    }


def _show(replay: Replay, found: Review) -> None:
    console = make_console(soft_wrap=True)
    console.print(
        f"{replay.layout.board}: {replay.game().result} in {replay.seconds:.2f} s, "
        f"3BV {replay.bbbv_solved}/{replay.layout.bbbv}\n",
        style="bold",
    )
    if counts := Counter(judgement.verdict for judgement in found.judgements.values()):
        console.print(f"{'move':>7} {'time':>7}", style="dim")
        for line, style in _table(replay, found):
            console.print(line, style=style)
        tally = ", ".join(f"{verdict}: {counts[verdict]}" for verdict in Verdict if counts[verdict])
        console.print(f"\n{tally.capitalize()}.", style="bold")
    for lesson in found.lessons:
        console.print(lesson)


def _table(replay: Replay, found: Review) -> Iterator[tuple[str, str]]:
    """Each line, with its style."""
    numbered, proofs = enumerate(found.judgements.items(), 2), _proofs(replay, found)
    for verdict, alike in groupby(numbered, lambda item: item[1][1].verdict):
        for numbers, place, text in _rows(verdict, list(alike)):
            first, *steps = proofs.get(place, [text])
            yield f"{numbers:>7} {replay.events[place].seconds:7.1f}  {first}", _STYLES[verdict]
            yield from ((" " * 17 + step, "none") for step in steps)


def _proofs(replay: Replay, found: Review) -> dict[int, list[str]]:
    """For each of the first mistakes: its verdict, and the proof that it overlooked."""
    mistakes = [(place, judged) for place, judged in found.judgements.items() if judged.mistake]
    proofs = {}
    for place, mistake in mistakes[:_MOST_PROOFS]:
        judged, proof = with_proof(mistake, replay.game(place).position, Words())
        if proof:
            kind = f"Pattern: {proof.pattern}. Level: {proof.level}."
            proofs[place] = [judged.text, *(step.text for step in proof.steps), kind]
    return proofs


def _rows(
    verdict: Verdict, moves: list[tuple[int, tuple[int, Judgement]]]
) -> list[tuple[str, int, str]]:
    """A row for each move; safe moves in a row share one."""
    (first, (place, _)), (last, _) = moves[0], moves[-1]
    if verdict is Verdict.SAFE and last > first:
        return [(f"{first}-{last}", place, f"{plural(len(moves), 'move')} were safe.")]
    return [(str(number), place, judgement.text) for number, (place, judgement) in moves]
