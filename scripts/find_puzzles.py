"""Write the samples that fresh puzzles are made from, by playing seeded games.

    python scripts/find_puzzles.py

It takes about ten minutes. Other samples give every seed another puzzle.
"""

from itertools import islice
from pathlib import Path

from sapper import Board, Layout, Level, Position, deal, hint, solve, why
from sapper.core.dealing import Dice
from sapper.core.position import COVERED
from sapper.core.turns import SYMMETRIES
from sapper.solver.budget import Budget
from sapper.solver.counting.count import Count
from sapper.solver.counting.knowledge import OPEN, SAFE, UNKNOWN, Knowledge
from sapper.solver.puzzles import fresh
from sapper.solver.puzzles.fresh import (
    GRID,
    SLOW_KINDS,
    Sample,
    checked,
    played,
    problem,
    puzzle_from,
)
from sapper.solver.puzzles.puzzle import KINDS, Kind

WANTED = 24
#: How many games are searched for positions of each level or above. Higher ones are rarer.
GAMES = {Level.EASY: 1_500, Level.MEDIUM: 12_000, Level.HARD: 110_000}
TRIALS, MOST_STALE = 8, 1
LEAST_OPEN = 18
MOST_WALKS, STEPS_IN_A_WALK = 120, 25
HEADER = """\
# Written by scripts/find_puzzles.py. Each line: level, pattern, start cell, and the 9x9 cells.
# Around the proof: o open, - covered and safe, M a mine. Elsewhere: * a mine, . safe.
"""


def moments(layout, least):
    """Yield the positions of a game by logic that are of the level `least` or above.

    From `hard`, those that need counting are left out, since they are common.
    """
    labels, knowledge = layout.labels.decode(), Knowledge(GRID, layout.mine_total)
    knowledge.settle([GRID.index(layout.start)], SAFE)
    while knowledge.safe:
        cell = knowledge.safe.pop()
        knowledge.reveal(cell, int(labels[cell]))
        level = Level.EASY if knowledge.safe else Level.MEDIUM
        knowledge.compare_until_safe()
        if not knowledge.safe and UNKNOWN in knowledge.state:
            count = Count(knowledge, Budget())
            level = Level.HARD if any(part.certain for part in count.parts) else Level.MEDIUM
            count.settle()
        if knowledge.safe and level.rank >= least.rank:
            shown = zip(labels, knowledge.state, strict=True)
            signs = "".join(sign if state == OPEN else COVERED for sign, state in shown)
            yield Position(GRID, signs, layout.mine_total)


def around(cells):
    return {*cells, *(other for cell in cells for other in GRID.neighbours(cell))}


def samples_at(layout, position, found):
    """Yield samples that keep more and more of what lies around a proof."""
    pairs = [step.numbers for step in found.steps if len(step.numbers) > 1]
    near = around(set().union(*pairs) or found.steps[-1].numbers)
    if found.with_total:
        near = around(position.covered - solve(position).mines)
    for _ in range(4):
        cells = set(map(GRID.index, near))
        covered = frozenset(cell for cell in cells if position.signs[cell] == COVERED)
        yield Sample(layout, frozenset(cells - covered), covered)
        near = around(near) if found.with_total else near | around(near & position.covered)


def is_good(sample, kind, dice):
    """Whether a sample is of its kind in every turn, and nearly always gives a new puzzle."""
    position = played(sample.layout, sample.covered)
    old = [turn.position(position) for turn in SYMMETRIES]
    if GRID.size - len(position.covered) < LEAST_OPEN or not checked(position, kind):
        return False
    if kind in SLOW_KINDS:  # Then it does not matter which cell has the shortest proof.
        names = {why(it, cell).pattern for it in old for cell in solve(it).safe}
        if names - {kind.pattern, "counting", "all-safe"}:
            return False
    stale = (trial for trial in range(TRIALS) if puzzle_from(sample, kind, dice).position in old)
    return len(list(islice(stale, MOST_STALE + 1))) <= MOST_STALE and all(
        checked(it, kind) for it in old[1:]
    )


def kind_of(found):
    return Kind(found.level, found.pattern)


def keep(kept, kind, layout, position, found, dice):
    """Keep a sample of a position, if more are wanted and it gives a good one."""
    if len(kept[kind]) >= WANTED:
        return False
    sample = next(
        (it for it in samples_at(layout, position, found) if is_good(it, kind, dice)), None
    )
    kept[kind] += [sample] if sample else []
    return bool(sample)


def search(least, kept, met):
    """Keep samples from new games, at most one from each; and note the layouts that are `met`."""
    dice = Dice(least)
    for number in range(GAMES[least]):
        board, start = Board(GRID, 12 + dice.below(7)), GRID.cell(dice.below(GRID.size))
        layout = deal(board, start, f"{least} {number}")
        positions = list(moments(layout, least))
        for position in positions[len(positions) // 2 :][:1] if least is Level.EASY else positions:
            kind = kind_of(found := hint(position))
            if kind.pattern == "all-safe" and number % 2:
                kind = Kind(Level.EASY, "all-mines")
            met[kind].append(layout)
            if keep(kept, kind, layout, position, found, dice):
                break


def breed(kind, kept, layouts):
    """Keep more samples of a rare kind, from walks among the layouts that come to it."""
    dice, kinds, used = Dice(kind.pattern), {}, set()
    for _ in range(MOST_WALKS):
        if len(kept[kind]) >= WANTED:
            return
        layout, steps = layouts.pop(0), 0
        while steps < STEPS_IN_A_WALK:
            mines, cell = sorted(layout.mines), GRID.cell(dice.below(GRID.size))
            mines[dice.below(len(mines))] = cell
            if cell in layout.mines | around([layout.start]):
                continue
            moved = Layout(GRID, mines, layout.start)
            for position in moments(moved, Level.HARD):
                if problem(position) not in kinds:
                    kinds[problem(position)] = kind_of(hint(position))
                if kinds[problem(position)] == kind:
                    layout, steps, last = moved, steps + 1, position
                    break
        if problem(last) not in used and keep(kept, kind, layout, last, hint(last), dice):
            used.add(problem(last))
        layouts.append(layout)


def main():
    kept, met = {kind: [] for kind in KINDS}, {kind: [] for kind in KINDS}
    for least in GAMES:
        search(least, kept, met)
    for kind in KINDS:
        print(f"{kind.level} {kind.pattern}: {len(kept[kind])} from new games", flush=True)
        breed(kind, kept, met[kind])
    lines = [f"{kind.level} {kind.pattern} {it}\n" for kind in KINDS for it in kept[kind]]
    Path(fresh.__file__).with_name("samples.txt").write_text(HEADER + "".join(lines), "ascii")


if __name__ == "__main__":
    main()
