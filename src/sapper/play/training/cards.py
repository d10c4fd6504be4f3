"""Cards: making them from a game's mistakes, and scheduling them with FSRS."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial

from sapper.core.errors import LimitError
from sapper.play.host import Job, Worker, ignore
from sapper.play.record import Record
from sapper.play.training.log import Card, Log

_GAMES_LISTED = 100
# The player waits for a brief search, so it takes only small games and ends after so many seconds.
_BRIEF_SECONDS = 0.3
_SMALL_GAME_EVENTS, _SMALL_GAME_CELLS = 600, 1_000


def search_game(
    record: Record, log: Log, job: Job[list[Card]], done: Callable[[int], object]
) -> None:
    """Add a card for each mistake of a saved game, and tell `done` how many are new."""
    record = replace(record, events=[*record.events])  # After an undo, play goes on meanwhile.
    job.start(partial(cards_of, record), lambda cards: done(log.add_cards(record, cards)))


def search_briefly(
    log: Log,
    clock: Callable[[], float],
    enough: Callable[[], bool],
    seconds: float = _BRIEF_SECONDS,
) -> None:
    """Search the latest games while the caller waits, until `enough` is true or time is up."""
    if enough():  # Listing the unsearched games may read the whole history.
        return
    deadline = clock() + seconds
    for number in log.unsearched(_GAMES_LISTED):
        if (record := log.game(number)) and _is_small(record):
            search_game(record, log, Job(Worker()), ignore)
        if enough() or clock() > deadline:
            return


def search_in_background(log: Log, job: Job[list[Card]], enough: Callable[[], bool]) -> None:
    """Hand the worker one unsearched game after another, until `enough` is true."""
    records = _unsearched_games(log)

    def search_next(_found: int = 0) -> None:
        if not enough() and (record := next(records, None)):
            search_game(record, log, job, search_next)

    search_next()


def _unsearched_games(log: Log) -> Iterator[Record]:
    """Yield each unsearched game once, latest first, even if its search cannot be saved."""
    tried = set[int]()
    while numbers := [it for it in log.unsearched(_GAMES_LISTED) if it not in tried]:
        tried.update(numbers)
        yield from filter(None, map(log.game, numbers))


def _is_small(record: Record) -> bool:
    cells = record.setup.board.grid.size
    return cells <= _SMALL_GAME_CELLS and len(record.events) <= _SMALL_GAME_EVENTS


def cards_of(record: Record) -> list[Card]:
    """Return a card for each mistake of a game, due since the game began."""
    from sapper.solver.puzzles.mistakes import mistakes_in

    cards, game = [], record.number or 0
    with suppress(LimitError):
        replay = record.replay
        for event, puzzle, place in mistakes_in(replay, for_drill=True) if replay else ():
            kind = puzzle.level, puzzle.pattern
            cards.append(Card(game, event, *kind, puzzle.position, place, record.started))
    return cards


def rescheduled(card: Card, slowness: float | None, now: float) -> Card:
    """Return a card as it is after an answer at the Unix time `now`.

    `slowness` is the time taken over the par time, or None for a wrong answer.
    """
    import fsrs

    rating = fsrs.Rating.Again
    if slowness is not None:
        slow, quick = slowness > 2, slowness < 0.5
        rating = fsrs.Rating.Hard if slow else fsrs.Rating.Easy if quick else fsrs.Rating.Good
    memory = fsrs.Card(card_id=0)
    with suppress(ValueError, KeyError, TypeError):  # A new card, or a damaged one, starts afresh.
        memory = fsrs.Card.from_json(card.memory)
    scheduler = fsrs.Scheduler(enable_fuzzing=False)
    memory, _ = scheduler.review_card(memory, rating, datetime.fromtimestamp(now, UTC))
    return card._replace(due=memory.due.timestamp(), memory=memory.to_json())
