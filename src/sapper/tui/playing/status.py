"""What the game's top line and footer say."""

from collections.abc import Sequence

from rich.text import Text

from sapper.core.cell import cell_name
from sapper.core.game import Game
from sapper.core.position import DIGITS
from sapper.core.words import percent
from sapper.store.record import Practice
from sapper.tui.playing.notes import counters, figure
from sapper.tui.playing.play import Play

_ALWAYS = (("menu", "menu"), ("stats", "stats"), ("help", "help"), ("quit", "quit"))
_IN_PLAY = (
    *(("flag", "flag"), ("hint", "hint"), ("overlay", "risk"), ("undo", "undo")),
    *(("pause", "pause"), ("new", "new"), *_ALWAYS),
)
_AT_THE_END = (("new", "new"), ("retry", "retry"), ("replay", "review"), ("copy", "copy code"))


def top_line(play: Play) -> tuple[list[Text], Text, Text]:
    """What game this is, its counters, and the cursor."""
    sitting, cursor, analysis = play.sitting, play.cursor, play.coach.analysis
    record, game = sitting.record, sitting.game
    given = Practice.LAYOUT in record.practice
    labels = [
        Text(record.kind.title, "bold"),
        Text("as given" if given else record.kind.dealing, "good" * record.kind.no_guess),
        *([Text("practice", "faint")] if record.practice else []),
        *([Text("not saved", "bad")] if play.keeper.trouble else []),
    ]
    where = Text(f"{cell_name(cursor):>3}", "key")
    if analysis and game[cursor] not in DIGITS and not sitting.paused:
        where = Text.assemble(figure("Risk", _exactly(analysis.risk(cursor))), "  ", where)
    return labels, counters(game, sitting.seconds), where


def main_actions(game: Game) -> Sequence[tuple[str, str]]:
    """The actions for the footer, each with its name."""
    if not game.over:
        return _IN_PLAY
    return (*([("undo", "undo")] if game.lost else []), *_AT_THE_END, *_ALWAYS)


def _exactly(risk: float) -> str:
    """A risk to a tenth of a percent, unless that would make it look certain."""
    return f"{risk:.1%}" if 0.001 <= risk <= 0.999 else percent(risk)
