"""Playing on from a place in a replay."""

from dataclasses import replace

from sapper.core.replay import Practice, Replay
from sapper.core.setup import Setup
from sapper.play.host import Host, Saver
from sapper.play.record import Record
from sapper.play.session import Session
from sapper.play.view import Command, Label, Notice, Option, Status, options

_ELSEWHERE = ("menu", "stats", "daily", "next_level", "learn", "drill", "copy")


class PlayOn(Session):
    """A practice game that begins with some of a replay's moves.

    It is not saved, or those moves would be in the history twice. When the player is done, it
    makes the request `close`.
    """

    def __init__(self, replay: Replay, place: int, host: Host) -> None:
        """Begin after `place` events, at which the game must not be over."""
        self._replay, self._place = replay, place
        super().__init__(self._first_record(), host._replace(saver=Saver()))
        self._newcomer = False
        self._welcome()

    def _first_record(self) -> Record:
        layout, events = self._replay.layout, list(self._replay.events[: self._place])
        record = Record(Setup.of_layout(layout), layout, events, {Practice.LAYOUT})
        record.seconds = events[-1].seconds if events else 0.0
        record.clicks = sum(bool(move) for _, move in events)
        return record

    def _welcome(self) -> None:
        tip = "{retry} starts here again, and {back} goes back to the replay."
        self.say(Notice("It is practice, and is not saved.", "Your turn.", "key", tip=tip))

    def _take(self, command: Command) -> None:
        nothing_to_put_away = not (self.adviser.stage or self.adviser.step or self.attempt.paused)
        if command.name in ("quit", "replay") or (command.name == "back" and nothing_to_put_away):
            self._requests.append(Command("close"))
        elif command.name not in _ELSEWHERE:
            super()._take(command)

    def _do_retry(self) -> None:
        self._leave()
        self._load(self._first_record())
        self._welcome()

    def _do_new(self) -> None:
        self._do_retry()

    def _status(self) -> Status:
        status = super()._status()
        start = Label(f"from move {self._place}", tone="")
        return replace(status, labels=(status.labels[0], start, *status.labels[2:]))

    def _options(self) -> tuple[Option, ...]:
        left_out = (*_ELSEWHERE, "new", "retry", "replay", "help", "quit")
        kept = tuple(it for it in super()._options() if it.command not in left_out)
        return kept + options(retry="again", help="help", quit="replay")
