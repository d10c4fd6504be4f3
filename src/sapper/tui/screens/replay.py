"""The replay's screen: a game played back, with the verdict on each move."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from sapper.core.errors import SapperError
from sapper.core.replay import Replay
from sapper.core.words import sentence
from sapper.play import jobs
from sapper.play.coach import better_move
from sapper.play.host import Host
from sapper.play.playback import Playback
from sapper.tui.appearance import Appearance
from sapper.tui.board.scene import Scene
from sapper.tui.notes import Note, counters, figure, headed
from sapper.tui.screens.board_screen import BoardScreen

if TYPE_CHECKING:
    from sapper.solver.verdicts import Judgement, Review

_FRAME = 0.05
_STYLES = {"safe": "good", "blunder": "bad", "needless guess": "bad"}
_SAME_AS = {"open": "pause", "up": "faster", "down": "slower", "back": "quit"}


class ReplayScreen(BoardScreen):
    """Plays at once; the verdicts join in when the worker has them."""

    def __init__(self, replay: Replay, host: Host, appearance: Appearance) -> None:
        self.playback = Playback(replay)
        super().__init__(Scene(self.playback.game, self.playback.cell), appearance)
        self._clock, self._worker = host.clock, host.worker
        self._review: Review | None = None
        self._no_verdict = "Judging the moves..."
        self._last_frame = self._clock()

    def on_mount(self) -> None:
        work = partial(jobs.review, self.playback.replay)
        self._worker.ask("review", work, self._reviewed, self._not_reviewed)
        self._last_frame = self._clock()
        self.set_interval(_FRAME, self._frame)

    def show(self) -> None:
        judgement = self._judgement
        self.scene.game = self.playback.game
        self.scene.marks = better_move(judgement) if judgement else {}
        if self.scene.cursor != self.playback.cell:
            self.go_to(self.playback.cell)
        super().show()

    def status(self) -> tuple[list[Text], Text, Text]:
        playback, game = self.playback, self.playback.game
        state = "playing" if playback.playing else "ended" if playback.ended else "paused"
        labels = [Text(game.board.title, "bold"), Text(f"Replay {state}")]
        moves = figure("Move", f"{playback.place}/{len(playback.replay.events)}")
        right = Text.assemble(moves, "  ", (f"{playback.speed:g}x", "key"))
        return labels, counters(game, playback.seconds), right

    def note(self) -> Note:
        playback, judgement, review = self.playback, self._judgement, self._review
        note: Note = []
        if judgement:
            verdict = Text(judgement.text)
            verdict.highlight_words([judgement.verdict], _STYLES.get(judgement.verdict, "key"))
            note.append(verdict)
        elif playback.place:
            note.append(
                Text(sentence(str(playback.replay.events[playback.place - 1].move or "undo")))
            )
        if review is None:
            note.append(Text(self._no_verdict, "faint"))
        elif playback.ended:
            note.append(headed("Review.", "key", " ".join(review.lessons)))
        return note

    def footer(self) -> Sequence[tuple[str, str]]:
        return (
            ("open", "pause" if self.playback.playing else "play"),
            *(("left", "back"), ("right", "step"), ("slower", "slower"), ("faster", "faster")),
            *(("next", "next guess"), ("far_right", "end"), ("quit", "close")),
        )

    def act(self, action: str) -> None:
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
        super().act(_SAME_AS.get(action, action))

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

    def _not_reviewed(self, error: SapperError) -> None:
        self._no_verdict = f"There are no verdicts: {error}."
        self.show()

    def _do_pause(self) -> None:
        self.playback.toggle()

    def _do_faster(self) -> None:
        self.playback.change_speed(1)

    def _do_slower(self) -> None:
        self.playback.change_speed(-1)

    def _do_quit(self) -> None:
        self._worker.drop("review")
        if self is self.app.screen_stack[0]:
            self.app.exit()
        else:
            self.dismiss()
