"""Sprints, survival runs, and the summary after a round."""

import json

import pytest

from sapper.play.training.drill import Drill
from sapper.play.training.log import RunKind
from sapper.play.training.runs import Run
from sapper.play.view import Command
from tests.play.hosts import SlowWorker, do, told
from tests.training.pupils import answer, figures, saving, slip


@pytest.fixture
def host():
    """Its worker finds no puzzle ahead, which spares the search for the nearest."""
    with saving(SlowWorker()) as host:
        yield host


def started(host, kind):
    run = Run(host, kind, seed=1)
    do(run, "open")
    return run


def listed(activity):
    labels = (label for notice in do(activity).notices for label in notice.labels)
    return {label.command: label.text for label in labels}


def test_a_run_shows_nothing_and_takes_no_time_until_it_is_started(host):
    run = Run(host, "sprint", seed=1)
    view = do(run, "left", "new", "flag A1")
    host.clock.now += 500
    run.tick()
    assert (view.scene.rows, view.onward[0], do(run).status.seconds) == ((), "open", 180)
    assert told(run).startswith("Sprint. Open one safe cell in as many puzzles")
    assert do(run, "open").scene.rows
    do(run, "back")
    assert (run.take_requests(), run.outcome) == ([Command("close")], "")


def test_a_sprint_lasts_three_minutes_less_ten_seconds_for_each_miss(host):
    run = started(host, "sprint")
    assert told(run, "hint", "why", "overlay").startswith("A run has no help.")
    answer(run, 4)
    assert (told(run), figures(run)) == ("Right. Open a safe cell.", {"Score": "1"})
    slip(run)
    assert told(run).startswith("Missed. That cost 10 seconds.")
    do(run, "new", "hide")
    host.clock.now += 500
    assert do(run, "show").status.seconds == 156
    host.clock.now += 155.9
    run.tick()
    assert (run.summary, do(run).status.seconds) == (None, 1)
    answer(run, 0.2)  # Too late.
    assert told(run).startswith("Sprint: 1 puzzle solved. New best! Rating ")
    assert list(listed(run)) == ["miss_1", "miss_2"]
    run.close()
    assert host.saver.log.scores(RunKind.SPRINT) == [1]


def test_a_sprint_that_is_only_watched_has_no_score_to_keep(host):
    run = started(host, "sprint")
    host.clock.now += 180
    run.tick()
    assert told(run, "retry", "right", "open") == "Sprint: 0 puzzles solved."
    assert host.saver.log.scores(RunKind.SPRINT) == []


def test_survival_ends_at_the_first_mistake_and_keeps_the_best(host, sapper):
    run, said = started(host, "survival"), []
    for score in (1, 2, 0):
        for _ in range(score):
            answer(run, 300)
        do(run, "new")  # There is no skipping.
        slip(run)
        said.append(told(run).partition(" Rating")[0])
        board = do(run).board
        assert do(run, "new", "open").board > board
    assert said == [
        "Survival: 1 puzzle solved. New best!",
        "Survival: 2 puzzles solved. New best! It was 1.",
        "Survival: 0 puzzles solved. Your best is 2.",
    ]
    answer(run)
    assert (figures(run), do(run).status.seconds) == ({"Score": "1", "Best": "2"}, 5)
    run.close()
    assert run.outcome.startswith("Survival: 1 puzzle solved. Your best is 2. Rating ")
    training = json.loads(sapper("stats", "--json").out)["training"]
    assert training["runs"] == {
        "sprint": {"played": 0, "best": None, "recent": []},
        "survival": {"played": 4, "best": 2, "recent": [1, 2, 0, 1]},
    }
    assert len(training["rating_history"]) == 7
    assert training["rating_history"][-1]["rating"] == training["rating"] == round(run.rating[0])
    assert "Survival: best 2, last 1." in sapper("stats").out


def test_a_run_gets_harder(host, untraced):
    run, met = started(host, "survival"), []
    for _ in range(30):
        met.append((run.kind.level.rank, run.puzzle_rating))
        answer(run)
    ranks, ratings = zip(*met, strict=True)
    assert (list(ranks), set(ranks)) == (sorted(ranks), {0, 1, 2, 3})
    assert max(ratings[:3]) + 500 < min(ratings[-3:])


def test_the_summary_has_each_miss_and_the_slowest_to_try_again_for_nothing(host):
    drill, shown = Drill(host, pattern="1-2", seed=1), []
    for seconds in (11, None, 2, 40, None, 12, 13):
        shown.append(do(drill).scene.rows)
        if seconds is None:
            slip(drill)
        answer(drill, seconds or 1)
        do(drill, "open")
    rating = drill.rating
    change = f"Rating {rating} ({round(rating.points) - 800:+})."
    assert told(drill, "back").startswith(f"Drill: 5 of 7 right. {change} Missed: > 1. 1-2 2. 1-2")
    assert list(listed(drill).values())[2:] == ["3. 1-2, 40 s", "4. 1-2, 13 s", "5. 1-2, 12 s"]
    assert (do(drill).scene.rows, do(drill).cursor) == (shown[1], None)
    assert do(drill, "left", "open", "hint").scene.rows == shown[5]
    assert do(drill, "miss_2").scene.rows == shown[4]
    assert told(drill) == "Open a safe cell."
    answer(drill.summary)
    assert told(drill).endswith("back to the summary")
    do(drill, "open", "retry")
    assert do(drill).scene.rows == shown[3]
    slip(drill.summary)
    answer(drill.summary)
    do(drill, "back", "retry", "back")
    assert list(listed(drill).values())[1:4] == ["2. 1-2, solved", "3. 1-2, 40 s", "> 4. 1-2, 13 s"]
    assert (host.saver.log.rating(), len(host.saver.log.answers("1-2", 99))) == (rating, 7)
    do(drill, "back")
    assert drill.take_requests() == [Command("close")]
