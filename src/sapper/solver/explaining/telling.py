"""From the reason that finds a safe cell to the whole of a hint's text."""

from collections import Counter

from sapper.core.grid import Cell
from sapper.core.words import plural
from sapper.solver.explaining.reasons import MOST_NAMED, Reason, Story

_MOST_STEPS = 6
_MOST_FLAGS = 8


def steps_to(story: Story, last: Reason) -> list[Reason]:
    """A reason, after all that it rests on."""
    steps: dict[Reason, None] = {}
    shown: set[int] = set()
    pending = [last]
    while pending:
        missing = [mine for mine in pending[-1].given if mine in story.proofs and mine not in shown]
        if missing:
            pending.append(story.proofs[min(missing)])
        else:
            steps[step := pending.pop()] = None
            shown |= step.mines
    return _without_spare(list(steps))


def _without_spare(steps: list[Reason]) -> list[Reason]:
    """Single numbers first, as they rest on nothing; less those that show nothing of their own."""
    kept = sorted(steps[:-1], key=lambda step: len(step.numbers))
    needed = frozenset().union(*(step.given for step in steps))
    shown = Counter(mine for step in kept if len(step.numbers) == 1 for mine in step.mines)
    for step in kept[:]:
        if len(step.numbers) == 1 and all(shown[mine] > 1 for mine in step.mines & needed):
            kept.remove(step)
            shown.subtract(step.mines)
    return [*kept, steps[-1]]


def tell(story: Story, steps: list[Reason]) -> str:
    """The steps in words; the early ones summed up, if there are many."""
    if len(steps) <= _MOST_STEPS:
        return " ".join(step.words() for step in steps)
    *before, last = steps
    single = [step for step in before if len(step.numbers) == 1]
    pairs = [step for step in before if len(step.numbers) > 1]
    told = []
    if single:
        mines = frozenset().union(*(step.mines for step in single))
        shown = f"{story.numbers(step.numbers[0] for step in single)}: {story.cells(mines)}"
        if len(mines) > MOST_NAMED:
            shown = f"{len(single):,} numbers, and {len(mines):,} mines that are worth flagging"
        told.append(
            "When a number equals its count of covered neighbours, they are all mines. "
            f"That goes for {shown}."
        )
    if len(pairs) > _MOST_STEPS // 2:
        mines = frozenset().union(*(step.mines for step in pairs))
        told.append(f"Pairs of overlapping numbers show {plural(len(mines), 'mine')}.")
    else:
        told += [step.words() for step in pairs]
    return " ".join([*told, last.words()])


def warning(story: Story, wrong_flags: frozenset[Cell], shown_safe: frozenset[Cell]) -> str:
    """A sentence to add about wrong flags, if there are any."""
    if not wrong_flags:
        return ""
    where = story.cells(sorted(map(story.facts.position.grid.index, wrong_flags))[:_MOST_FLAGS])
    wrong = f"the flag at {where} is wrong"
    if len(wrong_flags) > 1:
        wrong = f"the flags at {where} are wrong"
    if len(wrong_flags) > _MOST_FLAGS:
        wrong = f"{len(wrong_flags):,} flags are wrong, among them {where}"
    return f" That means {wrong}." if wrong_flags <= shown_safe else f" Also, {wrong}."
