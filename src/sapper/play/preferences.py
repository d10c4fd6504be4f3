"""Preferences: how the player likes a game to feel, the same in every front end."""

from collections.abc import Callable, Mapping

from sapper.core.errors import InputError
from sapper.core.words import quoted
from sapper.play.view import Field

ON, OFF = "on", "off"

#: By their names in the settings file. The first value of each is the usual one.
PREFERENCES = {
    "left_chords": Field(
        "Left chords",
        {
            ON: "A left click on a number chords it.",
            OFF: "A chord takes the middle button, both buttons, or a key.",
        },
    ),
    "tenths": Field(
        "Tenths",
        {OFF: "The clock shows whole seconds.", ON: "The clock shows tenths of a second."},
    ),
    "show_clicks": Field(
        "Clicks",
        {OFF: "Clicks are shown when the game ends.", ON: "Clicks are counted beside the clock."},
    ),
    "auto_flag": Field(
        "Auto-flag",
        {
            OFF: "You put down every flag.",
            ON: "Numbers flag their mines by themselves, which makes a game practice.",
        },
    ),
}


class Preferences:
    """The value of each preference. `preferences["tenths"]` is whether that one is on."""

    def __init__(
        self,
        chosen: Mapping[str, str] | None = None,
        fixed: Mapping[str, str] | None = None,
        remember: Callable[[str, str], object] | None = None,
    ) -> None:
        """`fixed` values, from the settings, overrule those last `chosen` at each start."""
        self.fixed = dict(fixed or {})
        self._remember = remember
        given = {**(chosen or {}), **self.fixed}
        self.values = {
            name: given[name] if given.get(name) in meanings else next(iter(meanings))
            for name, (_, meanings) in PREFERENCES.items()
        }

    def __getitem__(self, name: str) -> bool:
        return self.values[name] == ON

    def set(self, name: str, value: str) -> None:
        """Change one at once, and remember that. Raise InputError if it is not on offer."""
        if name not in PREFERENCES:
            raise InputError(f"{quoted(name)} is not a preference")
        if value not in PREFERENCES[name].meanings:
            raise InputError(f"{name}: {quoted(value)} is not on offer")
        self.values[name] = value
        if self._remember:
            self._remember(name, value)

    def meaning(self, name: str) -> str:
        """Say what one does as it is now, and whether the settings will change it back."""
        meaning, fixed = PREFERENCES[name].meanings[self.values[name]], self.fixed.get(name)
        if fixed in (None, self.values[name]):
            return meaning
        return f"{meaning} Your settings file turns it {fixed} again at the next start."
