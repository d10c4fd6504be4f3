"""The `sapper` program: find the command, run it, and turn what goes wrong into one line."""

import io
import os
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, TextIO

from sapper.cli.output import ExitCode, tell
from sapper.core.errors import ContradictionError, GaveUp, SapperError

if TYPE_CHECKING:
    from argparse import Namespace

#: The arguments that name a file to read. The one that names a file to write is `output`.
_INPUTS = ("file", "game", "layout")
_END_OF_INPUT = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit code."""
    _prepare_streams()
    # A screenshot's matrices are so small that more threads would only slow its reading.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt:
        return ExitCode.INTERRUPTED
    except BrokenPipeError:
        _abandon_output()
        return ExitCode.DONE
    except OSError as error:
        _abandon_output()
        tell(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
    except MemoryError:
        tell("there is not enough memory for this")
    except SapperError as error:
        tell(str(error))
        codes = {GaveUp: ExitCode.GAVE_UP, ContradictionError: ExitCode.NO}
        return codes.get(type(error), ExitCode.BAD_INPUT)
    return ExitCode.BAD_INPUT


def _run(argv: list[str]) -> int:
    # This import is most of the start-up, so it comes where `main` catches Ctrl-C.
    from sapper.cli.parser import parse_arguments

    try:
        args = parse_arguments(argv)
        _check_outputs(args)
        reads_stdin = getattr(args, "file", "") in (None, "-")
        if reads_stdin and not getattr(args, "clipboard", False) and sys.stdin.isatty():
            tell(f"type or paste the board, then press {_END_OF_INPUT} on an empty line")
        return int(args.run(args) or ExitCode.DONE)
    finally:
        sys.stdout.flush()


def _check_outputs(args: "Namespace") -> None:
    """Refuse, before any work, a command that would write over its input or a stored file."""
    given = vars(args)
    outputs = [given["output"]] if given.get("output") not in (None, "-") else []
    # After `>>`. A file that `>` named is empty by now, and has nothing left to lose.
    outputs += [file for file in _descriptor(sys.stdout) if os.fstat(file).st_size]
    if not (outputs or given.get("leaderboard")):
        return
    from sapper.store.folders import check_output

    inputs = [given[name] for name in _INPUTS if given.get(name)] + _descriptor(sys.stdin)
    if given.get("clipboard"):
        from sapper.formats.clipboard import copied_files

        inputs += copied_files()
    for output in outputs:
        check_output(output, inputs)
    if given.get("leaderboard"):
        scores = os.path.expanduser(args.leaderboard)  # noqa: PTH111 (never raises)
        check_output(scores, inputs, leaderboard=True)


def _descriptor(stream: TextIO) -> list[int]:
    """Return a stream's file descriptor in a list, which is empty if the stream is no file."""
    try:
        return [stream.fileno()]
    except OSError:
        return []


def _prepare_streams() -> None:
    """Stand in for any stream that is closed, and let no character make printing fail."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # The caller closed it.
            # pylint: disable-next=consider-using-with
            setattr(sys, name, open(os.devnull, mode, encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper) and mode == "w":
            stream.reconfigure(errors="replace")


def _abandon_output() -> None:
    """Python flushes once more on its way out, and would print a traceback if that failed too."""
    for descriptor in _descriptor(sys.stdout):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
