"""The settings file. A mistake in it is named, and costs only the setting that it is in."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sapper.core.board import Board
from sapper.core.dealing import FirstClick, Level
from sapper.core.errors import InputError, SapperError
from sapper.core.words import listed, quoted
from sapper.play.preferences import OFF, ON, PREFERENCES, Preferences
from sapper.store.folders import settings_path

THEMES = ("dark", "light", "high-contrast", "colour-blind")

_MOST_BROKEN_LINES = 100
_BEGIN_WITH_AN_OPENING = ("no_guess", "level", "fair")
_TRUTHS = {"true": True, "yes": True, "on": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "0": False}


@dataclass
class Settings:
    """What the file says; None for what it leaves open."""

    theme: str | None = None
    ascii: bool | None = None
    large_cells: bool | None = None
    board: Board | None = None
    no_guess: bool | None = None
    first_click: FirstClick | None = None
    level: Level | None = None
    fair: bool | None = None
    keys: dict[str, list[str]] = field(default_factory=dict)
    mistakes: list[str] = field(default_factory=list)
    left_chords: bool | None = None
    tenths: bool | None = None
    show_clicks: bool | None = None
    auto_flag: bool | None = None

    @property
    def chooses_kind(self) -> bool:
        """Whether it says anything about which game to play."""
        choices = self.board, self.no_guess, self.first_click, self.level, self.fair
        return any(choice is not None for choice in choices)

    def preferences(
        self, choices: dict[str, str], remember: Callable[[str, str], object] | None = None
    ) -> Preferences:
        """Return the preferences that the file gives, or else those in the history's `choices`."""
        said = {name: it for name, it in vars(self).items() if name in PREFERENCES}
        fixed = {name: ON if it else OFF for name, it in said.items() if it is not None}
        return Preferences(choices, fixed, remember)


def load_settings() -> Settings:
    """The user's settings, if there are any."""
    settings, path = Settings(), settings_path()
    try:
        table = _parse(_text(path), settings.mistakes) if path.exists() else {}
    except (SapperError, OSError) as error:
        return Settings(mistakes=[str(error)])
    for written, value in table.items():
        if _snake_case(written) == "keys" and isinstance(value, dict):
            settings.keys |= _keys(value, settings.mistakes)
        else:
            _set(settings, written, value)
    _drop_clashes(settings)
    return settings


def _drop_clashes(settings: Settings) -> None:
    """Of two settings that cannot go together, drop one and note the mistake."""
    rule = settings.first_click not in (None, FirstClick.OPENING)
    clashes = [
        *((name, rule, f"first_click {settings.first_click}") for name in _BEGIN_WITH_AN_OPENING),
        ("level", settings.no_guess is False, "no_guess false"),
        ("no_guess", settings.fair and not rule, "fair"),
        ("level", settings.fair and not rule, "fair"),
    ]
    for name, clash, other in clashes:
        if clash and getattr(settings, name):
            settings.mistakes.append(f"{name}: it cannot go with {other}")
            setattr(settings, name, None)


def theme_named(name: str) -> str:
    """The theme that a name means, however it is spelled."""
    for theme in THEMES:
        if _letters(theme) == _letters(name).replace("color", "colour"):
            return theme
    raise InputError(f"{quoted(name)} is not a theme: choose {listed(THEMES, 'or')}")


def unknown_name(name: str, what: str, known: Iterable[str]) -> str:
    """Say that a name is not known, and suggest the nearest that is."""
    from difflib import get_close_matches

    close = get_close_matches(_snake_case(name), list(known), n=1)
    return f"{quoted(name)} is not {what}" + (f": did you mean {close[0]}?" if close else "")


def _text(path: Path) -> str:
    from sapper.formats.document import decode
    from sapper.formats.files import read_bytes

    data = read_bytes(path)
    # A file as Sapper writes it must not delay the first frame by loading the decoder.
    return data.decode() if re.fullmatch(rb"[ -~\n]*", data) else decode(data, "it")


def _parse(text: str, mistakes: list[str]) -> dict[str, Any]:
    """Parse TOML. A line that breaks it is mended if it can be, and else named and left out."""
    import tomllib

    written = text.split("\n")
    lines = written.copy()
    for _ in range(_MOST_BROKEN_LINES):
        try:
            return tomllib.loads("\n".join(lines) + "\n")
        except (ValueError, RecursionError) as error:
            place = re.search(r"at line (\d+)", str(error))
            last = max(number for number, line in enumerate(lines) if line)
            number = min(int(place[1]) - 1, last) if place else last
            mended = _mended(lines[number])
            if mended == lines[number]:
                cause = str(error).partition(" (at ")[0].lower()
                advice = " (text goes in quotes)" if cause == "invalid value" else ""
                shown = quoted(written[number].strip())
                mistakes.append(f"line {number + 1}, {shown}: {cause}{advice}")
                mended = ""
            lines[number] = mended
    raise InputError(": ".join(["it is not TOML", *mistakes[:1]]))


def _mended(line: str) -> str:
    """Straighten a word processor's quotes and spaces, and put a bare value in quotes."""
    line = line.translate(str.maketrans("\u201c\u201d\u2018\u2019\u00a0", "\"\"'' "))
    return re.sub(r"^([\w\s.-]+=)\s*(\w[\w /+-]*?)\s*(#.*)?$", r'\1 "\2"', line)


def _snake_case(name: str) -> str:
    return re.sub(r"[-\s]+", "_", name.strip().lower())


def _letters(name: str) -> str:
    return _snake_case(name).replace("_", "")


def _truth(text: str) -> bool:
    if _snake_case(text) not in _TRUTHS:
        raise InputError(f"{quoted(text)} is not true or false")
    return _TRUTHS[_snake_case(text)]


_READERS: dict[str, Callable[[str], object]] = {
    **dict.fromkeys(PREFERENCES, _truth),
    "theme": theme_named,
    "ascii": _truth,
    "large_cells": _truth,
    "board": Board.parse,
    "no_guess": _truth,
    "first_click": lambda text: FirstClick(_snake_case(text)),
    "level": lambda text: Level(_snake_case(text)),
    "fair": _truth,
}


def _set(settings: Settings, written: str, value: object) -> None:
    name = _snake_case(written)
    if name in _READERS:
        try:
            setattr(settings, name, _READERS[name](str(value)))
        except InputError as error:
            settings.mistakes.append(f"{name}: {error}")
    elif name == "keys":
        settings.mistakes.append("keys: write [keys] on a line of its own, above the keys")
    else:
        settings.mistakes.append(unknown_name(written, "a setting", _READERS))


def _keys(table: dict[str, object], mistakes: list[str]) -> Iterator[tuple[str, list[str]]]:
    for written, value in table.items():
        keys = value if isinstance(value, list) else [value]
        if all(type(key) in (str, int) for key in keys):
            yield _snake_case(written), list(map(str, keys))
        else:
            mistakes.append(f"keys: {quoted(written)} takes a key in quotes, or a list of them")
