"""Playing exercises with the referee's answers, and a trainer's log to play against."""

from contextlib import closing, contextmanager

from sapper.core.game import Action, Move
from sapper.core.position import Position
from sapper.play.host import Host, Worker
from sapper.play.view import Command
from sapper.store.autosave import Autosave
from tests.play.hosts import StillClock, do, open_cells
from tests.solver.referee import possible, rule_of

#: A lesson as a teacher might write it.
OWN = """
title = "Mine"
watch = "11o\\n---"

[[exercise]]
position = '''
o12o
----
'''
"""


def rules_of(position):
    numbers = [cell for cell in position.grid if position[cell].isdigit()]
    rules = [rule_of(position, cell) for cell in numbers]
    rules += [rule_of(position, None)] * (position.mine_total is not None)
    return [rule for rule in dict.fromkeys(rules) if rule[0] - position.mines]


def provable(position):
    """The covered cells that are safe and those that are mines, by trying the opposite."""
    rules, safe, mines = rules_of(position), set(), set()
    assert possible(rules, position.mines)
    alike = {}
    for cell in position.covered:
        alike.setdefault(tuple(cell in rule[0] for rule in rules), []).append(cell)
    for cells in alike.values():
        known = position.mines | mines
        if not possible(rules, known, frozenset([*safe, cells[0]])):
            mines.update(cells)
        elif not possible(rules, known | {cells[0]}, frozenset(safe)):
            safe.update(cells)
    return safe, mines


def position_of(rows, total=None, **variant):
    return Position.parse(rows.split(), total, **variant)


def next_move(exercise):
    """A command that brings an exercise nearer to its goal."""
    game, analysis = exercise.game, exercise.analysis
    if exercise.task.goal == "chord":
        for cell in game.grid:
            if exercise.to_open.intersection(game.targets(Move(Action.CHORD, cell))):
                return Command("chord", cell)
        return Command("flag", min(it for it in analysis.mines if game[it] == "-"))
    if exercise.to_flag:
        return Command("flag", min(exercise.to_flag))
    return Command("open", min(exercise.to_open & analysis.safe or exercise.to_open))


def answer(trainer, seconds=5):
    trainer.host.clock.now += seconds
    trainer.do(next_move(trainer.exercise))


def slip(trainer):
    position = trainer.game.position
    open_cells(trainer, [min(position.covered - trainer.exercise.analysis.safe - position.flags)])


def figures(activity):
    return {label.name: label.text for label in do(activity).status.figures}


@contextmanager
def saving(worker=None):
    """A host that saves to the history, with a clock that is moved by hand."""
    with closing(Autosave()) as autosave:
        yield Host(StillClock(), autosave, worker or Worker())
