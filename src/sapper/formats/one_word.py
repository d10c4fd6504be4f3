"""Finding a share code, game ID or link among whatever else a text says."""

import re

from sapper.core.errors import FormatError
from sapper.core.text.sheet import FILLER
from sapper.formats.document import Document

_SIGNATURE = re.compile("[A-Z][a-z]{2,}")


def words_in(document: Document, pattern: re.Pattern[str]) -> list[str]:
    """The different matches of a pattern; or the one that a narrow window broke into lines."""
    lines = [stripped for line in document.sheet.lines if (stripped := line.strip(FILLER))]
    if (
        len(lines) > 1
        and pattern.match(lines[0])
        and not any(pattern.match(line) or _SIGNATURE.fullmatch(line) for line in lines[1:])
        and pattern.fullmatch(whole := "".join(lines))
    ):
        return [whole]
    # Each kind of word has one of these; passing over lines with none speeds up a large board.
    lines = [line for line in lines if any(sign in line for sign in ":#=pP")]
    return list(dict.fromkeys(match[0] for line in lines for match in pattern.finditer(line)))


def only_word(document: Document, pattern: re.Pattern[str], what: str) -> str:
    """The one match of a pattern."""
    words = words_in(document, pattern)
    if len(words) != 1:
        found = f"{len(words):,} different ones" if words else "none"
        raise FormatError(f"one {what} is wanted, and this holds {found}")
    return words[0]
