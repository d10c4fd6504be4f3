"""What the arcade's questions have in common."""

from sapper.core.errors import InputError
from sapper.core.words import quoted
from sapper.prompt.colours import TITLE
from sapper.prompt.terminal import Quit, Terminal


def quit_on_q(answer: str) -> str:
    """An answer in lower case and without spaces around it, unless it is `q`."""
    answer = answer.strip().lower()
    if answer == "q":
        raise Quit
    return answer


def numbered(terminal: Terminal, *choices: str) -> list[str]:
    """The lines of a menu."""
    return [
        f"  {terminal.paint(f'{number}.', TITLE)} {choice}"
        for number, choice in enumerate(choices, 1)
    ]


def refusal(typed: str, kind: str, wanted: str) -> InputError:
    """The error for an answer that is not what was asked for."""
    problem = f"{quoted(typed.strip())} is not {kind}" if typed.strip() else "nothing was typed"
    return InputError(f"{problem}: give {wanted}")
