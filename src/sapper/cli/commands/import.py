"""Add replays, or folders of them, to the history. A game is never added twice.

It reads AVF, RMV, EVF, RAWVF, and the JSON of 'sapper export'.
Each player's games are kept apart. The name on most games of your first
folder is taken for yours, unless --me has said which names are.

examples:
  sapper import game.avf
  sapper import ~/Arbiter/Videos ~/Downloads/*.rawvf
  sapper import --me "Ann Lee" --me ann     these names are mine
  sapper import --me ""                     no name is
"""

# The module has the command's name, which is a keyword of Python.
# ruff: noqa: N999
# pylint: disable=invalid-name

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable
from glob import glob
from itertools import chain
from time import monotonic

from sapper.cli.output import ExitCode, progress, tell
from sapper.cli.pool import worker_pool
from sapper.core.errors import InputError, SapperError
from sapper.core.words import listed, plural, quoted
from sapper.formats.files import file_name
from sapper.store.backlog import search_latest_games
from sapper.store.history import History
from sapper.store.importing import (
    ADDED,
    KNOWN,
    NO_REPLAY,
    SKIPPED,
    FileResult,
    add_game,
    find_files,
    games_by_player,
    guess_own_name,
    read_files,
    set_own_names,
    summary,
    was_imported,
)
from sapper.store.training import search_for_mistakes

_PATIENCE = 10.0
_FILES_AT_A_TIME = 75
_MOST_NAMES = 5
_FILES_FOR_A_WORKER = 75
_MOST_WORKERS = 6  # More would only wait for the one process that writes.
# Pauses and mistakes are each searched for this share of the import's time, or at least so long.
_SHARE_FOR_PAUSES, _SECONDS_FOR_PAUSES = 0.1, 0.5


def add_arguments(parser: ArgumentParser) -> None:
    """Add the files and folders, and --me."""
    parser.usage = "%(prog)s PATH... [--me NAME]"
    parser.add_argument("paths", nargs="*", metavar="PATH", help="a replay, or a folder to search")
    parser.add_argument(
        "--me", action="append", metavar="NAME", help="your name in replays, from now on"
    )


def run(args: Namespace) -> ExitCode:
    """Add each game by itself, so that whatever stops the command, what was done is kept."""
    if not (args.paths or args.me):
        raise InputError("give a replay or a folder (see 'sapper import --help')")
    if not args.paths:
        with History(writing=True, patience=_PATIENCE) as history:
            _take_names(history, args.me)
        return ExitCode.DONE
    counts: Counter[str] = Counter()
    paths = [path for given in args.paths for path in _expanded(given)]
    files = find_files(paths, lambda error: counts.update([_skip(error)]))
    if not files:
        raise InputError("no replay was found: their names end in .avf, .rmv, .evf or .rawvf")
    total, began = len(files) + counts.total(), monotonic()
    with History(writing=True, patience=_PATIENCE) as history:
        before = history.last_number()
        try:
            with progress("Importing", total) as advance:
                _import_all(history, files, counts, advance)
        finally:
            advice = " 'sapper stats' has the figures." if counts[ADDED] else ""
            print(summary(counts, not_reached=total - counts.total()) + advice)
            players = games_by_player(history, after=before)
            if args.me:
                _take_names(history, args.me)
            else:
                _tell_whose(history, players, from_folder=any(map(os.path.isdir, paths)))
    # A head start for `sapper stats`, which sums up the pauses of only a few games each time.
    if counts[ADDED]:
        seconds = max((monotonic() - began) * _SHARE_FOR_PAUSES, _SECONDS_FOR_PAUSES)
        search_latest_games(seconds)
        search_for_mistakes(seconds)
    return ExitCode.DONE if counts[ADDED] or counts[KNOWN] else ExitCode.BAD_INPUT


def _import_all(
    history: History, files: dict[str, bool], counts: Counter[str], advance: Callable[[int], None]
) -> None:
    """Add the files' games in their order. Many files are shared out among processes to read."""
    fresh = []
    for path, must_be_replay in files.items():
        if was_imported(history, path):
            counts[KNOWN] += 1
            advance(counts.total())
        else:
            fresh.append((path, must_be_replay))
    workers = max(1, min(len(fresh) // _FILES_FOR_A_WORKER, os.cpu_count() or 1, _MOST_WORKERS))
    with worker_pool(workers, "run the command again to go on") as pool:
        # The first few are read here, while the workers start.
        size = _FILES_AT_A_TIME
        here = max(size // 3, 1) if pool else len(fresh)
        batches = (fresh[start : start + size] for start in range(here, len(fresh), size))
        first = (read_files([file]) for file in fresh[:here])
        rest = pool.map(read_files, batches) if pool else ()
        for found in chain.from_iterable(chain(first, rest)):
            counts[_add(history, found)] += 1
            advance(counts.total())


def _take_names(history: History, given: list[str]) -> None:
    """Store the user's names, and say how many games each has, so that a misspelling shows."""
    names = [name.strip().encode(errors="replace").decode() for name in given]
    set_own_names(history, list(dict.fromkeys(names)))
    players = games_by_player(history)
    own = Counter({name: players[name] for name in history.own_names()})
    print(f"You are {_with_counts(own)}." if own else "No name is yours.")
    if others := players - own:
        print(f"Other players: {_with_counts(others)}.")


def _tell_whose(history: History, players: Counter[str], *, from_folder: bool) -> None:
    """Guess the user's name if need be, and say whose the new games are taken to be."""
    if name := guess_own_name(history, players, from_folder=from_folder):
        print(f"You are taken to be {quoted(name)}. If not, see 'sapper import --help'.")
    for name in history.own_names():
        del players[name]
    if players:
        print(f"Kept apart as other players: {_with_counts(players)}.")
        print("If that is you, say so: sapper import --me NAME")


def _with_counts(players: Counter[str]) -> str:
    most = players.most_common(_MOST_NAMES)
    named = [f"{quoted(name)} ({plural(games, 'game')})" for name, games in most]
    more = len(players) - len(most)
    return listed([*named, f"{more:,} more"] if more else named)


def _expanded(path: str) -> list[str]:
    """Return the files that a pattern names. The shells of Windows leave that to the program."""
    return [path] if os.path.lexists(path) else sorted(glob(path)) or [path]  # noqa: PTH207


def _add(history: History, found: FileResult) -> str:
    """Add a file's game, if it has one, and return what became of it."""
    if found.record is None:
        return _skip(found.error) if found.error else NO_REPLAY
    try:
        if not add_game(history, found.record, found.digests):
            return KNOWN
    except InputError as error:
        return _skip(InputError(f"{file_name(found.path)}: {error}"))
    for note in found.notes:
        tell(f"note: {file_name(found.path)}: {note}, so it does not count")
    return ADDED


def _skip(error: SapperError) -> str:
    tell(f"skipped: {error}")
    return SKIPPED
