"""What is said around a game: before it, while it is paused, and when it has ended."""

from collections.abc import Sequence
from dataclasses import replace

from sapper.core.dealing import Level
from sapper.core.errors import SapperError
from sapper.core.figures import Figures, scorecard
from sapper.core.grid import describe_variant
from sapper.core.layout import Layout
from sapper.core.replay import Practice
from sapper.core.setup import FAIR_RULE, Setup, day_of
from sapper.core.words import exact_time, listed, plural, sentence
from sapper.play.attempt import HostedAttempt
from sapper.play.record import Result
from sapper.play.training.daily import read_daily
from sapper.play.view import CONTROLS, Dialog, Label, Notice, Option, options

LONGEST_CODE = 240  #: The most characters of a share code that are shown.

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
_MAIN_FIGURES = ("Time", "Heading for", "3BV", "3BV/s", "Clicks", "IOE")
_REASONS = {
    Practice.HINT: "a hint",
    Practice.OVERLAY: "the overlay",
    Practice.UNDO: "an undo",
    Practice.BOT: "the bot",
    Practice.RETRY: "a retry",
    Practice.SEED: "a chosen seed",
    Practice.LAYOUT: "a chosen layout",
    Practice.RULES: "flags from a number",
}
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
    """Return some notices with the present trouble with saving, if any, in place of the last."""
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


def puzzles_added(count: int) -> list[Notice]:
    """Say that a game's mistakes have become puzzles, if any have."""
    added = Notice("", f"{plural(count, 'puzzle')} added.", "key", tip="Press {drill} to drill.")
    return [added] if count else []


def ending(attempt: HostedAttempt, next_level: Level | None) -> list[Notice]:
    """Return what is said once a game is over, apart from the reason for a loss."""
    daily = [Notice(line, tone="bold")] if (line := _daily_line(attempt)) else []
    figures = attempt.record.figures
    main, further = _split_figures(figures) if figures else ([], [])
    if attempt.game.lost:
        tip = "Press {undo} to play on from just before, or {replay} to see the mines."
        tip = "Press {replay} for the review." if attempt.shows_mines else tip
        pace = main if figures and figures.estimated_seconds else []
        return [*daily, Notice(attempt.ruling, tone="faint", tip=tip), *pace]
    if daily:  # The share code would give the layout away.
        return [Notice("", "You won!", "good"), *daily, *main, *further]
    offer = Notice("", f"Ready for {next_level}?", "key", tip="Press {next_level}.")
    return [_win(attempt), *([offer] if next_level else []), *main, _code(attempt.layout), *further]


def text_to_share(attempt: HostedAttempt) -> str:
    """Return the daily puzzle's result, or else the share code; nothing before the game ends."""
    from sapper.formats.share_code import write_code

    return _daily_line(attempt) or (write_code(attempt.layout) if attempt.game.over else "")


def _daily_line(attempt: HostedAttempt) -> str:
    """Return the result of the first try at this daily puzzle, once that has ended."""
    day = day_of(attempt.record.setup)
    standing = day and read_daily(attempt.host.saver.log, day)
    return standing.line if standing and standing.ended else ""


def _win(attempt: HostedAttempt) -> Notice:
    """Say that a game was won, and what the win counts for."""
    record, remark = attempt.record, ""
    best = "" if attempt.best_before is None else exact_time(attempt.best_before)
    if record.result is Result.LOST:
        remark = "The loss that you undid stays on record."
    elif record.practice:
        reasons = listed(words for reason, words in _REASONS.items() if reason in record.practice)
        remark = f"With {reasons}, it is practice."
    elif attempt.new_best:
        remark = f"New best time! It was {best}." if best else "New best time!"
        return Notice(remark, "You won!", "good", stress=remark)
    elif best:
        remark = f"Your best is {best}."
    return Notice(remark, "You won!", "good")


def _split_figures(figures: Figures) -> tuple[list[Notice], list[Notice]]:
    """Return the few figures that any player reads, and those that are for speed players."""
    every = [Label(value, name) for name, value in scorecard(figures)]
    main = [label for label in every if label.name in _MAIN_FIGURES]
    further = [label for label in every if label not in main]
    return [Notice(labels=tuple(main))], [Notice(labels=tuple(further))]


def _code(layout: Layout) -> Notice:
    """Show the share code, where it is short enough to read."""
    from sapper.formats.share_code import write_code

    # A code spends a bit or more on each mine, so a huge one need not be written to be ruled out.
    code = write_code(layout) if layout.mine_total < 6 * LONGEST_CODE else ""
    if not 0 < len(code) <= LONGEST_CODE:
        return Notice(tip="The share code is too long to show: {copy} copies it.")
    return Notice("", "Share code", "faint", labels=(Label(code, tone=""),))
