"""The replay's screen: a game played back, with the verdict on each move."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING

from rich.table import Table
from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from sapper.core.errors import SapperError
from sapper.core.figures import Figures, measure
from sapper.core.grid import Cell, cell_name
from sapper.core.replay import Replay
from sapper.core.words import sentence
from sapper.play import jobs
from sapper.play.coach import LAST_STAGE, Coach
from sapper.play.host import Host, ignore
from sapper.play.marks import better_move
from sapper.play.playback import Playback
from sapper.tui import notes
from sapper.tui.appearance import Appearance
from sapper.tui.board.scene import Scene
from sapper.tui.keys import move_cursor
from sapper.tui.notes import Note, counters, figure, headed
from sapper.tui.screens.board_screen import BoardScreen
from sapper.tui.screens.dialogs import Box, TextDialog

if TYPE_CHECKING:
    from sapper.solver.pauses import Pause
    from sapper.solver.verdicts import Judgement, Review

_FRAME = 0.05
_STYLES = {"safe": "good", "blunder": "bad", "needless guess": "bad"}
_SAME_AS = {"open": "pause", "up": "faster", "down": "slower", "back": "quit"}
_KEYS = {
    "open": "play or pause",
    "left right": "a move back, or on",
    "far_left far_right": "the start, or the end with its review",
    "next previous": "the next guess or blunder, or the one before",
    "next_pause": "the longest pause and its proof; again for the next",
    "slower faster": "speed",
    "hint": "hint",
    "why": "why a cell is safe or a mine; the arrows choose another",
    "overlay": "the risk of each cell",
    "more step_back": "the next step of a proof, or the one before",
    "quit": "close the replay",
}


class _Keys(TextDialog):
    """The keys of a replay, since a narrow footer has room for only a few."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "help")

    def compose(self) -> ComposeResult:
        """Yield a line for each meaning, with the keys as the player has them."""
        keys, table = self.appearance.keys, Table.grid(padding=(0, 2))
        for actions, meaning in _KEYS.items():
            table.add_row(Text(" ".join(keys[it] for it in actions.split()), "bold"), meaning)
        with Box("Keys in a replay", "Esc close"):
            yield Static(table)


class ReplayScreen(BoardScreen):
    """Starts playing at once, and shows the verdicts when the worker has made them."""

    def __init__(self, replay: Replay, host: Host, appearance: Appearance) -> None:
        self.playback = Playback(replay)
        super().__init__(Scene(self.playback.game, self.playback.cell), appearance)
        self._clock, self._worker = host.clock, host.worker
        self._coach = Coach(self.playback, host, self.show)
        self._coached_place = 0
        self._choosing = False  # The cursor is the viewer's, to ask why of a cell.
        self._review: Review | None = None
        self._figures: Figures | None = None
        self._pause: Pause | None = None  # The one that the viewer last went to.
        self._no_verdict = "Judging the moves..."
        self._last_frame = self._clock()

    def on_mount(self) -> None:
        replay = self.playback.replay
        self._worker.ask("figures", partial(measure, replay), self._measured, ignore)
        work = partial(jobs.review, replay)
        self._worker.ask("review", work, self._reviewed, self._not_reviewed)
        self._last_frame = self._clock()
        self.set_interval(_FRAME, self._frame)

    @property
    def coach(self) -> Coach:
        return self._coach

    def put_cursor(self, cell: Cell) -> None:
        self.scene.cursor = cell

    def point(self, event: events.MouseEvent, cell: Cell | None) -> None:
        if cell and isinstance(event, events.MouseDown):
            self._ask_why(cell)

    def show(self) -> None:
        playback, coach, scene = self.playback, self.coach, self.scene
        if self._coached_place != playback.place:
            self._coached_place, self._choosing = playback.place, False
            coach.position_changed()
        judgement = None if coach.stage or coach.overlay else self._judgement
        scene.game, scene.risk = coach.game, coach.shading
        scene.marks = better_move(judgement) if judgement else coach.marks
        if scene.cursor != playback.cell and not (self._choosing or coach.stage):
            self.go_to(playback.cell)
        super().show()

    def status(self) -> tuple[list[Text], Text, Text]:
        playback, game = self.playback, self.playback.game
        state = "playing" if playback.playing else "ended" if playback.ended else "paused"
        labels = [Text(game.board.title, "bold"), Text(f"Replay {state}")]
        moves = figure("Move", f"{playback.place}/{len(playback.replay.events)}")
        right = Text.assemble(moves, "  ", (f"{playback.speed:g}x", "key"))
        if self._choosing:
            right = Text(cell_name(self.scene.cursor), "key")
        risk = notes.risk_at(self.coach, self.scene.cursor)
        return labels, counters(game, playback.seconds), risk + right

    def note(self) -> Note:
        playback, judgement, review = self.playback, self._judgement, self._review
        note: Note = []
        asked = self.coach.stage or self.coach.overlay or self._choosing
        if asked and (notice := self.coach.notice):
            return [*self._about_the_pause(), notes.notice(notice, self.appearance.keys)]
        if judgement:
            verdict = Text(judgement.text)
            verdict.highlight_words([judgement.verdict], _STYLES.get(judgement.verdict, "key"))
            note.append(verdict)
        elif playback.place:
            move = playback.replay.events[playback.place - 1].move
            note.append(Text(sentence(str(move or "undo"))))
        if review is None:
            note.append(Text(self._no_verdict, "faint"))
        elif playback.ended:
            note.append(headed("Review.", "key", " ".join(review.lessons)))
        if playback.ended:
            note += notes.all_figures(self._figures) + self._pause_list()
        if self.coach.overlay:
            note += notes.risk_legend(self.scene, self.places.size)
        return note

    def footer(self) -> Sequence[tuple[str, str]]:
        if self.coach.step:
            return notes.proof_actions(self.coach)
        if self._choosing:
            return ("left", "and other arrows: ask about another cell"), ("back", "replay")
        actions = [("open", "pause" if self.playback.playing else "play")]
        actions += [("left", "back"), ("right", "step"), ("next", "next guess")]
        if self._pauses:
            actions.append(("next_pause", "long pause"))
        actions += [("hint", "hint"), ("why", "why"), ("overlay", "risk")]
        actions += [("slower", "slower"), ("faster", "faster"), ("far_right", "end")]
        return [*actions, ("help", "help"), ("quit", "close")]

    def act(self, action: str) -> None:
        playback, coach = self.playback, self.coach
        if self._choosing and (cell := move_cursor(coach.game, self.scene.cursor, action)):
            self._ask_why(cell)
        elif action in ("back", "open", "pause") and (coach.stage or self._choosing):
            self._choosing = False
            coach.forget_hint()
            if action != "back":
                playback.toggle()
        elif action in ("hint", "why") and playback.game.won:
            playback.seek(playback.place - 1)  # A won game has nothing left to explain.
            self.show()
            self.act(action)
        else:
            if action in ("hint", "overlay", "help"):
                playback.playing = False
            self._seek(action)
            super().act(_SAME_AS.get(action, action))

    @property
    def _pauses(self) -> "tuple[Pause, ...]":
        return self._review.pauses if self._review else ()

    def _pause_list(self) -> Note:
        title = Text(f"Longest pauses ({self.appearance.keys['next_pause']})", "key")
        entries = [
            notes.entry(f"Move {pause.move}", f"{pause.seconds:.1f} s {pause.name}")
            for pause in self._pauses
        ]
        return [[title, *entries]] if entries else []

    def _about_the_pause(self) -> Note:
        """Say how long the pause was, while the proof for it is on show."""
        pause, coach = self._pause, self.coach
        if not pause or pause.move != self.playback.place + 1 or coach.step or coach.asked_why:
            return []
        split = f"about {pause.thought:.1f} s of thought and {pause.travel:.1f} s of travel"
        easiest = f" Easiest: {pause.name}." if pause.pattern else ""
        return [headed(f"Pause of {pause.seconds:.1f} s:", "key", f"{split}.{easiest}")]

    def _seek(self, action: str) -> None:
        playback = self.playback
        place, end = playback.place, len(playback.replay.events)
        judgements = self._review.judgements if self._review else {}
        doubtful = [index + 1 for index, judged in judgements.items() if judged.risk != 0]
        places = {
            "left": place - 1,
            "right": place + 1,
            "far_left": 0,
            "far_right": end,
            "next": min((other for other in doubtful if other > place), default=end),
            "previous": max((other for other in doubtful if other < place), default=0),
        }
        if action in places:
            playback.seek(places[action])

    def _ask_why(self, cell: Cell) -> None:
        self._choosing, self.playback.playing = True, False
        self.go_to(cell)
        self.coach.ask_why(cell)

    @property
    def _judgement(self) -> "Judgement | None":
        return self._review.judgements.get(self.playback.place - 1) if self._review else None

    def _frame(self) -> None:
        before, self._last_frame = self._last_frame, self._clock()
        if self.playback.playing:
            self.playback.advance(self._last_frame - before)
            self.show()

    def _reviewed(self, review: "Review") -> None:
        self._review = review
        self.show()

    def _measured(self, figures: Figures) -> None:
        self._figures = figures
        self.show()

    def _not_reviewed(self, error: SapperError) -> None:
        self._no_verdict = f"There are no verdicts: {error}."
        self.show()

    def _do_why(self) -> None:
        """Begin with the cell of the next move: the one that was just opened needs no proof."""
        playback, cell = self.playback, self.scene.cursor
        if not (self._choosing or self.coach.stage or playback.game.lost):
            coming = (move for _, move in playback.replay.events[playback.place :] if move)
            cell = next(chain.from_iterable(map(playback.game.targets, coming)), cell)
        self._ask_why(cell)

    def _do_pause(self) -> None:
        self.playback.toggle()

    def _do_next_pause(self) -> None:
        """Go to the longest pause, or from one to the next longest, and show the easiest proof."""
        pauses = self._pauses
        if not pauses:
            return
        following = pauses.index(self._pause) + 1 if self._pause else 0
        self._pause = pause = pauses[following % len(pauses)]
        self.playback.seek(pause.move - 1)
        self.show()
        self.coach.forget_hint()
        for _ in range(LAST_STAGE):
            self.coach.next_stage()
        self.go_to(pause.cell or self.playback.cell)

    def _do_help(self) -> None:
        self.app.push_screen(_Keys(self.appearance))

    def _do_faster(self) -> None:
        self.playback.change_speed(1)

    def _do_slower(self) -> None:
        self.playback.change_speed(-1)

    def _do_quit(self) -> None:
        self._worker.drop("review", "figures")
        self.coach.dismiss()
        if self is self.app.screen_stack[0]:
            self.app.exit()
        else:
            self.dismiss()
