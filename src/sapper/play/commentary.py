"""What is said around a game: its labels, its options, its welcome, and news during play."""

from collections.abc import Sequence
from dataclasses import replace

from sapper.core.errors import SapperError
from sapper.core.grid import describe_variant
from sapper.core.replay import Practice
from sapper.core.setup import FAIR_RULE, Setup, day_of
from sapper.core.words import exact_time, sentence
from sapper.play.attempt import HostedAttempt
from sapper.play.view import CONTROLS, Dialog, Label, Notice, Option, options

PAUSED = Notice("", "Paused.", "key", tip="Press {pause} or click to go on.")
BOT_PLAYING = Notice("Any key stops it.", "The bot is playing.", "key")
BEFORE_THE_LOSS = Notice(tip="This is just before the loss.")
PLAY_ON = Notice(tip="This is just before the loss: {undo} plays on from here.")
FLAGGED_AROUND = Notice("A classic game has no flags from a number, so this one is practice.")
NOTHING_TO_FLAG = Notice(
    "Choose a number that has only as many covered neighbours as mines, and lacks a flag."
)

_NOT_SAVED = "Games are not being saved:"
_EARLIER_DAY = "This is an earlier day's layout, so it counts towards no streak."
_ELSEWHERE, _LAST = options(menu="menu", stats="stats"), options(help="help", quit="quit")
_IN_PLAY = options(
    flag="flag", hint="hint", why="why", overlay="risk", undo="undo", pause="pause", new="new"
)


def labels(attempt: HostedAttempt) -> tuple[Label, ...]:
    """Say what game this is, and whether it counts."""
    record, setup = attempt.record, attempt.record.setup
    day, given = day_of(setup), Practice.LAYOUT in record.practice
    luckless = setup.no_guess or setup.fair
    return (
        Label(f"Daily {day}" if day else setup.board.title),
        Label("as given" if given else setup.label, tone="good" if luckless else ""),
        *([Label("practice", tone="faint")] if record.practice and not day else []),
        *([Label("not saved", tone="bad")] if attempt.host.saver.trouble else []),
    )


def game_options(attempt: HostedAttempt, puzzles: int) -> tuple[Option, ...]:
    """Return the main commands. A narrow window drops those just before help and quit first."""
    if not attempt.game.over:
        return _IN_PLAY + _ELSEWHERE + _LAST
    first = () if attempt.shows_mines else options(undo="undo")
    first += options(why="why") if attempt.game.lost else ()
    first += options(new="new", retry="retry", replay="review")
    if day_of(attempt.record.setup):
        return first + options(copy="copy result") + _ELSEWHERE + _LAST
    if puzzles:  # The notices may have no room to say so.
        return first + options(drill="drill it") + _ELSEWHERE + options(copy="copy code") + _LAST
    return first + options(copy="copy code") + _ELSEWHERE + _LAST


def welcome(attempt: HostedAttempt, *, newcomer: bool) -> list[Notice]:
    """Say what kind of game this is; and to a player who has never won, how to play it."""
    setup, best = attempt.record.setup, attempt.best_before
    grid, daily = setup.board.grid, day_of(setup)
    said = describe_variant(grid)
    if setup.fair:
        said.append(FAIR_RULE)
    if attempt.host.preferences["auto_flag"]:
        said.append("Numbers flag their mines by themselves, which makes a game practice.")
    if daily:
        late = Practice.ARCHIVE in attempt.record.practice
        said.append(
            _EARLIER_DAY if late else "Everyone has this layout today, and the first try counts."
        )
    if newcomer:
        around = "around it, diagonals too" if grid.stencil == "king" else "among its neighbours"
        said.insert(0, f"Open every cell that is not a mine. A number counts the mines {around}.")
        if setup.no_guess:
            said.append("Logic alone can clear this board.")
    notices = [Notice(" ".join(said))] if said else []
    if newcomer:
        notices += CONTROLS, Notice("New to it?", tip="Press {learn} for lessons.")
    elif best is not None and not daily:
        notices.append(Notice(labels=(Label(exact_time(best), "Best"),)))
    moved = len(attempt.record.events) > attempt.record.preopened
    return [replace(notice, aside=moved) for notice in notices]


def with_trouble(notices: Sequence[Notice], trouble: str) -> list[Notice]:
    """Return the notices with their warning about saving replaced, or removed if all is well."""
    others = [notice for notice in notices if notice.title != _NOT_SAVED]
    return [*others, Notice(f"{trouble}.", _NOT_SAVED, "bad")] if trouble else others


def refusal(error: SapperError, setup: Setup) -> Dialog:
    """Say why no layout could be dealt, and offer the nearest that can be."""
    title, button = "Too dense", "Play ordinary"
    offer = "Play an ordinary layout instead? It may need a guess."
    if setup.bbbv:
        title, button, offer = "No such 3BV", "Play any 3BV", "Play a layout of any 3BV instead?"
    elif setup.level:
        title, button = f"No {setup.level} layout", "Play any level"
        offer = "Play a no-guess layout of any level instead?"
    return Dialog(title, f"{sentence(error)}\n\n{offer}", options(ask_less=button))
