import random
from dataclasses import replace

import pytest

from sapper import (
    Action,
    Board,
    ContradictionError,
    Event,
    Game,
    Grid,
    Layout,
    Move,
    MoveError,
    Position,
    Replay,
    Verdict,
    cell_name,
    deal,
    judge,
    review,
    solve,
)
from sapper.core.errors import GaveUp
from sapper.solver import budget, verdicts
from sapper.solver.explaining.wording import Words
from tests import oracle
from tests.games import hard_position


def judged(rows, total, move):
    return judge(Position.parse(rows.replace(" ", "\n"), total), Move.parse(move))


def reviewed(rows, *moves):
    events = (Event(n, None if m == "undo" else Move.parse(m)) for n, m in enumerate(moves))
    return review(Replay(Layout.parse(rows.replace(" ", "\n")), tuple(events)))


@pytest.mark.parametrize(
    ("rows", "total", "move", "text"),
    [
        ("-1-1", 1, "open A1", "A1 was safe."),
        ("-1-1", 1, "open A3", "A3 was a blunder (a provable mine). A1 was safe."),
        ("-0--- ", 1, "open A5", "A5 was a needless guess (risk 50%). A3 was safe."),
        ("-1-", 1, "open A1", "A1 was a forced guess (risk 50%). It was the best one."),
        ("-1F1", 1, "chord A2", "The chord at A2 was safe."),
        (
            "F1-1",
            1,
            "chord A2",
            "The chord at A2 was a blunder (a provable mine). "
            "It trusted a wrong flag at A1. A1 was safe.",
        ),
        (
            "1F --",
            1,
            "chord A1",
            "The chord at A1 was a forced guess (risk 67%). It trusted a flag that nothing proved. "
            "The bot would have tried A2 (risk 33%).",
        ),
    ],
)
def test_verdicts_in_words(rows, total, move, text):
    assert judged(rows.strip(), total, move).text == text


@pytest.mark.usefixtures("untraced")
def test_risks_agree_with_brute_force():
    dice = random.Random(0)
    for position in oracle.positions(900, honest=True):
        cell = dice.choice(list(position.grid))
        chord, around = position[cell].isdigit(), sorted(oracle.neighbours(position.grid, cell))
        if chord:  # Flag any cells, rightly or not, until the number has its flags.
            covered = [c for c in around if c in position.covered]
            wanted = int(position[cell]) - len(position.mines.intersection(around))
            flagged = dice.sample(covered, wanted)
            signs = (
                "F" if c in flagged else "-" if c in covered else position[c] for c in position.grid
            )
            position = replace(position, signs="".join(signs))
        targets = {c for c in around if position[c] == "-"} if chord else {cell}
        fitting = oracle.layouts(position)
        if not (any(position.covered - mines for mines in fitting)):
            continue
        if not (targets and position[cell] != "*"):
            continue
        hits = sum(bool(mines & targets) for mines in fitting)
        found = judge(position, Move(Action.CHORD if chord else Action.OPEN, cell))
        guess = "needless guess" if position.covered.difference(*fitting) else "forced guess"
        assert found.verdict == {0: "safe", len(fitting): "blunder"}.get(hits, guess)
        known = position.mine_total is not None or hits in (0, len(fitting))
        assert found.risk == (pytest.approx(hits / len(fitting)) if known else None)


def test_a_position_that_nothing_fits_is_refused():
    with pytest.raises(ContradictionError):
        judged("1-0", None, "open A2")


def test_only_what_was_proved_is_judged_after_giving_up(monkeypatch):
    monkeypatch.setattr(budget, "MEMORY_LIMIT", 1_000_000)
    position = hard_position()[0]
    with pytest.raises(GaveUp) as stop:
        solve(position)
    doubtful = max(position.covered - stop.value.safe - stop.value.mines)
    found = [
        judge(position, Move(Action.OPEN, cell))
        for cell in (min(stop.value.safe), min(stop.value.mines), doubtful)
    ]
    assert [each.verdict for each in found] == ["safe", "blunder", "unknown"]
    assert found[2].text == f"{cell_name(doubtful)} could not be judged: the count is too hard."


def test_a_review_judges_each_open_after_the_first_undone_ones_too():
    found = reviewed(".*..*..", "open A1", "open A2", "undo", "flag A2", "open A4", "open A3")
    assert {place: each.verdict for place, each in found.judgements.items()} == {
        1: Verdict.BLUNDER,
        4: Verdict.FORCED_GUESS,
        5: Verdict.NEEDLESS_GUESS,
    }
    assert found.lessons[0].startswith("1 move opened a provable mine.")


@pytest.mark.parametrize(
    ("rows", "moves", "lesson"),
    [
        (".*.", ["open A1"], "There is no move after the first"),
        (".*..", ["open A1", "open A3"], "Every move was safe"),
        ("..*..*.", ["open A1", "open A4", "open A7"], "1 guess came while a safe cell was there"),
        ("*..", ["open A2", "open A1"], "The game was lost to a guess that logic could not"),
        ("*..", ["open A2", "flag A3", "chord A2"], "1 chord trusted a flag that nothing proved"),
        ("*.......*", ["open A2", "open A3"], "1 forced guess took more risk than was needed"),
    ],
)
def test_lessons(rows, moves, lesson):
    assert reviewed(rows, *moves).lessons[0].startswith(lesson)


def test_moves_that_could_not_be_judged_are_counted(monkeypatch):
    def give_up(*_, **__):
        raise GaveUp

    monkeypatch.setattr(verdicts, "prove_all", give_up)
    assert reviewed("*..", "open A2", "open A3").lessons == ["1 move could not be judged in time."]


@pytest.mark.usefixtures("untraced")
@pytest.mark.parametrize("board", ["9x7/11", "12x9/16"])
def test_a_review_agrees_with_judging_each_position_afresh(board):
    game, dice = Game(deal(Board.parse(board), (0, 0), "review")), random.Random(1)
    events, expected, undone = [Event(0, game.last_move)], {}, None
    while not game.won:
        cell = dice.choice(sorted(game.position.covered))
        move = undone if undone and dice.random() < 0.3 else Move(Action.OPEN, cell)
        if game.lost or (len(game.moves) > 1 and dice.random() < 0.2):
            move, undone = None, game.last_move
        else:
            expected[len(events)], undone = judge(game.position, move), None
            analysis = solve(game)
            assert expected[len(events)].risk == analysis.risk(move.cell)
            assert (expected[len(events)].best_risk == 0) <= bool(analysis.safe)
        events.append(Event(0, move))
        events[-1].apply(game)
    assert review(Replay(game.layout, tuple(events))).judgements == expected


def test_a_review_forgets_what_hundreds_of_undone_moves_showed():
    layout = Layout(Grid(2, 400), [(row, 1) for row in range(400)])
    opens = [Event(0, Move(Action.OPEN, (row, 0))) for row in range(300)]
    again = Event(0, Move(Action.OPEN, (5, 0)))
    found = review(Replay(layout, (*opens, *[Event(0, None)] * 298, again))).judgements
    assert found[598] == judge(Game(layout, [move for _, move in opens[:2]]), again.move)
    assert found[598].risk > 0


def test_a_loss_that_is_undone_in_a_fair_game_leaves_its_mine_known():
    moves = ["open A1", "open A7", None, "open A7"]
    events = tuple(Event(0, move and Move.parse(move)) for move in moves)
    layout = Layout.parse("......*.\n...*....\n.......*")
    found = review(Replay(layout, events, fair=True)).judgements
    assert found[1].risk < found[3].risk == 1


@pytest.mark.parametrize("move", ["open A2", "flag A1", "chord A1", "chord A2"])
def test_a_move_that_opens_nothing_is_not_judged(move):
    with pytest.raises(MoveError, match="opens no cell"):
        judged("-1-", 1, move)


def test_a_total_that_nothing_fits_is_refused_with_its_reason():
    with pytest.raises(ContradictionError, match="the mine total is 3"):
        judged("-1--", 3, "open A1")


def test_a_chord_is_a_blunder_if_one_of_its_cells_must_be_a_mine_though_neither_need_be():
    found = judged("F1- -1- -1-", 1, "chord A2")
    assert (found.verdict, found.risk) == ("blunder", 1)


def test_a_mistake_has_a_proof_even_where_the_count_gives_up(monkeypatch):
    position = Position.parse("1---", 2)
    blunder, forced = judge(position, "open A2"), judge(position, "open A3")
    assert verdicts.with_proof(forced, position, Words()) == (forced, None)

    def give_up(_):
        raise stop

    monkeypatch.setattr(verdicts, "solve", give_up)
    stop = GaveUp("too hard")
    assert verdicts.with_proof(blunder, position, Words()) == (blunder, None)
    stop.mines = frozenset({(0, 1)})
    assert verdicts.with_proof(blunder, position, Words())[1].text.endswith("so A2 is a mine.")


def test_a_riskier_choice_of_the_bot_is_explained():
    guess = verdicts.Judgement(Move.parse("open A1"), Verdict.FORCED_GUESS, 0.1, (1, 1), 0.2)
    assert guess.text.endswith("would have tried B2 (risk 20%, riskier now but better later).")
