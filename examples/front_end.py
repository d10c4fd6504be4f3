"""A whole front end: `python examples/front_end.py [BOARD] [SEED]`.

`answer` turns a message into a reply, so a chat bot could use it as it is.
"""

import sys

from sapper import Attempt, SapperError, review, to_bytes

HELP = "Say open C7, flag C7, unflag C7, chord C7, hint, why C7 or undo."


def show(attempt: Attempt) -> str:
    game = attempt.game
    lines = to_bytes(game, "labelled").decode().splitlines()  # Or "emoji".
    if game.won:
        practice = ", as practice" if attempt.practice else ""
        lines.append(f"Won in {attempt.seconds:.1f} s{practice}.")
    elif game.lost and attempt.replay:
        *_, last = review(attempt.replay).judgements.values()
        lines.append(f"Lost. {last.text}")
    return "\n".join(lines)


def answer(attempt: Attempt, message: str) -> str:
    word, _, cell = message.strip().lower().partition(" ")
    try:
        if word in ("hint", "why"):
            return attempt.hint(cell or None).text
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
