"""What the benchmarks share: timing, and one way to print a result beside its target."""

import time
from collections.abc import Callable


def best_of(repeats: int, work: Callable[[], object]) -> float:
    """The seconds that the quickest of several runs took."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def report(what: str, figure: str, target: str = "", met: bool | None = None) -> None:
    """Print one line of results."""
    verdict = "" if met is None else "met" if met else "MISSED"
    print(f"{what:<52} {figure:<44} {target:<22} {verdict}".rstrip(), flush=True)
