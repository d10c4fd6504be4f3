"""The `sapper` program: find the command, run it, and turn what goes wrong into one line."""

import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from sapper.cli.output import ExitCode, tell
from sapper.core.errors import ContradictionError, GaveUp, SapperError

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
        reads_stdin = getattr(args, "file", "") in (None, "-")
        if reads_stdin and not getattr(args, "clipboard", False) and sys.stdin.isatty():
            tell(f"type or paste the board, then press {_END_OF_INPUT} on an empty line")
        return int(args.run(args) or ExitCode.DONE)
    finally:
        sys.stdout.flush()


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
    with suppress(OSError):  # A stream that is no file has nothing to fail on.
        descriptor = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
