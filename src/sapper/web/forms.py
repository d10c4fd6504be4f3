"""The pages with fields to fill in: a new game, and the settings."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import fields

from sapper.core.board import Board
from sapper.core.errors import FileError, InputError, SapperError
from sapper.core.setup import Setup, day_of
from sapper.core.words import capitalised, quoted, sentence
from sapper.play.menu import BBBV_MEANING, CHOICES, CODE_MEANING, SIZES, GameForm
from sapper.play.preferences import PREFERENCES
from sapper.play.session import Session
from sapper.play.view import Field
from sapper.store.folders import settings_path
from sapper.store.history import History
from sapper.store.importing import set_own_names
from sapper.store.keymap import EditorKeys, Keymap
from sapper.store.settings import Settings
from sapper.web import backups, blocks
from sapper.web.blocks import Link, Page
from sapper.web.protocol import Data, Message
from sapper.web.screen import Context

USUAL_BOARD = Board.parse("beginner")

#: The page's own settings. The first value of each is the default.
_LOOKS = {
    "theme": Field(
        "Theme",
        {
            "system": "Light or dark, as this device is.",
            "light": "Dark on light, by day and night.",
            "dark": "Light on dark, by day and night.",
            "high-contrast": "Black and white, with strong colours.",
            "colour-blind": "No red against green.",
        },
    ),
    "long_press": Field(
        "Long press",
        {
            "normal": "Hold a cell for 200 ms to flag it.",
            "quick": "Hold a cell for 150 ms to flag it.",
            "slow": "Hold a cell for 250 ms to flag it.",
            "very slow": "Hold a cell for 400 ms to flag it.",
        },
    ),
    "upright": Field(
        "Wide boards",
        {"upright": "On a tall screen, Expert stands on end.", "flat": "A board is never turned."},
    ),
}
_LONG_PRESS_MS = {"quick": 150, "normal": 200, "slow": 250, "very slow": 400}


def keymaps(settings: Settings) -> tuple[Keymap, Keymap]:
    """Return the keys of a game and of the editor. Tab is the browser's, so `]` takes its place."""
    keys = {"next": ["]"], "previous": ["["]} | settings.keys
    return Keymap(keys), EditorKeys(keys)


def looks(context: Context) -> dict[str, str]:
    """Return the value of each of the page's own settings."""
    theme = context.settings.theme
    chosen = context.saver.choices | ({"theme": theme} if theme else {})
    return {
        name: chosen[name] if chosen.get(name) in field.meanings else next(iter(field.meanings))
        for name, field in _LOOKS.items()
    }


def page_settings(context: Context) -> Data:
    """Return the message that tells the page how to look, and which key does what."""
    values, (keys, editor_keys) = looks(context), keymaps(context.settings)
    return {
        "type": "settings",
        "theme": values["theme"],
        "longPress": _LONG_PRESS_MS[values["long_press"]],
        "upright": values["upright"] == "upright",
        "keys": keys.actions,
        "editorKeys": editor_keys.actions,
    }


def next_theme(context: Context) -> None:
    """Go on to the next theme."""
    themes = list(_LOOKS["theme"].meanings)
    _choose(context, "theme", themes[(themes.index(looks(context)["theme"]) + 1) % len(themes)])


def _choose(context: Context, name: str, value: str) -> None:
    if name not in _LOOKS or value not in _LOOKS[name].meanings:
        raise InputError(f"{quoted(value)} is not a choice for {quoted(name)}")
    if name == "theme":
        context.settings.theme = None  # The file's holds again at the next start.
    context.saver.choose(name, value)
    context.send(page_settings(context))


def with_field(form: GameForm, name: str, value: str) -> GameForm:
    """Return a form with a field changed, whose name comes from the page."""
    if name not in (field.name for field in fields(GameForm)):
        raise InputError(f"{quoted(name)} is not something to choose for a game")
    return form.changed(name, value)


def begin(session: Session, setup: Setup, *, keep: bool = False) -> None:
    """Begin a game, unless its seed would give away one that is still being played."""
    if setup.seed and not day_of(setup):
        with suppress(FileError), History() as history:
            history.check_seed_not_live(setup.seed)
    session.begin(setup, keep=keep)


class NewGame(Page):
    """All that a new game can be."""

    def __init__(self, context: Context, session: Session) -> None:
        super().__init__(context, "/new", "New game")
        self._session, self._form, self._error = session, session.form, ""

    def take(self, message: Message, at: float | None) -> None:
        if message.type == "set":
            self._form = with_field(self._form, message.text("name"), message.text("value"))
            self._error = ""
        elif message.type == "command" and message.text("name") == "submit":
            try:
                begin(self._session, self._form.setup())
            except SapperError as error:
                self._error = sentence(error)
            else:
                self.context.go("/play")

    def blocks(self) -> Iterator[Data | None]:
        form = self._form

        def choices(*names: str) -> list[Data]:
            return [blocks.choice(name, CHOICES[name], getattr(form, name)) for name in names]

        sizes = (blocks.entry(it, capitalised(it), getattr(form, it), number=True) for it in SIZES)
        seed = "The same seed and first cell deal the same layout. Such a game is practice."
        yield blocks.side_by_side(
            blocks.section(
                "Game",
                *choices("board"),
                blocks.side_by_side(*sizes),
                *choices("dealing", "level"),
                blocks.entry("bbbv", "3BV", form.bbbv, BBBV_MEANING),
            ),
            blocks.section(
                "Variants and sharing",
                *choices("rule", "stencil", "edges"),
                blocks.entry("seed", "Seed", form.seed, seed),
                blocks.entry("code", "Share code", form.code, CODE_MEANING),
            ),
        )
        yield {
            "kind": "footer",
            "blocks": [
                blocks.text(self._error, "bad"),
                blocks.buttons(Link("Start", command="submit", main=True), Link("Cancel", "/play")),
            ],
        }


class SettingsPage(Page):
    """A change takes effect at once, and is kept in the history."""

    def __init__(self, context: Context) -> None:
        super().__init__(context, "/settings", "Settings")
        self._names = ", ".join(context.saver.read(History.own_names, []))

    def take(self, message: Message, at: float | None) -> None:
        if message.type == "command" and message.text("name") == "backup":
            backups.download(self.context)
        if message.type != "set":
            return
        name, value = message.text("name"), message.text("value")
        if name == "names":
            self._names = value
            with History(writing=True) as history:
                set_own_names(history, list(dict.fromkeys(it.strip() for it in value.split(","))))
        elif name in PREFERENCES:
            self.context.host.preferences.set(name, value)
        else:
            _choose(self.context, name, value)

    def blocks(self) -> Iterator[Data]:
        context, values = self.context, looks(self.context)
        mistakes = context.settings.mistakes + keymaps(context.settings)[0].mistakes
        yield from (blocks.text(f"In {settings_path()}: {it}.", "bad") for it in mistakes)
        values |= context.host.preferences.values
        in_play = (blocks.choice(name, it, values[name]) for name, it in PREFERENCES.items())
        in_sight = (blocks.choice(name, it, values[name]) for name, it in _LOOKS.items())
        yield blocks.side_by_side(
            blocks.section("Looks and touch", *in_sight), blocks.section("Playing", *in_play)
        )
        whose = "Imported games with these names are yours. Put commas between them."
        where = "only in this browser" if context.in_browser else "on this computer"
        yield blocks.section(
            "Your games",
            blocks.entry("names", "Your names", self._names, whose),
            blocks.text(f"They are kept {where}. A backup takes them to any other Sapper."),
            blocks.buttons(
                Link("Back up", command="backup"), Link("Restore", command="choose_backup")
            ),
        )
