"""Playback: a replay, and how far into it the viewer is."""

from sapper.core.grid import Cell
from sapper.core.replay import Practice, Replay

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0)


class Playback:
    """`game` is the game after `place` events, at `seconds` on its clock."""

    fair = False  # Its moves are all made, so no rule is left to decide one.

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.game = replay.game(0)
        self.place = 0
        self.seconds = 0.0
        self.speed = 1.0
        self.playing = True

    @property
    def ended(self) -> bool:
        """Whether every event has been shown."""
        return self.place == len(self.replay.events)

    @property
    def cell(self) -> Cell:
        """Where the latest move that stands was made."""
        move = self.game.last_move
        return move.cell if move else self.game.grid.middle

    @property
    def protected(self) -> bool:
        """Whether no cell is open yet, so that there is nothing to reason from."""
        return self.game.safe_left == self.game.grid.size - self.game.board.mine_total

    def use_help(self, _reason: Practice, /) -> None:
        """Do nothing, since help with a game that is over costs nothing."""

    def advance(self, seconds: float) -> None:
        """Play on for `seconds` of real time."""
        events, place = self.replay.events, self.place
        clock = self.seconds + seconds * self.speed
        while place < len(events) and events[place].seconds <= clock:
            place += 1
        self.seek(place)
        self.playing = not self.ended
        self.seconds = self.seconds if self.ended else clock

    def seek(self, place: int) -> None:
        """Go to just after the first `place` events, and pause there."""
        events = self.replay.events
        place = max(0, min(place, len(events)))
        if place < self.place:
            self.game, self.place = self.replay.game(0), 0
        for event in events[self.place : place]:
            event.apply(self.game)
        self.place, self.playing = place, False
        self.seconds = events[place - 1].seconds if place else 0.0

    def toggle(self) -> None:
        """Pause, or play on; at the end, from the beginning."""
        playing = not self.playing
        if self.ended:
            self.seek(0)
        self.playing = playing

    def change_speed(self, steps: int) -> None:
        """Go `steps` speeds faster; or slower, if that is negative."""
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + steps, len(SPEEDS) - 1))]
