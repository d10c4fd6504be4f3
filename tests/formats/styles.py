"""Real boards, written out in many people's signs and table forms.

`python -m tests.formats.styles BOARDS [SEED]` reads so many of them back, and counts the results.
"""

import json
import random
import re
import sys
from collections import Counter

from sapper.core.board import Board
from sapper.core.dealing import deal
from sapper.core.errors import InputError
from sapper.core.game import Game
from sapper.core.grid import Grid, row_name
from sapper.formats.document import Given
from tests.formats.boards import read_content

#: The signs for covered, zero and a flag.
POSITION_SIGNS = [
    *("- 0 F", "? 0 F", "# 0 M", "x 0 !", ". 0 F", "H 0 F", "_ 0 f", "# . F", "? . !", "- _ F"),
    *("# - F", ". - ?", ". 0 x", "? - *", ". / *", "* 0 F", "* . F", "X . @", "O 0 X", "E B M"),
    *("■ · ⚑", "□ . P", "⬜ 0 🚩", "🟦 ⬜ 🚩", "~ 0 F", "U 0 F", "$ 0 F"),
    *("- blank F", "# blank F", ". blank ?", "· blank ⚑", "blank 0 F"),
    *("-1 0 -2", "10 0 11", "9 0 F", "None 0 F", "NaN 0 -2"),
]
#: The signs for a mine and a safe cell; or, after `+`, for a mine and a zero among numbers.
LAYOUT_SIGNS = [
    *("* .", "x .", "X O", "# .", "M X", "M E", "* -", "* _", "* ·", "* o", "* 0", "@ ."),
    *("1 0", "9 0", "-1 0", "True False", "💣 ⬜", "* blank", "x blank"),
    *("+ * 0", "+ * .", "+ 9 0", "+ -1 0", "+ X 0", "+ M .", "+ 💣 0", "+ * blank"),
]
_NAMES = "zero one two three four five six seven eight".split()  # noqa: SIM905


def _joined(rows, between, left="", right=""):
    return [left + between.join(row) + right for row in rows]


def _aligned(rows, gap=" "):
    width = max(len(cell) for row in rows for cell in row)
    return [gap.join(cell.rjust(width) for cell in row) for row in rows]


def _labelled(rows, columns, lines):
    head = ["", *map(columns, range(len(rows[0])))]
    return [head, *([lines(number), *row] for number, row in enumerate(rows))]


def _literal(cell):
    return cell if cell.lstrip("-").isdigit() or cell in ("None", "True", "False") else repr(cell)


def _markdown(rows, rule="---"):
    lines = _joined(rows, " | ", "| ", " |")
    return [lines[0], "|" + f"{rule}|" * len(rows[0]), *lines[1:]]


def _grid(rows, corner, across, down):
    lines = [f"{down} {line} {down}" for line in _aligned(rows, f" {down} ")]
    rule = "".join(corner if sign == down else across for sign in lines[0])
    return [rule, *(it for line in lines for it in (line, rule))]


def _boxed(lines, corners="++++", across="-", down="|"):
    rule = across * len(lines[0])
    body = _joined(([line] for line in lines), "", down, down)
    return [corners[0] + rule + corners[1], *body, corners[2] + rule + corners[3]]


def _from_one(number):
    return str(number + 1)


def _chess(rows):
    return _aligned(
        _labelled(rows, lambda col: row_name(col).lower(), lambda n: str(len(rows) - n))
    )


def _emoji(cell):
    return f":{_NAMES[int(cell)]}:" if cell in "012345678" else {"💣": ":bomb:"}.get(cell, cell)


#: Each form, and whether it has room for signs of several characters and for blanks.
FORMS = {
    "compact": (lambda rows: _joined(rows, ""), False, True),
    "spaced": (_aligned, True, False),
    "unaligned": (lambda rows: _joined(rows, " "), True, False),
    "csv": (lambda rows: [",".join(cell.strip() for cell in row) for row in rows], True, True),
    "tsv": (lambda rows: ["\t".join(cell.strip() for cell in row) for row in rows], True, True),
    "python": (lambda rows: [f"[{','.join(map(_literal, row))}]," for row in rows], True, True),
    "assigned": (
        lambda rows: [
            "board = [",
            *(f"    [{', '.join(map(_literal, row))}],  # a row" for row in rows),
            "]",
        ],
        True,
        True,
    ),
    "json": (
        lambda rows: json.dumps({"board": rows}, indent=1, ensure_ascii=False).split("\n"),
        True,
        True,
    ),
    "strings": (lambda rows: [repr(_joined(rows, ""))], False, True),
    "numpy": (
        lambda rows: ("[[" + "]\n [".join(" ".join(map(_literal, r)) for r in rows) + "]]").split(
            "\n"
        ),
        True,
        True,
    ),
    "frame": (lambda rows: _aligned(_labelled(rows, str, str), "  "), True, True),
    "frame as csv": (lambda rows: _joined(_labelled(rows, str, str), ","), True, True),
    "from one": (lambda rows: _aligned(_labelled(rows, _from_one, _from_one)), True, True),
    "lettered": (lambda rows: _aligned(_labelled(rows, _from_one, row_name)), True, True),
    "spreadsheet": (lambda rows: _joined(_labelled(rows, row_name, _from_one), "\t"), True, True),
    "chess": (_chess, True, True),
    "top labels": (
        lambda rows: _joined([list(map(str, range(len(rows[0])))), *rows], ","),
        True,
        False,
    ),
    "left labels": (
        lambda rows: [f"{n}: {line}" for n, line in enumerate(_aligned(rows))],
        True,
        False,
    ),
    "left bar": (
        lambda rows: [f"{n + 1:2}|{''.join(row)}|" for n, row in enumerate(rows)],
        False,
        False,
    ),
    "markdown": (_markdown, True, True),
    "centred markdown": (lambda rows: _markdown(rows, ":-:"), True, True),
    "empty heading": (lambda rows: _markdown([[" "] * len(rows[0]), *rows]), True, False),
    "labelled markdown": (lambda rows: _markdown(_labelled(rows, str, str)), True, True),
    "grid": (lambda rows: _grid(rows, "+", "-", "|"), True, True),
    "drawn grid": (
        lambda rows: _grid(_labelled(rows, _from_one, row_name), "┼", "─", "│"),
        True,
        True,
    ),
    "box": (lambda rows: _boxed(_joined(rows, "")), False, True),
    "drawn box": (
        lambda rows: _boxed([f" {it} " for it in _aligned(rows)], "┌┐└┘", "─", "│"),
        True,
        False,
    ),
    "ruled labels": (
        lambda rows: [
            "   | " + " ".join(str(col % 10) for col in range(len(rows[0]))),
            "---+" + "--" * len(rows[0]),
            *(f"{n:2} | {' '.join(row)}" for n, row in enumerate(rows)),
        ],
        False,
        True,
    ),
    "tight labels": (
        lambda rows: [
            "  |" + "".join(str((col + 1) % 10) for col in range(len(rows[0]))) + "|",
            "--|" + "-" * len(rows[0]) + "|",
            *(f"{n + 1:2}|{''.join(row)}|" for n, row in enumerate(rows)),
            "--|" + "-" * len(rows[0]) + "|",
        ],
        False,
        True,
    ),
    "boxes": (lambda rows: _joined(rows, "][", "[", "]"), False, True),
    "quoted": (lambda rows: _joined(rows, " ", "> "), False, False),
    "spoilers": (
        lambda rows: ["".join(f"||{_emoji(it)}||" for it in row) for row in rows],
        False,
        False,
    ),
    "keycaps": (
        lambda rows: ["".join(it + "\ufe0f\u20e3" * it.isdigit() for it in row) for row in rows],
        False,
        False,
    ),
}
SURROUNDINGS = [
    lambda lines, _total: lines,
    lambda lines, _total: ["Any ideas?", "", *lines, "", "Thanks in advance"],
    lambda lines, _total: ["My game", "=======", *lines],
    lambda lines, _total: ["Stuck again today", "-----------------", "", *lines],
    lambda lines, _total: ["```text", *lines, "```"],
    lambda lines, total: [f"{total} mines", *lines],
    lambda lines, total: [*lines, "", f"Total mines: {total}"],
]


def played(dice):
    """A game on an oblong board, some way in, with a few mines flagged."""
    grid = Grid(dice.randint(5, 12), dice.randint(4, 11))
    while True:
        start = dice.choice(list(grid))
        game = Game(deal(Board(grid, grid.size // 6), start, dice))
        for cell in dice.sample(sorted(set(grid) - game.layout.mines), dice.randint(0, 3)):
            game.open(cell)
        seen = [
            it
            for it in sorted(game.layout.mines)
            if any(game[n].isdigit() for n in grid.neighbours(it))
        ]
        for cell in dice.sample(seen, min(len(seen), dice.randint(0, 3))):
            game.flag(cell)
        if not game.over:
            return game


def written(rows, signs, form, dice, total):
    """Rows in other signs and some form, as a file's bytes; None if they do not go together."""
    draw, takes_words, takes_blanks = FORMS[form]
    signs = {own: " " if sign == "blank" else sign for own, sign in signs.items()}
    if (max(map(len, signs.values())) > 1 and not takes_words) or (
        " " in signs.values() and not takes_blanks
    ):
        return None
    lines = draw([[signs.get(sign, sign) for sign in row] for row in rows])
    return "\n".join([*dice.choice(SURROUNDINGS)(lines, total), ""]).encode()


def offered(error):
    """Each value of `signs=` that a message offers."""
    return [found[2] for found in re.finditer(r"""signs=(["'])(.+?)\1""", str(error))]


def _read_back(data, wanted, given, is_right):
    """`right`; `asked`, if one of the `signs=` that are offered is right; `refused` or `wrong`."""
    try:
        return "right" if is_right(read_content(data, wanted, given)) else "wrong"
    except InputError as error:
        choices = offered(error) if given.signs is None else []
    results = [_read_back(data, wanted, given._replace(signs=it), is_right) for it in choices]
    return "asked" if "right" in results else "refused"


def read_position_back(game, signs, form, dice):
    """How a position reads back, and its text. It is right with every open cell and no mine."""
    shown, total = game.position, game.board.mine_total
    data = written(shown.rows, dict(zip("-0F", signs.split(), strict=True)), form, dice, total)

    def is_right(content):
        found, true = (
            [row.replace("F", "-") for row in it.rows] for it in (content.position, shown)
        )
        return found == true and content.position.mine_total in (None, total)

    given = Given(mine_total=dice.choice([None, total]))
    return data and _read_back(data, "position", given, is_right), data


def read_layout_back(layout, signs, form, dice):
    """How a layout reads back, and its text."""
    *numbered, mine, safe = signs.split()
    rows = layout.grid.rows(layout.labels.decode()) if numbered else layout.rows
    data = written(rows, {"*": mine, "0": safe, ".": safe}, form, dice, layout.mine_total)
    return data and _read_back(
        data, "layout", Given(), lambda it: it.layout.rows == layout.rows
    ), data


def main(boards, seed="0"):
    dice, results, shown = random.Random(seed), Counter(), set()
    kinds = [
        ("position", POSITION_SIGNS, read_position_back),
        ("layout", LAYOUT_SIGNS, read_layout_back),
    ]
    while results.total() < int(boards):
        (kind, choices, read), game = dice.choice(kinds), played(dice)
        signs, form = dice.choice(choices), dice.choice(list(FORMS))
        result, data = read(game if kind == "position" else game.layout, signs, form, dice)
        if result is not None:
            results[kind, result] += 1
        if result in ("wrong", "refused") and not {signs, form} & shown:
            shown |= {signs, form}
            print(f"{result}: a {kind} in {signs!r} as {form}\n{data.decode()}")
    for (kind, result), count in sorted(results.items()):
        print(f"{kind:9}{result:8}{count:7,}")
    return any(result == "wrong" for _, result in results)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
