"""The manual agrees with the program. Its Python examples run as doctests."""

import doctest
import itertools
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from argparse import ArgumentParser
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from sapper import Attempt, Layout, write_file
from sapper.cli.main import main
from sapper.cli.parser import COMMANDS, set_up
from sapper.store.database import migrate
from sapper.store.schema import MIGRATIONS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*/*.md"))]
BLOCKS = [
    pytest.param(block, id=f"{page.name}-{number}")
    for page in PAGES
    for number, block in enumerate(
        re.findall(r"```console\n(.*?)```", page.read_text("utf-8"), re.S)
    )
]


def tidy(text):
    return "\n".join(line.rstrip() for line in text.strip("\n").splitlines())


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("block", BLOCKS)
def test_shell_examples(block, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for example in re.split(r"^\$ ", block, flags=re.M)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            ["bash", "-c", command],
            cwd=tmp_path,
            env=os.environ | {"PATH": path},
            capture_output=True,
            encoding="utf-8",
        )
        same = doctest.OutputChecker().check_output(
            tidy(expected), tidy(done.stdout), doctest.ELLIPSIS
        )
        assert same, f"$ {command}\n{done.stdout}{done.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_manual_has_every_command_and_option_and_no_other():
    manual = "".join(page.read_text("utf-8") for page in PAGES if page.stem != "CHANGELOG")
    assert [name for name in COMMANDS if f"sapper {name}" not in manual] == []
    helps = "".join(set_up(ArgumentParser(), name).format_help() for name in COMMANDS)
    real, named = (set(re.findall(r"(?<![\w-])--[a-z][a-z-]+", it)) for it in (helps, manual))
    assert named - {"--cov", "--strict"} == real  # Those two are pytest's and mypy's.


def test_the_history_has_its_version_and_every_column_described():
    page = (ROOT / "docs/programmers/storage.md").read_text("utf-8")
    assert f"`user_version` is {len(MIGRATIONS)}." in page
    with closing(sqlite3.connect(":memory:")) as database:
        migrate(database, 0)
        columns = database.execute(
            "SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c "
            "WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        )
        names = {name for pair in columns for name in pair}
    assert {name for name in names if f"`{name}`" not in page} == set()


def test_the_source_names_only_pages_that_exist():
    files = [it for top in ("src", "site", "scripts") for it in (ROOT / top).rglob("*.py")]
    pages = {
        page for it in files for page in re.findall(r"docs/[\w/-]+\.md", it.read_text("utf-8"))
    }
    assert pages
    assert [page for page in pages if not (ROOT / page).exists()] == []


def keys_in(value):
    if isinstance(value, dict):
        yield from value
        value = list(value.values())
    for part in value if isinstance(value, list) else ():
        yield from keys_in(part)


def test_the_manual_has_every_json_key(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    clock = itertools.count()
    attempt = Attempt(Layout.parse(".*.\n...\n..."), clock=lambda: 10.0 * next(clock))
    for move in ("open A1", "open A1", "open C1", "open A3"):
        attempt.play(move)
    origin = attempt.replay.origin._replace(practice=frozenset(), counted=True)
    write_file(replace(attempt.replay, origin=origin), "game.json")
    Path("stuck.txt").write_text("5x2/2\n1-1--\n-1---\n", "utf-8")
    Path("wrong.txt").write_text("1-0\n", "utf-8")
    main(["import", "game.json"])
    capsys.readouterr()
    for command in (
        *("solve stuck.txt", "solve wrong.txt", "review", "stats", "grade game.json", "puzzles"),
        *("generate beginner --no-guess", "bot beginner --games 2 --jobs 1 --against safest"),
    ):
        main([*command.split(), "--json"])
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    keys = set(keys_in([*answers, json.loads(Path("game.json").read_text("utf-8"))]))
    assert {"conflict", "steps", "thought", "best_games", "split", "events"} <= keys
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert {key for key in keys if not re.search(f'[`"]{key}[`"]', manual)} == set()
