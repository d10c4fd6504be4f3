import json
import os
import signal
import subprocess
import sys

import pytest

from sapper import Board, Trial, run_bot

STRATEGY = """
import os, pathlib, sys

def first(position):
    return min(position.covered)

def noisy(position):
    print(os.getpid(), file=sys.stderr, flush=True)
    return first(position)

def chatty(position):
    print("hm")
    os.write(1, b"hm")
    return first(position)

def fatal(position):
    os._exit(1)
"""


@pytest.fixture(autouse=True)
def own_strategies(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(STRATEGY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))


def test_the_result_does_not_depend_on_jobs(sapper):
    expected = run_bot(Board.parse("beginner"), 200).results
    for jobs in (1, 3):
        answer = json.loads(sapper("bot", "beginner", "--games", 200, "--jobs", jobs, "--json").out)
        assert answer.pop("cpu_ms_per_game") > 0
        assert answer == {
            "games": 200,
            "wins": expected.wins,
            "forfeits": 0,
            "interval": pytest.approx(expected.interval, abs=1e-6),
        }


def test_a_users_strategy_is_played_against_ours(sapper):
    words = ("bot", "6x5/3", "--games", 100, "--strategy", "mine:first", "--against", "sapper")
    expected = run_bot(Trial(Board.parse("6x5/3"), lambda p: min(p.covered), "sapper"), 100)
    answer = json.loads(sapper(*words, "--jobs", 2, "--json").out)
    assert (answer["wins"], answer["against"]["wins"]) == (
        expected.results.wins,
        expected.against.wins,
    )
    assert answer["difference"] == pytest.approx(expected.difference)
    lines = sapper(*words, "--jobs", 1).out.splitlines()
    assert lines[0] == "6x5/3, first click safe at A1, seed bot"
    assert lines[1].startswith(f"mine:first won {expected.results.wins} of 100 games: ")
    assert lines[-1].endswith("sapper is stronger")


@pytest.mark.parametrize("name", ["code:first", "code.py:first", "./code.py:first"])
def test_a_strategy_may_be_in_any_file(sapper, tmp_path, name):
    (tmp_path / "code.py").write_text(STRATEGY)
    out = sapper("bot", "2x1/1", "--games", 2, "--jobs", 1, "--strategy", name, "--json").out
    assert json.loads(out)["wins"] == 2


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_what_a_strategy_prints_goes_to_standard_error(jobs):
    words = ["bot", "2x2/1", "--games", "4", "--json", "--strategy", "mine:chatty", "--jobs", jobs]
    done = subprocess.run([sys.executable, "-m", "sapper", *words], capture_output=True, text=True)
    assert (json.loads(done.stdout)["games"], "hm\n" in done.stderr) == (4, True)


def test_no_lead_is_claimed_that_the_interval_does_not_show(sapper):
    out = sapper("bot", "beginner", "--games", 20, "--jobs", 1, "--against", "sapper").out
    assert out.endswith("too close to call\n")


def test_a_strategy_that_fails_in_a_worker_gets_one_line(sapper):
    code, out, err = sapper("bot", "expert", "--jobs", 2, "--strategy", "builtins:len")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "the strategy 'len' failed: TypeError" in err


def test_a_worker_that_dies_gets_one_line(sapper):
    outcome = sapper("bot", "expert", "--games", 9, "--jobs", 2, "--strategy", "mine:fatal")
    assert outcome == (2, "", "sapper: a worker process died; try --jobs 1 to see why\n")


@pytest.mark.trace_children
@pytest.mark.skipif(sys.platform == "win32", reason="needs Unix signals")
class TestSignals:
    @pytest.fixture
    def running(self):
        command = [sys.executable, "-m", "sapper", "bot", "beginner", "--games", "10000000"]
        command += ["--jobs", "2", "--json", "--strategy", "mine:noisy"]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, start_new_session=True, **pipes) as process:
            for _ in range(6000):
                assert process.stderr.readline()
            yield process
            process.kill()

    def test_ctrl_c_reports_the_games_so_far(self, running):
        os.killpg(running.pid, signal.SIGINT)
        out, err = running.communicate(timeout=60)
        assert (running.returncode, "Traceback" in err) == (130, False)
        assert f"interrupted after {json.loads(out)['games']:,} of 10,000,000 games" in err

    def test_workers_do_not_outlive_a_kill(self, running):
        running.kill()
        # The pipes close only once every process that holds them is gone.
        out, err = running.communicate(timeout=120)
        assert (out, "leaked" in err) == ("", False)
