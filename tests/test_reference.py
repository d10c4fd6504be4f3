"""The reference has a line for every public name, and for no other."""

import inspect
import re
from pathlib import Path

import pytest

import sapper

PAGE = (Path(__file__).parents[1] / "docs/programmers/reference.md").read_text("utf-8")
INSTANCES = {sapper.Game: sapper.Game("*."), sapper.Attempt: sapper.Attempt("beginner")}


def listed():
    """Each name before a list item's colon: (its class or None, the name, its arguments)."""
    owner = None
    for line in PAGE.splitlines():
        if line.startswith("#"):
            owner = line[4:] if line.startswith("### ") else None
        elif line.startswith("- `"):
            for name, arguments in re.findall(r"`(\w+)(\([^`]*\))?`", line.split(": ")[0]):
                yield None if name == owner else owner, name, arguments


def members(kind):
    """The public attributes and methods that Sapper gives a class."""
    names = set(vars(INSTANCES[kind])) if kind in INSTANCES else set()
    for base in getattr(kind, "__mro__", ()):
        if base.__module__.startswith("sapper"):
            names |= {*vars(base), *inspect.get_annotations(base)}
    return {name for name in names if not name.startswith("_")}


def test_every_public_name_has_a_line_and_every_line_a_name():
    public = {(None, name) for name in sapper.__all__}
    public |= {(name, it) for name in sapper.__all__ for it in members(getattr(sapper, name))}
    documented = {(owner, name) for owner, name, _ in listed()}
    assert public - documented == set(), "add these to the reference"
    assert documented - public == set(), "take these out of the reference"


def test_the_arguments_are_named_as_in_the_code():
    for owner, name, arguments in listed():
        if arguments:
            called = getattr(getattr(sapper, owner) if owner else sapper, name)
            real = [it for it in inspect.signature(called).parameters if it != "self"]
            assert re.findall(r"(?:^\(|, )([a-z_]+)", arguments) == real, (owner, name)


@pytest.mark.parametrize("name", ["Game.toggle_flag", "Layout.from_mask", "Game.grid", "Hint.cell"])
def test_members_of_every_sort_are_found(name):
    owner, member = name.split(".")
    assert member in members(getattr(sapper, owner))
