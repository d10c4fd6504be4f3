"""The trainer's tables in the history: lessons, cards, answers, ratings and runs."""

import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from sapper.core.board import Header
from sapper.core.dealing import Level
from sapper.core.errors import SapperError
from sapper.core.position import Position
from sapper.core.replay import Practice
from sapper.play.record import Record
from sapper.play.training.log import Bookmark, Card, DrillResult, Log, RunKind
from sapper.play.training.rating import Rating
from sapper.store.database import HistoryError, explained
from sapper.store.history import LARGEST_VALUE, OTHERS_GAMES, History

if TYPE_CHECKING:
    from sapper.play.training.progress import Progress
    from sapper.solver.puzzles.puzzle import PuzzleKind

_Result = TypeVar("_Result")

_CARD_COLUMNS = "game, event, level, pattern, position, place, due, memory"
_DUE = f"due <= ? AND game NOT IN ({OTHERS_GAMES})"
_RATING_LIMIT = 10_000
_SECONDS_FOR_PAUSES = 0.005  # Enough to start the search of one game, which then runs to its end.


class Access(Protocol):
    """Reads and writes the history. During play errors are hidden; in a command they are raised."""

    def read(self, reading: Callable[[History], _Result], otherwise: _Result, /) -> _Result:
        """Return what `reading` makes of the history; or `otherwise`, if that fails quietly."""

    def write(self, statement: str, *values: object) -> None:
        """Run a statement that changes the history, now or as soon as it can be."""


class TrainingLog(Log):
    """The trainer's log, in SQL."""

    def __init__(self, access: Access) -> None:
        self._access = access

    def bookmarks(self) -> dict[str, Bookmark]:
        columns = "name, solved, finished, helped, unaided"
        return dict(self._rows(_bookmark, f"SELECT {columns} FROM lessons"))

    def save_bookmark(self, lesson: str, bookmark: Bookmark) -> None:
        self._access.write(
            "INSERT INTO lessons VALUES (?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE "
            "SET solved = excluded.solved, finished = max(finished, excluded.finished), "
            "helped = excluded.helped, unaided = max(unaided, excluded.unaided)",
            lesson.encode(errors="replace").decode(),
            *bookmark,
        )

    def unsearched(self, most: int) -> list[int]:
        return self._rows(
            int,
            "SELECT id FROM games LEFT JOIN searched ON game = id "
            "WHERE NOT resumable AND searched.clicks IS NOT games.clicks "
            f"AND id NOT IN ({OTHERS_GAMES}) ORDER BY id DESC LIMIT ?",
            most,
        )

    def game(self, number: int) -> Record | None:
        def reading(history: History) -> Record | None:
            try:
                return history.record(number)
            except SapperError:  # One damaged game must not stop the saving of all others.
                return None

        return self._access.read(reading, None)

    def add_cards(self, game: Record, cards: Sequence[Card]) -> int:
        old = set(self._rows(int, "SELECT event FROM cards WHERE game = ?", game.number))
        for card in cards:
            row = card._asdict() | {
                "position": str(card.position),
                "place": card.position.grid.index(card.place),
            }
            self._access.write(
                f"INSERT OR IGNORE INTO cards ({_CARD_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                *row.values(),
            )
        # This comes last, so that a search that was cut short is made again.
        self._access.write("REPLACE INTO searched VALUES (?, ?)", game.number, game.clicks)
        return sum(card.event not in old for card in cards)

    def due_cards(
        self, now: float, kinds: "Collection[PuzzleKind] | None", most: int
    ) -> list[Card]:
        levels, patterns = ({kind[part] for kind in kinds or ()} for part in (0, 1))
        chosen = "".join(
            f" AND {column} IN ({', '.join('?' * len(values))})"
            for column, values in (("level", levels), ("pattern", patterns))
            if values
        )
        return self._rows(
            _card,
            f"SELECT {_CARD_COLUMNS} FROM cards WHERE {_DUE}{chosen} ORDER BY due DESC LIMIT ?",
            *(now, *levels, *patterns, most),
        )

    def count_due(self, now: float) -> int:
        return sum(self._rows(int, f"SELECT count(*) FROM cards WHERE {_DUE}", now))

    def save_card(self, card: Card) -> None:
        self._access.write(
            "UPDATE cards SET due = ?, memory = ? WHERE game = ? AND event = ?",
            *(card.due, card.memory, card.game, card.event),
        )

    def add_answer(self, answer: DrillResult, now: float) -> None:
        columns = "answered, level, pattern, correct, seconds"
        self._access.write(f"INSERT INTO answers ({columns}) VALUES (?, ?, ?, ?, ?)", now, *answer)

    def answers(self, pattern: str, most: int) -> list[DrillResult]:
        return self._rows(
            _answer,
            "SELECT level, pattern, correct, seconds FROM answers "
            "WHERE pattern = ? ORDER BY id DESC LIMIT ?",
            *(pattern, most),
        )[::-1]

    def add_rating(self, rating: Rating, now: float) -> None:
        self._access.write("INSERT INTO ratings VALUES (NULL, ?, ?, ?, ?)", now, *rating)

    def ratings(self, most: int) -> list[tuple[float, Rating]]:
        last = "(SELECT max(id) FROM ratings)"
        return self._rows(
            _rating,
            "SELECT rated, rating, deviation, volatility FROM ratings "
            f"WHERE ({last} - id) % (({last} - 1) / ? + 1) = 0 ORDER BY id DESC LIMIT ?",
            *(most, most),
        )[::-1]

    def add_run(self, kind: RunKind, score: int, now: float) -> None:
        self._access.write("INSERT INTO runs VALUES (NULL, ?, ?, ?)", now, kind, score)

    def scores(self, kind: RunKind) -> list[int]:
        return self._rows(int, "SELECT score FROM runs WHERE kind = ? ORDER BY id", kind)

    def seeded_games(self, prefix: str) -> list[Record]:
        first = prefix.encode()

        def reading(history: History) -> list[Record]:
            games = history.records("seed BETWEEN ? AND ? AND NOT imported", first, first + b"\xff")
            return sorted(games, key=lambda game: game.number or 0)

        return self._access.read(reading, [])

    def hints_taken(self, most: int) -> list[int]:
        return self._rows(
            int,
            "SELECT hints FROM games "
            "WHERE result IN ('won', 'lost') AND NOT imported AND hints BETWEEN 0 AND ? "
            "ORDER BY id DESC LIMIT ?",
            LARGEST_VALUE,
            most,
        )[::-1]

    def has_won(self) -> bool:
        wins = f"SELECT 1 FROM games WHERE result = 'won' AND practice NOT LIKE '%{Practice.BOT}%'"
        return any(self._rows(bool, f"{wins} AND id NOT IN ({OTHERS_GAMES}) LIMIT 1"))

    def most_mines_cleared(self) -> int:
        boards = self._rows(
            lambda board: Header.parse(str(board)),
            "SELECT DISTINCT board FROM games WHERE result = 'won' AND counted "
            f"AND id NOT IN ({OTHERS_GAMES})",
        )
        return max((board.mine_total or 0 for board in boards if board), default=0)

    def search_pauses(self) -> None:
        from sapper.store.backlog import search_latest_games

        with suppress(HistoryError):
            search_latest_games(_SECONDS_FOR_PAUSES)

    def pattern_costs(self) -> dict[str, float]:
        from sapper.store.backlog import pattern_costs

        return self._access.read(pattern_costs, {})

    def _rows(self, make: Callable[..., _Result], statement: str, *values: object) -> list[_Result]:
        return self._access.read(
            lambda history: [make(*row) for row in history.query(statement, *values)], []
        )


class _Direct:
    """Access to an open history, which raises HistoryError where that cannot be read."""

    def __init__(self, history: History) -> None:
        self._history = history

    def read(self, reading: Callable[[History], _Result], _otherwise: _Result, /) -> _Result:
        """Return what `reading` makes of the history."""
        with explained(self._history.path):
            return reading(self._history)

    def write(self, statement: str, *values: object) -> None:
        """Run a statement."""
        with explained(self._history.path):
            self._history.query(statement, *values)


def log_of(history: History) -> TrainingLog:
    """Return the log in an open history. Its methods may raise HistoryError."""
    return TrainingLog(_Direct(history))


def stored_progress() -> "Progress":
    """Return the progress in the user's history."""
    from sapper.play.training.progress import read_progress

    with History() as history:
        return read_progress(log_of(history))


def search_for_mistakes(seconds: float) -> None:
    """Make puzzles of the mistakes in the latest games, for about `seconds`."""
    from sapper.play.training.cards import search_briefly

    with suppress(HistoryError), History(writing=True) as history:
        search_briefly(log_of(history), time.monotonic, lambda: False, seconds)


def _bookmark(name: str, *row: int) -> tuple[str, Bookmark]:
    solved, finished, helped, unaided = row
    return name, Bookmark(int(solved), bool(finished), int(helped), bool(unaided))


def _rating(rated: float, *row: float) -> tuple[float, Rating]:
    rating = Rating(*map(float, row))
    if not (
        abs(rating.points) < _RATING_LIMIT and all(0 < it < _RATING_LIMIT for it in rating[1:])
    ):
        raise ValueError("a rating is out of range")
    return max(0.0, min(float(rated), time.time())), rating


def _answer(level: str, pattern: str, correct: int, seconds: float) -> DrillResult:
    return DrillResult(Level(level), pattern, bool(correct), float(seconds))


def _card(*row: Any) -> Card:
    game, event, level, pattern, text, place, due, memory = row
    first, *rows = str(text).splitlines()
    if (header := Header.parse(first)) is None:
        raise ValueError(f"a puzzle from game {game} has lost its size")
    position = Position(header.grid, "".join(rows), header.mine_total)
    return Card(game, event, Level(level), pattern, position, header.grid.cell(place), due, memory)
