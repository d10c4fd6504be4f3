"""The game's clock."""

from time import monotonic


class Clock:
    """A stopwatch."""

    def __init__(self, seconds: float = 0.0) -> None:
        self._before = seconds
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        """Its reading, to the millisecond."""
        running = 0.0 if self._since is None else monotonic() - self._since
        return round(self._before + running, 3)

    def run(self, running: bool) -> None:
        """Let it run, or stop it."""
        if not running:
            self._before, self._since = self.seconds, None
        elif self._since is None:
            self._since = monotonic()


def clock_face(seconds: float) -> str:
    """`0:07`, `12:34`, `1:02:03`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def exact_time(seconds: float) -> str:
    """`31.20 s`."""
    return f"{seconds:.2f} s"
