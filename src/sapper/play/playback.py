"""Playback: watching a replay, with the verdict on each move."""

from bisect import bisect_left, bisect_right
from dataclasses import replace
from itertools import accumulate, chain
from operator import attrgetter
from typing import TYPE_CHECKING

from sapper.core.errors import InputError
from sapper.core.game import Game
from sapper.core.replay import Replay, WastedClick
from sapper.core.words import quoted, whole_number
from sapper.drawing.scene import Mark, Scene, judgement_marks
from sapper.play.activity import CURSOR_MOVES, GESTURES, GameActivity
from sapper.play.adviser import ANSWER
from sapper.play.help import PLAY_ON_HELP, REPLAY_HELP
from sapper.play.host import Host
from sapper.play.play_on import PlayOn
from sapper.play.report import Report, about_pause
from sapper.play.view import (
    RISK_LEGEND,
    Command,
    Label,
    Notice,
    Option,
    Status,
    Timeline,
    View,
    options,
)

if TYPE_CHECKING:
    from sapper.solver.pauses import Pause

_SLOWEST, _FASTEST = 0.25, 16.0
_TRAIL_SECONDS, _LONGEST_TRAIL = 0.8, 200
_SECONDS = attrgetter("seconds")

_SAME_AS = {"open": "pause", "up": "faster", "down": "slower", "quit": "close"}


class Playback(GameActivity):  # pylint: disable=too-many-instance-attributes
    """Starts playing at once, and shows the verdicts when the worker has made them.

    The cursor's commands move through the replay, until the viewer asks why of a cell. After
    `play_on`, commands and views are those of the viewer's own game, until that is closed.
    """

    tick_seconds = 0.05
    help = REPLAY_HELP

    def __init__(self, replay: Replay, host: Host) -> None:
        super().__init__(host)
        self.replay = replay
        self._game = replay.game(0)
        self._place = 0  # How many events have been shown.
        self._seconds = 0.0
        self._speed = 1.0
        self.playing = True
        self._last_tick: float | None = None
        self._choosing = False  # The cursor is the viewer's, to ask why of a cell.
        self._pause: Pause | None = None  # The one that the viewer last went to.
        self._wasted = sorted(replay.wasted, key=_SECONDS)
        self._moves_before = list(accumulate((bool(it.move) for it in replay.events), initial=0))
        self._report = Report(replay, host, self._changed)
        self._settle()

    @property
    def game(self) -> Game:
        return self._game

    @property
    def played_on(self) -> bool:
        """Whether the viewer's own game is up, in place of the replay."""
        return self._inner is not None

    def tick(self) -> None:
        before, self._last_tick = self._last_tick, self.host.clock()
        if self.playing:
            self._advance(0 if before is None else self._last_tick - before)
        super().tick()

    def view(self) -> View:
        if self.played_on:
            return super().view()
        points = [] if self.adviser.stage else self.replay.path.between(self._lately, self._seconds)
        trail = tuple((row, col) for _, row, col in points[-_LONGEST_TRAIL:])
        return replace(super().view(), trail=trail)

    def close(self) -> None:
        super().close()
        self._report.close()

    def _inner_asks(self, request: Command) -> None:
        if request.name == "close":
            self._close_inner()
            self.help = REPLAY_HELP
        else:
            super()._inner_asks(request)

    def _take(self, command: Command) -> None:
        name = command.name
        if name in ("hint", "why") and self.game.won:  # It has nothing left to explain.
            self._seek(self._place - 1)
        if name in ("hint", "overlay", "hide"):
            self.playing = False
        if command.cell and name in (*GESTURES, "why"):
            self.cursor = command.cell
            self._ask_why()
        elif self._choosing and name in CURSOR_MOVES:
            super()._take(command)
            self._ask_why()
        elif (place := self._place_after(command)) is not None:
            self._seek(place)
        else:
            super()._take(command._replace(name=_SAME_AS.get(name, name)))

    def _settle(self) -> None:
        if not (self._choosing or self.adviser.stage):
            self._follow_moves()
        super()._settle()

    def _follow_moves(self) -> None:
        self.cursor = move.cell if (move := self.game.last_move) else self.grid.middle

    def _place_after(self, command: Command) -> int | None:
        """Return the place in the replay that a command leads to, if it leads to one."""
        if command.name == "seek":
            if (wanted := whole_number(command.value)) is None:
                raise InputError(f"{quoted(command.value)} is not a number of moves")
            return wanted
        place, end = self._place, len(self.replay.events)
        if command.name in ("next", "previous"):
            doubtful = self._report.risky_places
            if command.name == "next":
                return min((other for other in doubtful if other > place), default=end)
            return max((other for other in doubtful if other < place), default=0)
        places = {"left": place - 1, "right": place + 1, "far_left": 0, "far_right": end}
        return places.get(command.name)

    def _advance(self, seconds: float) -> None:
        """Play on for `seconds` of real time."""
        events, place = self.replay.events, self._place
        clock = self._seconds + seconds * self._speed
        while place < len(events) and events[place].seconds <= clock:
            place += 1
        self._seek(place)
        if not self._ended:
            self.playing, self._seconds = True, clock

    def _seek(self, place: int) -> None:
        """Go to just after the first `place` events, and pause there."""
        events = self.replay.events
        place = max(0, min(place, len(events)))
        self.playing, self._seconds = False, events[place - 1].seconds if place else 0.0
        if place == self._place:
            return
        if place < self._place:
            self._game, self._place = self.replay.game(0), 0
        for event in events[self._place : place]:
            event.apply(self._game)
        self._place, self._choosing = place, False
        self._follow_moves()
        self._position_changed()

    def _ask_why(self) -> None:
        self._choosing, self.playing = True, False
        super()._do_why()

    def _stop_asking(self) -> None:
        self._choosing = False
        self.adviser.put_away()

    def _do_why(self) -> None:
        """Begin with the cell of the next move: the one that was just opened needs no proof."""
        if not (self._choosing or self.adviser.stage or self.game.lost):
            coming = (move for _, move in self.replay.events[self._place :] if move)
            self.cursor = next(chain.from_iterable(map(self.game.targets, coming)), self.cursor)
        self._ask_why()

    def _do_pause(self) -> None:
        """Pause, or play on; at the end, from the beginning."""
        playing = not self.playing
        self._stop_asking()
        if self._ended:
            self._seek(0)
        self.playing = playing

    def _do_back(self) -> None:
        if self._choosing or self.adviser.stage:
            self._stop_asking()
        else:
            self._requests.append(Command("close"))

    def _do_next_pause(self) -> None:
        """Go to the longest pause, or from one to the next longest, and prove its move."""
        if pauses := self._report.pauses:
            following = pauses.index(self._pause) + 1 if self._pause else 0
            self._pause = pause = pauses[following % len(pauses)]
            self._seek(pause.move - 1)
            move = self.replay.events[self._place].move
            assert move is not None
            self.cursor = pause.cell or self.game.targets(move)[0]
            self.adviser.ask(ANSWER, self.cursor)

    def _do_play_on(self) -> None:
        """Let the viewer play from here; or if the game is over, from just before that."""
        self._seek(self._place)
        while self.game.over:
            self._seek(self._place - 1)
        self._stop_asking()
        self._hand_over(PlayOn(self.replay, self._place, self.host))
        self.help = PLAY_ON_HELP

    def _do_faster(self) -> None:
        self._speed = min(self._speed * 2, _FASTEST)

    def _do_slower(self) -> None:
        self._speed = max(self._speed / 2, _SLOWEST)

    @property
    def _ended(self) -> bool:
        return self._place == len(self.replay.events)

    @property
    def _lately(self) -> float:
        """The time from which the trail and wasted clicks show.

        While the replay is paused, it is early enough to take in all of the last move.
        """
        since, before = self._seconds - _TRAIL_SECONDS, self._place - 2
        if self.playing or before < 0:
            return since
        return min(since, self.replay.events[before].seconds)

    @property
    def _wasted_so_far(self) -> int:
        return bisect_right(self._wasted, self._seconds, key=_SECONDS)

    @property
    def _just_wasted(self) -> list[WastedClick]:
        first = bisect_left(self._wasted, self._lately, key=_SECONDS)
        clicks = self._wasted[first : self._wasted_so_far][-_LONGEST_TRAIL:]
        return [it for it in clicks if it.action and it.place <= self._place]

    @property
    def _protected(self) -> bool:
        return self.game.safe_left == self.grid.size - self.game.board.mine_total

    def _scene(self) -> Scene:
        adviser = self.adviser
        advising = adviser.stage or adviser.overlay
        judgement = None if advising else self._report.judgement(self._place)
        marks = judgement_marks(judgement) if judgement else adviser.marks
        if not (advising or self.game.over):
            marks = {it.cell: Mark.WASTED for it in self._just_wasted if it.cell} | marks
        return Scene.of_game(self._shown_game, marks, adviser.risks)

    def _status(self) -> Status:
        state = "playing" if self.playing else "ended" if self._ended else "paused"
        labels = Label(self.game.board.title), Label(f"Replay {state}", tone="")
        clicks = self._moves_before[self._place] + self._wasted_so_far
        timeline = Timeline(self._place, len(self.replay.events), self._speed, self._report.marks)
        status = self._counters(labels, self._seconds, clicks)
        return status if self._choosing else replace(status, timeline=timeline)

    def _notices(self) -> list[Notice]:
        if advice := self._advice:
            return [*self._about_the_pause(), advice]
        report, place = self._report, self._place
        # A replay may have only the total of its wasted clicks.
        wasted = self._wasted_so_far if self._wasted and self._wasted[0].action else None
        figures = report.summary() if self._ended else report.so_far(place, wasted)
        notices = [*report.about_move(place), *figures]
        return [*notices, RISK_LEGEND] if self.adviser.overlay else notices

    def _about_the_pause(self) -> list[Notice]:
        """Say how long the pause was, while the proof for it is on show."""
        pause, adviser = self._pause, self.adviser
        if not pause or pause.move != self._place + 1 or adviser.step or self._choosing:
            return []
        return [about_pause(pause)]

    def _options(self) -> tuple[Option, ...]:
        if self.adviser.step:
            return self.adviser.options
        if self._choosing:
            return options(left="and other arrows: ask about another cell", back="replay")
        return (
            *options(open="pause" if self.playing else "play", left="back", right="step"),
            *options(next="next guess", play_on="play from here"),
            *(options(next_pause="long pause") if self._report.pauses else ()),
            *options(hint="hint", why="why", overlay="risk", slower="slower", faster="faster"),
            *options(far_right="end", help="help", quit="close"),
        )
