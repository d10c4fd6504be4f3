"""What the game says beside the board."""

from typing import TypeAlias

from rich.text import Text

from sapper.core.game import Game
from sapper.core.layout import Layout
from sapper.core.score import efficiency, pace
from sapper.core.variant import tell_variant
from sapper.core.words import listed
from sapper.store.record import Practice, Result
from sapper.tui.board.tiles import GRADES
from sapper.tui.keys import Keymap
from sapper.tui.playing.clock import clock_face, exact_time
from sapper.tui.playing.sitting import Sitting

#: Prose, or short pieces that are never broken between lines.
Paragraph: TypeAlias = Text | list[Text]
Note: TypeAlias = list[Paragraph]

_LONGEST_CODE = 240
_REASONS = {
    Practice.HINT: "a hint",
    Practice.OVERLAY: "the overlay",
    Practice.UNDO: "an undo",
    Practice.BOT: "the bot",
    Practice.RETRY: "a retry",
    Practice.SEED: "a chosen seed",
    Practice.LAYOUT: "a chosen layout",
}


def headed(title: str, style: str, *rest: str | Text | tuple[str, str]) -> Text:
    """A paragraph that begins with a few words in a style."""
    return Text.assemble((title, style), " ", *rest)


def figure(name: str, value: object, style: str = "bold") -> Text:
    """A value after its name."""
    return Text.assemble((f"{name} ", "faint"), (str(value), style))


def _entry(name: str, value: object, style: str = "bold") -> Text:
    return Text.assemble((f"{name}\t", "faint"), (str(value), style))


def counters(game: Game, seconds: float) -> Text:
    """The mines left and the clock. A win shows every mine flagged."""
    mines = figure("Mines", f"{0 if game.won else game.mines_left:<2}")
    return Text.assemble(mines, "   ", figure("Time", clock_face(seconds)))


def welcome(sitting: Sitting, keys: Keymap) -> Note:
    """How to play, for as long as there is nothing else to say."""
    controls = [
        _entry("Open", f"click or {keys['open']}", ""),
        _entry("Flag", f"right click or {keys['flag']}", ""),
        _entry("Move", " ".join(keys[way] for way in ("left", "up", "down", "right")), ""),
    ]
    goal = "Open every cell that is not a mine. A number counts the mines among its neighbours."
    promise = ["Logic alone can clear this board."] * sitting.record.kind.no_guess
    if sitting.best_before is not None:
        controls.append(_entry("Best", exact_time(sitting.best_before)))
    return [Text(" ".join([goal, *tell_variant(sitting.game.grid), *promise])), controls]


def paused(keys: Keymap) -> Note:
    """While the board is hidden."""
    return [headed("Paused.", "key", f"Press {keys['pause']} or click to go on.")]


def risk_legend() -> Note:
    """What the overlay's signs mean."""
    names = ["safe", *(f"to {limit}%" for limit, _ in GRADES[1:-2]), "higher", "mine"]
    signs = [
        Text.assemble((f"{sign} ", f"heat{grade}"), " ", name)
        for grade, ((_, sign), name) in enumerate(zip(GRADES, names, strict=True))
    ]
    return [[Text("Risk", "key"), *signs]]


def win(sitting: Sitting) -> Note:
    """The figures of a game that was won."""
    record, seconds, bbbv = sitting.record, sitting.seconds, sitting.layout.bbbv
    best = "" if sitting.best_before is None else exact_time(sitting.best_before)
    remark: str | tuple[str, str] = ""
    if record.result is Result.LOST:
        remark = "The loss that you undid stays on record."
    elif record.practice:
        reasons = listed(words for reason, words in _REASONS.items() if reason in record.practice)
        remark = f"With {reasons}, it is practice."
    elif sitting.new_best:
        remark = f"New best time!{f' It was {best}.' if best else ''}", "key"
    elif best:
        remark = f"Your best is {best}."
    speed = pace(bbbv, seconds)
    figures = [
        _entry("Time", exact_time(seconds)),
        _entry("3BV", bbbv),
        _entry("3BV/s", "-" if speed is None else f"{speed:.2f}"),
        _entry("Clicks", record.clicks),
        _entry("Efficiency", f"{efficiency(bbbv, record.clicks):.0%}"),
    ]
    return [headed("You won!", "good", remark), figures]


def share(layout: Layout, keys: Keymap) -> Note:
    """The share code, where it is short enough to read."""
    from sapper.formats.share_code import write_code

    # A code spends a bit or more on each mine, so a huge one need not be written to be ruled out.
    code = write_code(layout) if layout.mine_total < 6 * _LONGEST_CODE else ""
    if not 0 < len(code) <= _LONGEST_CODE:
        return [Text(f"The share code is too long to show: {keys['copy']} copies it.", "faint")]
    return [[Text("Share code", "faint"), Text(code)]]
