"""What the game says around the board: the top line, the note and the footer."""

from collections.abc import Sequence
from typing import TypeAlias

from rich.text import Text

from sapper.core.figures import Figures
from sapper.core.game import Game
from sapper.core.grid import Cell, cell_name, describe_variant
from sapper.core.layout import Layout
from sapper.core.position import DIGITS
from sapper.core.replay import Practice
from sapper.core.words import clock_face, exact_time, listed, percent, plural
from sapper.play.attempt import FAIR_RULE, HostedAttempt
from sapper.play.coach import Coach, Guide, Notice
from sapper.play.player_level import level_on_offer
from sapper.play.record import Result
from sapper.play.scorecard import scorecard
from sapper.play.session import Session
from sapper.tui import notes
from sapper.tui.board.scene import Scene
from sapper.tui.board.tiles import TileSize
from sapper.tui.keys import Keymap

#: Prose, or short pieces that are never broken between lines.
Paragraph: TypeAlias = Text | list[Text]
Note: TypeAlias = list[Paragraph]

LONGEST_CODE = 240
_MAIN_FIGURES = ("Time", "Heading for", "3BV", "3BV/s", "Clicks")
_REASONS = {
    Practice.HINT: "a hint",
    Practice.OVERLAY: "the overlay",
    Practice.UNDO: "an undo",
    Practice.BOT: "the bot",
    Practice.RETRY: "a retry",
    Practice.SEED: "a chosen seed",
    Practice.LAYOUT: "a chosen layout",
}

_ALWAYS = (("menu", "menu"), ("stats", "stats"), ("help", "help"), ("quit", "quit"))
_IN_PLAY = (
    ("flag", "flag"),
    ("hint", "hint"),
    ("why", "why"),
    ("overlay", "risk"),
    ("undo", "undo"),
    ("pause", "pause"),
    ("new", "new"),
    *_ALWAYS,
)
_IN_A_PROOF = (("step_back", "step back"), ("more", "step on"), ("back", "close"))
_AT_THE_END = (("new", "new"), ("retry", "retry"), ("replay", "review"))


def headed(title: str, style: str, *rest: str | Text | tuple[str, str]) -> Text:
    """A paragraph that begins with a few words in a style."""
    return Text.assemble((title, style), " ", *rest)


def notice(told: Notice, keys: Keymap) -> Text:
    """A notice as a paragraph."""
    more = f" Press {keys['hint']} for {told.next_stage}." if told.next_stage else ""
    if not told.title:
        return Text(told.text, told.tone)
    return headed(told.title, told.tone, told.text, (more, "faint"))


def figure(name: str, value: object, style: str = "bold") -> Text:
    """A value after its name."""
    return Text.assemble((f"{name} ", "faint"), (str(value), style))


def entry(name: str, value: object, style: str = "bold") -> Text:
    """A value after its name, which lines up with others when they are stacked."""
    return Text.assemble((f"{name}\t", "faint"), (str(value), style))


def counters(game: Game, seconds: float) -> Text:
    """The mines left and the clock. A win shows every mine flagged."""
    mines = figure("Mines", f"{0 if game.won else game.mines_left:<2}")
    return Text.assemble(mines, "   ", figure("Time", clock_face(seconds)))


def controls(keys: Keymap) -> list[Text]:
    """How to open, flag and move."""
    return [
        entry("Open", f"click or {keys['open']}", ""),
        entry("Flag", f"right click or {keys['flag']}", ""),
        entry("Move", " ".join(keys[way] for way in ("left", "up", "down", "right")), ""),
    ]


def welcome(session: Session, keys: Keymap) -> Note:
    """What kind of game this is, and until the player's first win, how to play it."""
    setup, best = session.attempt.record.setup, session.attempt.best_before
    grid = setup.board.grid
    said = list(describe_variant(grid))
    if setup.fair:
        said.append(FAIR_RULE)
    if session.daily:
        said.append("Everyone has this layout today, and the first try counts.")
    if not session.newcomer:
        note: Note = [Text(" ".join(said))] if said else []
        if best is not None and not session.daily:
            note.append([entry("Best", exact_time(best))])
        return note
    around = "around it, diagonals too" if grid.stencil == "king" else "among its neighbours"
    said.insert(0, f"Open every cell that is not a mine. A number counts the mines {around}.")
    if setup.no_guess:
        said.append("Logic alone can clear this board.")
    key = keys["learn" if keys.keys("learn") else "menu"]
    offer = Text.assemble("New to it? Press ", (key, "key"), " for lessons.")
    return [Text(" ".join(said)), controls(keys), offer]


def puzzles_added(session: Session, keys: Keymap) -> Note:
    """The note that a game's mistakes have become puzzles, if any have."""
    if not session.puzzles_added:
        return []
    key = keys["drill" if keys.keys("drill") else "menu"]
    added = f"{plural(session.puzzles_added, 'puzzle')} added."
    return [headed(added, "key", f"Press {key} to drill.")]


def paused(keys: Keymap) -> Note:
    """The note for a paused game."""
    return [headed("Paused.", "key", f"Press {keys['pause']} or click to go on.")]


def risk_legend(scene: Scene, size: TileSize) -> Note:
    """What the overlay's signs mean. Large tiles show figures, except away from the numbers."""
    return [notes.risk_legend(scene.drawn().risks, size)]


def ending(session: Session, keys: Keymap) -> Note:
    """What can be said once a game is over, apart from the coach's reason for a loss."""
    daily: Note = [[Text(line, "bold")]] if (line := session.daily_line) else []
    attempt, figures = session.attempt, session.attempt.record.figures
    main, further = _split_figures(figures)
    if attempt.game.lost:
        play_on = f"{attempt.ruling} Press {keys['undo']} to play on from just before."
        pace = main if figures and figures.estimated_seconds else []
        return [*daily, Text(play_on.strip(), "faint"), *pace]
    if daily:  # The share code would give the layout away.
        return [Text("You won!", "good"), *daily, *main, *further]
    offer: Note = []
    if level := level_on_offer(session.next_setup, session.host.saver):
        offer = [headed(f"Ready for {level}?", "key", f"Press {keys['next_level']}.")]
    return [_win(attempt), *offer, *main, *_share(attempt.layout, keys), *further]


def before_the_loss(keys: Keymap) -> Text:
    """The note for a lost game that is shown as it stood before its last move."""
    return Text(f"This is just before the loss: {keys['undo']} plays on from here.", "faint")


def _win(attempt: HostedAttempt) -> Text:
    """That a game was won, and what the win counts for."""
    record = attempt.record
    best = "" if attempt.best_before is None else exact_time(attempt.best_before)
    remark: str | tuple[str, str] = ""
    if record.result is Result.LOST:
        remark = "The loss that you undid stays on record."
    elif record.practice:
        reasons = listed(words for reason, words in _REASONS.items() if reason in record.practice)
        remark = f"With {reasons}, it is practice."
    elif attempt.new_best:
        remark = f"New best time!{f' It was {best}.' if best else ''}", "key"
    elif best:
        remark = f"Your best is {best}."
    return headed("You won!", "good", remark)


def all_figures(figures: Figures | None) -> Note:
    """A game's figures, once they are known."""
    return [[entry(*pair) for pair in scorecard(figures)]] if figures else []


def _split_figures(figures: Figures | None) -> tuple[Note, Note]:
    """The few figures that any player reads, and those that are for speed players."""
    if figures is None:
        return [], []
    pairs = scorecard(figures)
    main = [entry(*pair) for pair in pairs if pair[0] in _MAIN_FIGURES]
    main.append(entry("Efficiency", f"{figures.ioe or 0:.0%}"))
    return [main], [[entry(*pair) for pair in pairs if pair[0] not in _MAIN_FIGURES]]


def _share(layout: Layout, keys: Keymap) -> Note:
    """The share code, where it is short enough to read."""
    from sapper.formats.share_code import write_code

    # A code spends a bit or more on each mine, so a huge one need not be written to be ruled out.
    code = write_code(layout) if layout.mine_total < 6 * LONGEST_CODE else ""
    if not 0 < len(code) <= LONGEST_CODE:
        return [Text(f"The share code is too long to show: {keys['copy']} copies it.", "faint")]
    return [[Text("Share code", "faint"), Text(code)]]


def top_line(session: Session) -> tuple[list[Text], Text, Text]:
    """What game this is, its counters, and the cursor."""
    attempt, cursor = session.attempt, session.cursor
    record, game = attempt.record, attempt.game
    given = Practice.LAYOUT in record.practice
    luckless = record.setup.no_guess or record.setup.fair
    labels = [
        Text(f"Daily {session.daily}" if session.daily else record.setup.board.title, "bold"),
        Text("as given" if given else record.setup.label, "good" if luckless else ""),
        *([Text("practice", "faint")] if record.practice and not session.daily else []),
        *([Text("not saved", "bad")] if session.host.saver.trouble else []),
    ]
    where = Text(f"{cell_name(cursor):>3}", "key")
    risk = Text() if attempt.paused else risk_at(session.coach, cursor)
    return labels, counters(game, attempt.seconds), risk + where


def risk_at(coach: Coach, cell: Cell) -> Text:
    """A covered cell's risk for the top line, while the overlay is on."""
    risk = coach.analysis.risk(cell) if coach.analysis and coach.game[cell] not in DIGITS else None
    return Text() if risk is None else Text.assemble(figure("Risk", _exactly(risk)), "  ")


def main_actions(session: Session) -> Sequence[tuple[str, str]]:
    """The actions for the footer, each with its name."""
    game, coach = session.attempt.game, session.coach
    if not game.over:
        return (*proof_actions(coach), *_IN_PLAY)
    after_a_loss = (("undo", "undo"), ("why", "why")) if game.lost else ()
    copy = ("copy", "copy result" if session.daily else "copy code")
    first = (*proof_actions(coach), *after_a_loss, *_AT_THE_END)
    if session.puzzles_added and not session.daily:  # The note may have no room to say so.
        # A narrow window drops what comes just before help and quit.
        return (*first, ("drill", "drill it"), *_ALWAYS[:-2], copy, *_ALWAYS[-2:])
    return (*first, copy, *_ALWAYS)


def proof_actions(coach: Guide) -> Sequence[tuple[str, str]]:
    """The actions for the footer while a proof is watched."""
    return _IN_A_PROOF if coach.step else ()


def _exactly(risk: float) -> str:
    """A risk to a tenth of a percent, unless that would make it look certain."""
    return f"{risk:.1%}" if 0.001 <= risk <= 0.999 else percent(risk)
