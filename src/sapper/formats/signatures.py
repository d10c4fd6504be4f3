"""How a share code, a game ID and a link look. Each may be given in place of a file's name."""

import re

CODE = re.compile(r"(?<![\w/.-])(?i:sap)([0-9])([\w-]{4,}+)(?!\.\w)")
#: An ID whose size is one number, as in `9:...`, must begin its line: a title may hold 12:30.
ID = re.compile(
    r"(?<![\w.])[0-9]++x[0-9]++[a-z0-9]*+(?:(?::|%3a)[\w,%]*\w|#[0-9]+$|%23\w+|:$)"
    r"|^[0-9]++[a-z0-9]*+:(?:[0-9]+,[0-9]+,)?(?:[mur][\w,]+|[0-9a-f]+$)",
    re.IGNORECASE,
)
LINK = re.compile(
    r"^https?://[^\s,;]*+|(?<!\w)\??(?:[bm]|analysis)=[\w&=;%+-]*+|\?mines\w*+/[\w./:]*+",
    re.IGNORECASE,
)


def holds_a_board(word: str) -> bool:
    """Whether a word looks like a share code, a game ID or a link."""
    return bool(CODE.fullmatch(word) or ID.match(word) or LINK.search(word))
