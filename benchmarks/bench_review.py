"""How a review's time grows with the game, with and without undos."""

import random
from dataclasses import replace

from benchmarks.measure import best_of, report
from sapper import Action, Event, Game, Grid, Layout, Move, Replay, deal, review
from sapper.solver.budget import Budget
from sapper.solver.counting.count import prove_all
from sapper.solver.counting.knowledge import OPEN, SAFE, Knowledge


def lucky_game(board: str, undone_share: float) -> Replay:
    """A game played by logic, with a lucky guess after one move in a hundred, and when stuck."""
    game, dice = Game(layout := deal(board, (25, 47), "review")), random.Random(1)
    events, lucky = [Event(0, game.last_move)], sorted(set(layout.grid) - layout.mines)
    dice.shuffle(lucky)
    # Solving each position afresh, or with the mine total, would take far longer than the review.
    grid, cache = layout.grid, {}
    knowledge = Knowledge.of(replace(game.position, mine_total=None), Budget())

    def play(cell: tuple[int, int] | None) -> bool:
        event = Event(0, cell and Move(Action.OPEN, cell))
        events.extend([event] if (changed := event.apply(game)) else [])
        for index in changed.indices:
            if knowledge.state[index] != OPEN:
                knowledge.reveal(index, layout.number(grid.cell(index)))
        return bool(changed)

    while not game.over:
        knowledge.compare_pairs(Budget())
        if SAFE not in knowledge.state:
            prove_all(knowledge, Budget(), cache)
        safe = grid.cells(index for index in knowledge.safe if knowledge.state[index] == SAFE)
        knowledge.safe.clear()
        for cell in sorted(safe) or [next(cell for cell in lucky if game[cell] == "-")]:
            if play(cell):
                if dice.random() < undone_share:
                    _ = play(None), play(cell)
                while dice.random() < 0.01 and lucky:
                    play(lucky.pop())
    return Replay(layout, tuple(events))


def undone_flood(undos: int) -> Replay:
    """A game that floods nearly all of a 300x300 board and undoes it, again and again."""
    layout = Layout(Grid(300, 300), [(0, 1), (1, 0), (1, 1)])
    floods = (Event(0, Move(Action.OPEN, (299, 299 - turn))) for turn in range(undos))
    return Replay(layout, tuple(event for flood in floods for event in (flood, Event(0, None))))


def in_turns(small: Replay, large: Replay) -> tuple[float, float]:
    """The seconds for a review of each. Ten of the small are timed at once, to even out noise."""
    times = [
        (
            best_of(1, lambda: [review(small) for _ in range(10)]) / 10,
            best_of(1, lambda: review(large)),
        )
        for _ in range(5)
    ]
    return min(few for few, _ in times), min(many for _, many in times)


def main() -> None:
    for name, share in (("review", 0), ("review with undos", 0.03)):
        small, large = (lucky_game(board, share) for board in ("95x50/950", "300x160/9600"))
        few, many = in_turns(small, large)
        figure = f"{many:.1f} s, {many / few:.1f}x a tenth of the cells"
        report(f"{name}, 300x160, {len(large.events):,} events", figure, "13x", many < 13 * few)
    one, many = in_turns(undone_flood(1), undone_flood(200))
    figure = f"{many:.2f} s, {many / one:.1f}x one undo"
    report("review of 200 undos of one flood, 300x300", figure, "6x", many < 6 * one)
