"""Brute force for proofs: each step by itself, and levels as they are defined."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
from scipy.optimize import milp

from sapper import Position, parse_cell
from sapper.solver.explaining.steps import Rule
from tests.oracle import neighbours

MANY = 10**9
_NAME = r"\b[A-Z]+\d+\b"
_BOUNDS = (Rule.AT_LEAST, Rule.AT_MOST)
_CLASHES = (Rule.TOO_MANY, Rule.TOO_FEW)


def drawn(rows, total=None, **variant):
    """A position whose rows are parted by spaces."""
    return Position.parse(rows.split(), total, **variant)


def possible(rules, mines=frozenset(), safe=frozenset()):
    """Whether every rule `(cells, least, most)` can hold, by trying every count of mines."""
    rules = [
        (cells - mines - safe, least - len(cells & mines), most - len(cells & mines))
        for cells, least, most in rules
    ]
    cells = sorted(frozenset().union(*(cells for cells, _, _ in rules)))
    alike = Counter(tuple(cell in rule[0] for rule in rules) for cell in cells)
    room, tallies = [len(cells) for cells, _, _ in rules], {(0,) * len(rules)}
    for inside, size in [((False,) * len(rules), 0), *sorted(alike.items(), key=_order(rules))]:
        room = [left - size * it for left, it in zip(room, inside, strict=True)]
        tried = (
            [held + more * it for held, it in zip(tally, inside, strict=True)]
            for tally in tallies
            for more in range(size + 1)
        )
        tallies = {
            tuple(held if left else max(rule[1], 0) for held, left, rule in rows)
            for rows in (list(zip(tally, room, rules, strict=True)) for tally in tried)
            if all(least - left <= held <= most for held, left, (_, least, most) in rows)
        }
    return bool(tallies)


def _order(rules):
    """Cells of rules that overlap come together, so that few rules are unfinished at a time."""
    small = [n for n, rule in enumerate(rules) if len(rule[0]) <= 8]
    ranked = []
    while small:
        seen = frozenset().union(*(rules[n][0] for n in ranked))
        ranked.append(
            min(small, key=lambda n: (seen.isdisjoint(rules[n][0]), len(rules[n][0] - seen)))
        )
        small.remove(ranked[-1])
    return lambda item: [not item[0][n] for n in ranked]


def rule_of(position, number):
    """What a number says; or the mine total, for None."""
    if number is None:
        return position.covered | position.mines, position.mine_total, position.mine_total
    around = neighbours(position.grid, number) & (position.covered | position.mines)
    return around, int(position[number]), int(position[number])


def check_proof(position, found):
    """Check each step from its own number, or the total, and what earlier steps established."""
    believed = position.flags & found.mines - _concluded(found)
    scopes = [(position.mines | believed, frozenset(), set())]
    for before, step in zip([None, *found.steps], found.steps, strict=False):
        check_words(position, step)
        if step.rule is Rule.THEREFORE:
            assert before.rule in _CLASHES
            _, (mines, safe, _) = scopes.pop(), scopes.pop()
            assert step.mines | step.safe
            assert (step.mines, step.safe) == (safe, mines)
        elif step.rule is Rule.SUPPOSE:
            assert len(step.mines | step.safe) == 1
            scopes += [(step.mines, step.safe, set()), (*scopes[-1][:2], set(scopes[-1][2]))]
        else:
            _check_step(position, step, *scopes[-1])
        mines, safe, groups = scopes[-1]
        scopes[-1] = mines | step.mines, safe | step.safe, groups
        assert scopes[-1][0].isdisjoint(scopes[-1][1])
        assert step.depth == len(scopes) // 2
    [(mines, safe, _)] = scopes
    assert found.cell in (found.steps[-1].mines if found.risk else found.steps[-1].safe)
    assert (found.safe, found.mines <= mines) == (safe, True)


def _concluded(found):
    return frozenset().union(*(step.mines for step in found.steps if not step.supposed))


def _check_step(position, step, mines, safe, groups):
    assert step.known <= mines
    assert bool(step.plus or step.minus) == (step.rule is Rule.SUM)
    if step.rule is Rule.SUM:
        _check_sum(position, step, mines, safe)
        return
    assert step.total == 0
    if step.rule is Rule.FULL_NUMBERS:
        full = [rule_of(position, number) for number in step.numbers]
        assert all(len(cells) == need for cells, need, _ in full)
        assert step.mines == frozenset().union(*(cells for cells, _, _ in full)) - step.known
        return
    if step.rule is Rule.TOO_LONG:
        rules = [rule_of(position, it) for it in [*step.numbers, *[None] * step.with_total]]
    else:
        assert step.source is None or step.source in step.numbers
        rules = [rule_of(position, step.source)]
        assert step.need == rules[0][1] - len(step.known)
        assert step.known <= rules[0][0]
    at_least = step.rule in (Rule.ALL_SAFE, Rule.AT_MOST, Rule.TOO_MANY)
    for cells, bound in step.groups:
        rules.append((cells, bound, MANY) if at_least else (cells, 0, bound))
        assert rules[-1] in groups
    assert possible(rules, mines, safe) == (step.rule not in _CLASHES)
    if step.rule in _BOUNDS:
        lower = step.rule is Rule.AT_LEAST
        denied = (step.cells, 0, step.bound - 1) if lower else (step.cells, step.bound + 1, MANY)
        assert not possible([*rules, denied], mines, safe)
        groups.add((step.cells, step.bound, MANY) if lower else (step.cells, 0, step.bound))
    assert not possible([*rules, (step.mines, 0, len(step.mines) - 1)], mines, safe)
    assert not possible([*rules, (step.safe, 1, MANY)], mines, safe)


def _check_sum(position, step, mines, safe):
    """Add a sum up again from the position, and compare its cells and its words."""
    assert (step.plus | step.minus, step.plus & step.minus) == (step.numbers, set())
    needs, counts = Counter(), Counter()
    for colour, numbers in ((1, step.plus), (-1, step.minus)):
        for number in [*numbers, *[None] * (step.total == colour)]:
            cells, need, _ = rule_of(position, number)
            needs[colour] += need - len(cells & mines)
            counts.update(dict.fromkeys(cells - mines - safe, colour))
    by_count = [{cell for cell in counts if counts[cell] == count} for count in (1, 0, -1)]
    assert by_count == [step.mines, step.cells, step.safe]
    assert sum(map(len, by_count)) == len(counts)
    assert needs[1] - needs[-1] == len(step.mines)
    blue, orange = re.match(r"Blue .*? is (.*); orange .*? is (.*?)\.", step.text).groups()
    for words, numbers, colour in ((blue, step.plus, 1), (orange, step.minus, -1)):
        assert set(map(parse_cell, re.findall(_NAME, words))) == numbers
        assert ("whole board" in words) == (step.total == colour)
        assert re.search(rf"needs? {needs[colour]}\b", words)


def fewest_in_a_sum(position):
    """The fewest numbers in a sum that shows a safe cell, by an integer program; or else None.

    The mine total counts as a number. What one or two numbers prove is taken as known.
    """
    numbers = [it for it in position.grid if position[it].isdigit()]
    rules = [rule_of(position, it) for it in numbers + [None] * (position.mine_total is not None)]
    mines, safe = set(position.mines), set()
    while _deduce(rules[: len(numbers)], 2, mines, safe):
        pass
    rules = [
        (cells - mines, need - len(cells & mines)) for cells, need, _ in rules if cells - mines
    ]
    cells = sorted(_cells(rules))
    touches = np.array([[cell in its for its, _ in rules] for cell in cells], int)
    needs, each = np.array([need for _, need in rules]), np.eye(len(cells))
    # The unknowns: which rules are blue, which orange; which cells blue has left, which orange.
    no_rule, no_cell, every_cell = 0 * needs, np.zeros(len(cells)), np.ones(len(cells))
    found = milp(
        np.r_[no_rule + 1, no_rule + 1, no_cell, no_cell],
        integrality=1,
        bounds=(0, 1),
        constraints=[
            (np.c_[touches, -touches, -each, each], 0, 0),
            (np.r_[needs, -needs, -every_cell, no_cell], 0, 0),
            (np.r_[no_rule, no_rule, no_cell, every_cell], 1, np.inf),
        ],
    )
    return round(found.fun) if found.success else None


def check_words(position, step):
    """A step is a short sentence or two, or three for a sum, and quotes its numbers rightly."""
    assert re.fullmatch(r"[A-Z0-9].*\.", step.text)
    if step.rule is Rule.SUM:
        assert step.text.count(".") == 3
    else:
        assert len(step.text.split()) <= 30
        assert len(re.findall(_NAME, step.text)) <= 6
    assert not re.search(
        r"\b(1 (more |other )?\w+s are|1 (mine|cell|number)s|(?<!he )0)\b", step.text
    )
    assert not step.supposed or re.search(r"would|were|could|touches no|has just", step.text)
    for number, name in re.findall(r"he (\d) at ([A-Z]+\d+)", step.text):
        assert (position[parse_cell(name)], parse_cell(name) in step.numbers) == (number, True)


def level_of(position, cell=None):
    """The lowest level whose deductions, repeated, find a safe cell, or decide the given one."""
    rules = {rule_of(position, it) for it in position.grid if position[it].isdigit()}
    mines, safe = set(position.mines), set()
    for level, most in (("easy", 1), ("medium", 2), ("hard", 4)):
        while True:
            if len(mines) == position.mine_total:
                safe |= position.covered - mines
            if len(position.covered | position.mines) - len(safe) == position.mine_total:
                mines |= position.covered - safe
            if cell in mines | safe or (safe and cell is None):
                return level
            if not _deduce(rules, most, mines, safe):
                break
    return "evil"


def _deduce(rules, most, mines, safe):
    """Add what the fewest numbers, up to `most`, prove together. Returns whether any did."""
    known = len(mines) + len(safe)
    left = {(cells - mines - safe, need - len(cells & mines)) for cells, need, _ in rules}
    teams = {frozenset([it]) for it in left if it[0]}
    for _ in range(most):
        for team in teams:
            fitting = _fillings(team)
            mines |= frozenset.intersection(*fitting)
            safe |= _cells(team).difference(*fitting)
        if len(mines) + len(safe) > known:
            return True
        teams = {team | {it} for team in teams for it in left - team if it[0] & _cells(team)}
    return False


def _cells(team):
    return frozenset().union(*(cells for cells, _ in team))


def _fillings(team):
    fitting, seen = [frozenset()], frozenset()
    for cells, need in team:
        fitting = [
            mines.union(more)
            for mines in fitting
            if need >= len(mines & cells)
            for more in combinations(cells - seen, need - len(mines & cells))
        ]
        seen |= cells
    return fitting
