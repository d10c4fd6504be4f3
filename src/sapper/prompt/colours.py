"""The colours of both games. They are the terminal's own sixteen, so they suit its theme."""

BOLD = "1"
DIM = "2"
UNDERLINED = "4"
REVERSED = "7"
RED = "31"
GREEN = "32"
YELLOW = "33"
MAGENTA = "35"
CYAN = "36"
BLUE = "94"

TITLE = f"{BOLD};{CYAN}"
GOOD = f"{BOLD};{GREEN}"
BAD = f"{BOLD};{RED}"


def painted(text: str, *styles: str) -> str:
    """`text` between the codes that turn these styles on and off."""
    codes = ";".join(filter(None, styles))
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text
