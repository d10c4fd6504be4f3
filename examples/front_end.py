"""A whole front end: `python examples/front_end.py [BOARD] [SEED]`.

`answer` turns a message into a reply, so a chat bot could use it as it is.
"""

import sys

from sapper import Attempt, SapperError, cell_name, parse_cell, review

HELP = "Say open C7, flag C7, unflag C7, chord C7, hint, why C7 or undo."


def show(attempt: Attempt) -> str:
    game = attempt.game
    lines = ["   " + "".join(f"{col + 1:>3}" for col in range(game.grid.width))]
    for row, signs in enumerate(game.position.rows):
        lines.append(f"{cell_name((row, 0))[:-1]:>3}  {'  '.join(signs.replace('0', '.'))}")
    if game.won:
        practice = ", as practice" if attempt.practice else ""
        lines.append(f"Won in {attempt.seconds:.1f} s{practice}.")
    elif game.lost:
        *_, last = review(attempt.replay).judgements.values()
        lines.append(f"Lost. {last.text}")
    return "\n".join(lines)


def answer(attempt: Attempt, message: str) -> str:
    word, _, cell = message.strip().lower().partition(" ")
    try:
        if word in ("hint", "why"):
            return attempt.hint(parse_cell(cell) if cell else None).text
        changed = attempt.undo() if word == "undo" else attempt.play(message)
        return show(attempt) if changed else "That changes nothing."
    except SapperError as error:
        return f"{error}.\n{HELP}"


if __name__ == "__main__":
    board, seed = (*sys.argv[1:], None, None)[:2]
    try:
        current = Attempt(board or "beginner", seed=seed, no_guess=True)
    except SapperError as error:
        sys.exit(str(error))
    print(show(current), HELP, sep="\n")
    for line in sys.stdin:
        print(answer(current, line))
        if current.game.won:
            break
